//! The results folder: updates, reruns, interruptions, and what it must never lose.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::homework::{BROKEN, GAME, SHORT, checked, faulty, marks, with, zip};
use crate::marking::Desk;
use crate::sandbox::{Outcome, Sandbox, assert_in_order};

/// Every file in `folder`, but for a check's own notes.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => contents(&path),
    };
    paths.filter(|path| !path.ends_with(".progress.jsonl")).flat_map(within).collect()
}

fn class() -> Sandbox {
    checked(
        SHORT,
        &[("ann_1_11_g.sh", BROKEN), ("bo_2_12_g.sh", &faulty()), ("cy_3_13_g.sh", BROKEN)],
    )
}

#[test]
fn an_update_checks_only_what_is_new_and_keeps_the_decisions() {
    let sandbox = class();
    let mut desk = Desk::at(&sandbox);
    desk.decide("ann-1", "pending=all&comment=Mind+the+if");
    desk.decide("cy-3", "pending=none");
    let late =
        [("annie_LATE_1_21_g-1.sh", GAME), ("bo_2_12_g.sh", &faulty()), ("al_4_22_g.sh", BROKEN)];
    sandbox.write("late.zip", zip(&late.map(|(name, text)| (name, text.as_bytes()))));
    let update = || sandbox.run("check --update late.zip --out results", "");
    update()
        .warns(&["new: al", "changed: annie", "checking 2 of 4", "my.toml"])
        .says(&["annie", "Look again"]);
    let columns = ["student", "late", "points", "total"];
    assert_eq!(marks(&sandbox, &columns), ["al no 0 ", "annie yes 3 ", "bo no 2 2", "cy no 0 0"]);
    assert_eq!(sandbox.read("results/handed-in/ann-1/g-1.sh"), GAME);
    assert!(!sandbox.path("results/handed-in/ann-1/g.sh").exists());

    let before = contents(&sandbox.path("results"));
    update().warns(&["checking 0 of 4"]);
    assert_eq!(contents(&sandbox.path("results")), before);
    assert_in_order(&desk.browser.get("/student/ann-1").body, &["Look again", "Mind the if"]);
    desk.decide("ann-1", "");
    assert_eq!(marks(&sandbox, &columns)[1], "annie yes 3 3");
}

#[test]
fn a_page_is_made_again_only_if_what_it_says_has_changed() {
    let sandbox = class();
    // Other colours, as another release may have given, show which pages were made again.
    let mut written: serde_json::Value =
        serde_json::from_str(&sandbox.read("results/.written.json")).unwrap();
    let pages = ["feedback/ann-1.html", "feedback/bo-2.html", "feedback/cy-3.html"];
    for name in pages {
        let path = format!("results/{name}");
        let page = sandbox.read(&path).replace("class=\"keyword\"", "class=\"faded\"");
        written[name] = crc32fast::hash(page.as_bytes()).into();
        sandbox.write(&path, page);
    }
    sandbox.write("results/.written.json", written.to_string());
    let page = |name: &str| sandbox.read(&format!("results/{name}"));
    let kept = || pages.map(|name| page(name).contains("faded"));

    // The findings stay the same.
    sandbox.write("hw/bo_2_12_g.sh", faulty() + "\n# An afterthought");
    sandbox.run("check --update hw --out results", "").warns(&["checking 1 of 3"]);
    assert_eq!(kept(), [true, false, true]);
    assert!(page(pages[1]).contains("An afterthought"));
    Desk::at(&sandbox).decide("cy-3", "comment=Mind+the+if");
    assert_eq!(kept(), [true, false, false]);
}

#[test]
fn an_update_applies_a_changed_assignment_to_everyone() {
    let sandbox = class();
    Desk::at(&sandbox).decide("ann-1", "pending=all");
    fs::remove_dir_all(sandbox.path("hw")).unwrap();
    sandbox.write("results/assignment.toml", format!("\u{feff}{SHORT}[points]\r\nwin = 5"));
    sandbox
        .run("mark results", "")
        .exits(2)
        .warns(&["has changed", "guess check --update --out results"]);
    sandbox
        .run("check --update --out results", "")
        .warns(&["checking 3 of 3"])
        .says(&["ann", "Look again"]);
    assert_eq!(marks(&sandbox, &["total", "out_of"]), [" 7", "6 7", " 7"]);
    let edited = sandbox.read("results/assignment.toml");
    sandbox
        .run("check --update --assignment my.toml --out results", "")
        .exits(2)
        .warns(&["assignment.toml"]);
    assert_eq!(sandbox.read("results/assignment.toml"), edited);
}

#[test]
fn a_rerun_drops_nobody_and_refuses_to_lose_decisions() {
    let sandbox = class();
    let rerun = || sandbox.run("check --assignment my.toml hw --out results", "");
    rerun().exits(1);
    fs::remove_file(sandbox.path("hw/bo_2_12_g.sh")).unwrap();
    rerun().exits(2).warns(&["also holds bo", "--update"]);
    assert_eq!(marks(&sandbox, &["student"]), ["ann", "bo", "cy"]);
    sandbox.run("check --remove al --out results", "").exits(2).warns(&["nobody", "al"]);
    sandbox.run("check --remove bo --out results", "").warns(&["removed: bo", "checking 0 of 2"]);
    assert!(!sandbox.path("results/handed-in/bo-2").exists());
    Desk::at(&sandbox).decide("cy-3", "pending=all");
    let before = contents(&sandbox.path("results"));
    rerun().exits(2).warns(&["decisions about 1 student", "--update"]);
    sandbox.run("check --remove cy --out results", "").exits(2).warns(&["take that back"]);
    assert_eq!(contents(&sandbox.path("results")), before);
}

#[test]
fn other_work_under_a_name_from_another_place_is_asked_about() {
    let sandbox = with(&[
        ("mon/ann.sh", b"echo 1"),
        ("mon/bo.sh", b""),
        ("tue/ann.sh", b"echo 2"),
        ("tue/cy.sh", b""),
        ("wed/ann.sh", b"echo 3"),
    ]);
    let update = |args: &str| sandbox.run(&format!("check --update --out results {args}"), "");
    let works =
        || ["ann", "tue-ann"].map(|it| sandbox.read(&format!("results/handed-in/{it}/ann.sh")));
    update("mon").exits(1);
    update("tue").exits(2).warns(&["whose work", "/tue", "--same ann", "/mon", "--namesake ann"]);
    update("tue --namesake ann").warns(&["new: tue/ann; cy"]);
    sandbox.write("tue/ann.sh", "echo 4");
    update("tue").warns(&["changed: ann"]);
    assert_eq!(works(), ["echo 1", "echo 4"]);
    update("wed").exits(2).warns(&["--same ann ", "--same tue-ann"]);
    update("wed --keep ann").warns(&["left out"]);
    update("wed --same ann").warns(&["changed: ann"]);
    assert_eq!(works(), ["echo 3", "echo 4"]);
}

#[test]
fn an_older_attempt_is_left_out_and_a_newer_one_is_flagged() {
    for names in [
        ["a_1_10_g.sh", "a_1_20_g.sh", "a_1_30_g.sh"].map(str::to_owned),
        [1, 2, 3].map(|day| format!("Lab_a_attempt_2026-12-0{day}-10-00-00_g.sh")),
    ] {
        let sandbox = checked(SHORT, &[(&names[1], &faulty())]);
        let update = |place: usize, text: &str| {
            sandbox.write(&format!("{place}/{}", names[place]), text);
            sandbox.run(&format!("check --update {place} --out results"), "")
        };
        update(0, BROKEN).warns(&["older than the work that is kept: a"]).says(&["Done: 1 of 1"]);
        update(2, GAME).says(&["replaced other work", "Done: 0 of 1"]);
        assert!(sandbox.read("results/index.html").contains("replaced other work"));
        Desk::at(&sandbox).decide(&marks(&sandbox, &["student", "id"])[0].replace(' ', "-"), "");
        update(1, &faulty()).warns(&["older"]).says(&["3 of 3", "Done: 1 of 1"]);
    }
    // Moodle gives no time, but a download that was seen before is old.
    let sandbox = checked(SHORT, &[("A_1_assignsubmission_file/g.sh", BROKEN)]);
    sandbox.write("new/A_1_assignsubmission_file/g.sh", GAME);
    sandbox.run("check --update new --out results", "").exits(0);
    sandbox.run("check --update hw --out results", "").exits(0).warns(&["older"]);
}

#[test]
fn decisions_follow_their_students_into_a_fresh_check() {
    let sandbox = checked(
        SHORT,
        &[("Ann Lee.sh", BROKEN), ("ann-lee.sh", "fi"), ("bo.sh", BROKEN), ("cy.sh", "")],
    );
    let mut desk = Desk::at(&sandbox);
    desk.decide("ann-lee", "pending=none");
    desk.decide("ann-lee-2", "pending=all");
    desk.decide("bo", "pending=all&comment=Kept");
    let decisions = sandbox.read("results/decisions.json");
    fs::remove_dir_all(sandbox.path("results")).unwrap();
    fs::remove_file(sandbox.path("hw/Ann Lee.sh")).unwrap();
    sandbox.write("results/decisions.json", decisions);
    sandbox.run("check --assignment my.toml hw --out results", "").says(&["not counted: Ann Lee"]);
    assert_eq!(marks(&sandbox, &["student", "total"]), ["ann-lee 2", "bo 2", "cy "]);
    sandbox.write("hw/Ann Lee.sh", BROKEN);
    sandbox.run("check --update hw --out results", "").never_says("not counted");
    assert_eq!(marks(&sandbox, &["student", "total"])[..2], ["Ann Lee 0", "ann-lee 2"]);
}

#[test]
fn results_that_were_copied_without_their_hidden_files_open() {
    let sandbox = released(&[".written.json"]);
    let (before, page) = (sandbox.read("results/marks.csv"), "feedback/bo.html");
    sandbox.write(&format!("results/{page}"), "My own words");
    sandbox.run("check --update --out results", "").says(&["set-aside", "Done: 3 of 3"]);
    assert_eq!(sandbox.read("results/marks.csv"), before);
    assert_eq!(sandbox.read(&format!("results/set-aside/{page}")), "My own words");
}

#[test]
fn a_killed_check_leaves_the_old_results_and_an_update_carries_on() {
    let sandbox = class();
    let before = contents(&sandbox.path("results"));
    let gate = sandbox.path("gate");
    sandbox.write("more/di.sh", BROKEN);
    sandbox.write(
        "more/ed.sh",
        format!("for i in $(seq 50); do [ -e {} ] || sleep .1; done", gate.display()),
    );
    let mut check = sandbox.command("check --update more --out results").spawn().unwrap();
    let lines = BufReader::new(check.stderr.as_mut().unwrap()).lines();
    assert!(lines.map(Result::unwrap).any(|line| line.starts_with("[1/2] di")));
    sandbox.run("check --update more --out results", "").exits(2).warns(&["another guess"]);
    check.kill().and_then(|()| check.wait()).unwrap();
    assert_eq!(contents(&sandbox.path("results")), before);
    sandbox.write("gate", "");
    sandbox.run("check --update more --out results", "").warns(&["checking 1 of 5"]);
    assert_eq!(marks(&sandbox, &["student"]), ["ann", "bo", "cy", "di", "ed"]);
}

#[test]
fn a_write_that_fails_leaves_the_old_results() {
    let sandbox = class();
    let before = contents(&sandbox.path("results"));
    // Each of these is within the limit, and the findings are not.
    for name in ["ann_1_11", "cy_3_13", "di_4_14", "ed_5_15", "fy_6_16"] {
        sandbox.write(&format!("hw/{name}_g.sh"), format!("fi # {}", "x".repeat(900_000)));
    }
    let args = "check --update hw --out results";
    Outcome::of(&mut sandbox.limited("-f 4096", args), b"")
        .exits(2)
        .warns(&["cannot write results"]);
    assert_eq!(contents(&sandbox.path("results")), before);
    sandbox.run(args, "").exits(1).warns(&["changed: ann; cy"]);
}

/// As after a kill between the moves of two files.
#[test]
fn a_change_that_is_ready_is_finished_by_the_next_command() {
    let sandbox = class();
    let old = contents(&sandbox.path("results"));
    Desk::at(&sandbox).decide("ann-1", "pending=all");
    let new = contents(&sandbox.path("results"));
    for waiting in [&["decisions.json", "feedback/ann-1.html"][..], &[".written.json", "marks.csv"]]
    {
        for name in waiting {
            let path = sandbox.path(&format!("results/{name}"));
            sandbox.write(&format!("results/.ready/{name}"), &new[&path]);
            fs::write(&path, &old[&path]).unwrap();
        }
        Desk::at(&sandbox);
        assert_eq!(contents(&sandbox.path("results")), new);
    }
}

#[test]
fn a_folder_that_holds_something_else_is_left_whole() {
    let files = ["marks.csv", "index.html", "feedback/ann.html", "feedback/bo.html"];
    let sandbox = with(&[("hw/ann.sh", b""), ("hw/al.sh", b""), ("sheet.csv", b"")]);
    // The oldest results had no findings. Their checksums are CRC-32s, like the standard's own example.
    files.iter().for_each(|name| sandbox.write(&format!("old/{name}"), "123456789"));
    sandbox.write(
        "old/.written.json",
        serde_json::json!(BTreeMap::from(files.map(|name| (name, 0xcbf43926_u32)))).to_string(),
    );
    let before = contents(&sandbox.path("old"));
    for args in
        ["mark old", "export old sheet.csv", "check --update hw --out old", "check hw --out old"]
    {
        sandbox.run(args, "").exits(2).warns(&["no results"]);
        assert_eq!(contents(&sandbox.path("old")), before);
    }
    sandbox.run("check hw --out hw", "").exits(2).warns(&["left as it is"]);
    sandbox.run("mark hw", "").exits(2).warns(&["holds no results", "guess check"]);
}

/// A sandbox with the results that the first release of format 1 wrote, but for those `left` out.
fn released(left: &[&str]) -> Sandbox {
    let (sandbox, from) = (Sandbox::new(), Path::new("tests/data/results-v1"));
    for (path, bytes) in contents(from) {
        let name = path.strip_prefix(from).unwrap().to_str().unwrap();
        if !left.contains(&name) {
            sandbox.write(&format!("results/{name}"), bytes);
        }
    }
    sandbox
}

#[test]
fn results_of_format_1_open_whole_with_the_same_marks_and_nobody_flagged() {
    let sandbox = released(&[]);
    let before = sandbox.read("results/marks.csv");
    let mut desk = Desk::at(&sandbox);
    assert!(desk.browser.get("/").body.contains("Everyone is done"));
    // Both of these write a data file afresh.
    desk.decide("period2-ann", "category-Style=2.5&comment=Again");
    sandbox
        .run("check --update --out results", "")
        .warns(&["checking 0 of 3"])
        .says(&["Done: 3 of 3"]);
    assert_eq!(sandbox.read("results/marks.csv"), before);
    assert_in_order(
        &sandbox.read("results/feedback/period1-ann.html"),
        &["Mind the if.", "A day late"],
    );
    let page = sandbox.read("results/feedback/period2-ann.html");
    assert_in_order(&page, &["0 is out of range", "Try this", "line"]);
    assert_eq!(
        page.matches("Test for that first").count(),
        include_str!("../data/results-v1/feedback/period2-ann.html")
            .matches("Test for that first")
            .count()
    );
}

#[test]
fn findings_and_decisions_of_format_1_still_open() {
    let (findings, decisions) =
        (include_str!("../data/findings-v1.json"), include_str!("../data/decisions-v1.json"));
    let sandbox = with(&[
        ("results/findings.json", findings.as_bytes()),
        ("results/decisions.json", decisions.as_bytes()),
    ]);
    Desk::at(&sandbox);
    assert_eq!(
        marks(&sandbox, &["student", "Logic", "Style", "total"]),
        ["ann 7.17 4 10.17", "bo 6.67  "]
    );
    assert_in_order(
        &sandbox.read("results/feedback/ann-1.html"),
        &["Mind the if.", "A day late", "Your code"],
    );
    for (damaged, why) in [
        (&decisions.replace("\"format\": 1", "\"format\": 2")[..], "newer guess"),
        (&decisions[..99], "line"),
    ] {
        sandbox.write("results/decisions.json", damaged);
        for args in ["mark results", "check --update --out results"] {
            sandbox.run(args, "").exits(2).warns(&["decisions.json", why]);
        }
        assert_eq!(sandbox.read("results/decisions.json"), damaged);
    }
}

#[test]
fn a_blackboard_resubmission_goes_to_its_own_student() {
    let name = |who: &str, day: u32| format!("Lab1_{who}_attempt_2026-12-0{day}-10-00-00_g.sh");
    let sandbox = checked(
        SHORT,
        &[(&name("jane_doe", 1), BROKEN), (&name("doe", 1), BROKEN), (&name("bob", 1), BROKEN)],
    );
    sandbox.write(&format!("late/{}", name("jane_doe", 2)), GAME);
    for late in ["late".to_owned(), format!("late/{}", name("jane_doe", 2))] {
        sandbox.run(&format!("check --update {late} --out results"), "").exits(1);
        assert_eq!(marks(&sandbox, &["student", "points"]), ["bob 0", "doe 0", "jane_doe 3"]);
    }
}

#[test]
fn an_update_loses_nobody_whom_it_cannot_check_again() {
    let sandbox = with(&[("a.sh", b""), ("b.sh", b"")]);
    sandbox.run("check a.sh b.sh --max 50 --out results", "").exits(1);
    let before = contents(&sandbox.path("results"));
    sandbox.run("check --update --assignment any b.sh --out results", "").exits(2).warns(&[
        "do not carry over",
        "a.sh",
        "give it",
    ]);
    assert_eq!(contents(&sandbox.path("results")), before);
    fs::remove_file(sandbox.path("results/.progress.jsonl")).unwrap();
    fs::remove_file(sandbox.path("results/findings.json")).unwrap();
    sandbox
        .run("check --update b.sh --out results", "")
        .exits(2)
        .warns(&["findings.json is missing"]);
    assert!(sandbox.path("results/handed-in/a-sh/a.sh").exists());
}

#[test]
fn points_for_checks_do_not_outlive_their_work() {
    let sandbox = checked(SHORT, &[("a/g.sh", BROKEN), ("a/notes/x.txt", ""), ("b/g.sh", BROKEN)]);
    let mut desk = Desk::at(&sandbox);
    desk.decide("a", "pending=none&comment=Kept");
    fs::remove_dir_all(sandbox.path("hw/a/notes")).unwrap();
    [("hw/a/notes", "now a file"), ("hw/a/g.sh", GAME)]
        .into_iter()
        .for_each(|(name, text)| sandbox.write(name, text));
    sandbox.run("check --update hw --out results", "").exits(1);
    assert_in_order(
        &desk.browser.get("/student/a").body,
        &["3 of 3", "not counted now: Winning 0", "autofocus>Kept</textarea>"],
    );
    desk.decide("a", "comment=Kept&then=preview");
    assert_eq!(marks(&sandbox, &["total"])[0], "");
    desk.decide("a", "comment=Kept");
    assert_eq!(marks(&sandbox, &["total"])[0], "3");
    assert!(sandbox.read("results/feedback/a.html").contains("Kept"));
}

#[test]
fn a_late_student_who_comes_alone_gets_their_own_row() {
    let sandbox = checked(SHORT, &[("ann.sh", BROKEN), ("bo/g.sh", BROKEN)]);
    let update = |path: &str, given: &str| {
        sandbox.write(path, format!("{BROKEN}# {path}"));
        sandbox.run(&format!("check --update {given} --out results"), "")
    };
    update("one/ann.sh", "one --same ann").warns(&["changed: ann"]);
    update("two/bo/project/g.sh", "two --same bo").warns(&["changed: bo"]);
    update("ann.sh", "ann.sh --same ann").warns(&["changed: ann"]);
    update("bo/highlow.sh", "bo --same bo").warns(&["changed: bo"]);
    update("three/cy/main.sh", "three").warns(&["new: cy"]);
    update("four/di.sh", "four")
        .exits(2)
        .warns(&["'.' gives 1 student: four", "'*' gives 1 student: di"]);
    update("four/di.sh", "four --students *").warns(&["new: di"]);
    assert_eq!(marks(&sandbox, &["student"]), ["ann", "bo", "cy", "di"]);
}

#[test]
fn namesakes_in_two_sections_stay_two_students() {
    let sandbox = checked(SHORT, &[("period1/ann/g.sh", GAME), ("period1/bo/g.sh", BROKEN)]);
    let update = |path: &str, text: &str| {
        sandbox.write(path, text);
        let download = path.split('/').next().unwrap();
        sandbox.run(&format!("check --update {download} --out results"), "")
    };
    update("period2/ann/g.sh", BROKEN).warns(&["new: period2/ann"]);
    update("period2/ann/g.sh", &faulty()).warns(&["changed: ann"]);
    update("later/ann/g.sh", "").exits(2).warns(&["--same ann", "--same period2-ann"]);
    assert_eq!(marks(&sandbox, &["student", "points"]), ["ann 3", "bo 0", "period2/ann 2"]);
}

#[test]
fn a_check_that_was_given_up_does_not_change_the_assignment() {
    let sandbox = class();
    sandbox.write("more/di.sh", BROKEN);
    sandbox.write("more/ed.sh", "sleep 5");
    let mut check =
        sandbox.command("check more --assignment any --update --out results").spawn().unwrap();
    let lines = BufReader::new(check.stderr.as_mut().unwrap()).lines();
    assert!(lines.map(Result::unwrap).any(|line| line.contains("] di")));
    check.kill().and_then(|()| check.wait()).unwrap();
    sandbox.run("check --update hw --out results", "").warns(&["checking 0 of 3", "my.toml"]);
}

#[test]
fn typed_marks_and_lost_decisions_are_not_passed_over() {
    let sandbox = class();
    sandbox.write("sheet.csv", "");
    let export = || sandbox.run("export results sheet.csv", "");
    for name in ["results/marks.csv", "results/feedback/bo-2.html"] {
        sandbox.write(name, sandbox.read(name) + "9");
        export().exits(2).warns(&[name, "did not write"]);
        fs::remove_file(sandbox.path(name)).unwrap();
    }
    // Nothing is lost with a file that held no decision.
    fs::remove_file(sandbox.path("results/decisions.json")).unwrap();
    Desk::at(&sandbox).decide("ann-1", "pending=all");
    fs::remove_file(sandbox.path("results/decisions.json")).unwrap();
    export().exits(2).warns(&["decisions.json is missing"]);
    sandbox.run("check hw --out results", "").exits(2).warns(&["decisions.json is missing"]);
}

#[test]
fn a_program_is_not_checked_again_without_its_packages() {
    let sandbox =
        checked(SHORT, &[("a/g.sh", BROKEN), ("a/node_modules/x/y.js", ""), ("b/g.sh", BROKEN)]);
    sandbox.run("check --update --max 50 --out results", "").exits(2).warns(&["all that a needs"]);
}

#[test]
fn marks_follow_a_category_that_is_renamed_and_none_vanishes() {
    let rubric =
        |name: &str, points: u32| format!("{SHORT}[[rubric]]\nname = '{name}'\npoints = {points}");
    let sandbox = checked(&rubric("Stlye", 5), &[("ann.sh", GAME), ("bo.sh", GAME)]);
    Desk::at(&sandbox).decide("ann", "category-Stlye=4");
    let update = |flags: &str| sandbox.run(&format!("check --update --out results {flags}"), "");
    sandbox.write("my.toml", rubric("Tests", 9));
    update("").warns(&["my.toml has changed", "results/assignment.toml is the one that counts"]);
    update("--assignment my.toml").exits(2).warns(&["\"Stlye\"", "ann", "would be lost"]);
    sandbox.write("my.toml", rubric("Style", 5));
    assert!(!update("--assignment my.toml").exits(0).stderr.contains("changed"));
    assert_eq!(marks(&sandbox, &["Style"]), ["4", ""]);
}
