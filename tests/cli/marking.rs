//! `guess mark`: decisions, and what they make of the marks and the pages.

use std::fs;

use crate::homework::{BROKEN, GAME, SHORT, checked, faulty, marks};
use crate::http::{Browser, Page, Server, between};
use crate::sandbox::{Sandbox, assert_in_order};

const RUBRIC: &str = "[[rubric]]\nname = 'Logic'\npoints = 10\nchecks = ['runs', 'win', 'out-of-range']\n\
    [[rubric]]\nname = 'Style'\npoints = 5\n[[rubric]]\nname = 'Extra'\npoints = 2\nbonus = true\n";

pub struct Desk {
    pub browser: Browser,
    server: Server,
}

impl Desk {
    pub fn at(sandbox: &Sandbox) -> Self {
        let server = Server::start(&mut sandbox.command("mark results --port 0"));
        Self { browser: server.teacher(), server }
    }

    /// The hidden field of the student's form.
    fn seen(&mut self, slug: &str) -> String {
        let page = self.browser.get(&format!("/student/{slug}")).body;
        format!("seen={}", between(&page, "name=\"seen\" value=\"", "\"").unwrap())
    }

    pub fn decide(&mut self, slug: &str, fields: &str) -> Page {
        let seen = self.seen(slug);
        self.browser.post(&format!("/student/{slug}"), &format!("{seen}&{fields}"))
    }
}

#[track_caller]
fn shows(page: &Page, status: u16, phrases: &[&str]) {
    assert_eq!(page.status, status, "{}", page.body);
    assert_in_order(&page.body, phrases);
}

fn class(assignment: &str) -> Sandbox {
    checked(assignment, &[("ann/g.sh", BROKEN), ("bo/g.sh", &faulty()), ("cy/g.sh", BROKEN)])
}

#[test]
fn a_decision_reaches_every_file_and_can_be_taken_back() {
    let sandbox = class(SHORT);
    let (mut desk, files) = (Desk::at(&sandbox), ["marks.csv", "index.html", "feedback/ann.html"]);
    let read = || files.map(|file| sandbox.read(&format!("results/{file}")));
    let before = read();
    shows(
        &desk.browser.get("/"),
        200,
        &["Start with <bdi>ann", "1 of 3", "The same code", "ann", "cy"],
    );
    shows(
        &desk.browser.get("/student/ann"),
        200,
        &["if", "The same code as 1 other student", "cy"],
    );

    let typed = "pending=all&check-runs=0%2C5&comment=%3Cb%3EOne+word&adjustment=-1&reason=Late";
    shows(
        &desk.decide("ann", typed),
        200,
        &["Saved: ", "ann", "1.5 of 3", "<h1><bdi>cy", "value=\"&lt;b&gt;One word\""],
    );
    assert_eq!(marks(&sandbox, &["points", "pending", "win", "total"])[0], "2.5 0 pass 1.5");
    let [_, index, page] = read();
    assert_in_order(&index, &["2 of 3", "ann", "1.5"]);
    assert_in_order(
        &page,
        &["1.5 of 3", "&lt;b&gt;One word", "Partly", "Late", "-1", "What to mend"],
    );
    assert!(!page.contains("decided") && !page.contains("decide<"));
    assert_eq!(desk.browser.get("/student/ann/preview").body, page);

    shows(
        &desk.decide("cy", "pending=none&reuse=Again"),
        200,
        &["Everyone is done", "guess export"],
    );
    assert!(sandbox.read("results/feedback/cy.html").contains("Again"));
    for slug in ["ann", "cy"] {
        shows(&desk.decide(slug, "then=take-back"), 200, &["Taken back"]);
    }
    assert_eq!(read(), before);
}

#[test]
fn an_overruled_fault_leaves_no_trace_on_the_students_page() {
    let sandbox = class(SHORT);
    let traces = [
        "0 is out of range",
        "Try this: </strong>Check that the range",
        "class=\"marked",
        "To mend",
        "abc",
    ];
    let shown = || traces.map(|trace| sandbox.read("results/feedback/bo.html").contains(trace));
    assert_eq!(shown(), [true; 5]);
    let mut desk = Desk::at(&sandbox);
    desk.decide("bo", "check-out-of-range=1&check-not-a-number=0");
    assert_eq!(shown(), [false; 5]);
    assert_eq!(marks(&sandbox, &["verdict", "out-of-range", "total"])[1], "pass pass 3");
    assert!(!sandbox.read("results/index.html").contains("out of range"));

    desk.decide("bo", "check-win=0");
    assert_eq!(marks(&sandbox, &["win", "total"])[1], "fail 1");
    assert!(!sandbox.read("results/feedback/bo.html").contains("A right guess wins"));
}

#[test]
fn a_rubric_shares_its_points_and_waits_for_the_marks_by_hand() {
    let sandbox = class(&format!("{SHORT}{RUBRIC}"));
    let columns = ["points", "pending", "max", "Logic", "Style", "Extra", "total", "out_of"];
    assert_eq!(marks(&sandbox, &columns)[..2], ["0 6.67 10 0    15", "6.67 0 10 6.67    15"]);
    let mut desk = Desk::at(&sandbox);
    desk.decide("ann", "category-Logic=7&category-Style=5");
    desk.decide("bo", "category-Logic=10&category-Style=4.5&category-Extra=2");
    assert_eq!(marks(&sandbox, &columns)[..2], ["7 0 10 7 5   15", "10 0 10 10 4.5 2 16.5 15"]);
    let page = sandbox.read("results/feedback/bo.html");
    assert_in_order(
        &page,
        &["16.5 of 15", "Logic", "10 of 10", "Style", "4.5 of 5", "Extra (bonus)"],
    );
    assert!(!page.contains("0 is out of range"));
}

#[test]
fn a_check_that_is_worth_nothing_holds_nobody_up() {
    let sandbox = class(&format!("{SHORT}[[rubric]]\nname = 'Wins'\npoints = 1\nchecks = ['win']"));
    Desk::at(&sandbox).decide("ann", "category-Wins=0");
    assert_eq!(marks(&sandbox, &["out-of-range", "total"])[0], "unknown 0");
    assert!(!sandbox.read("results/feedback/ann.html").contains("decide"));
}

#[test]
fn a_rubric_that_makes_no_sense_is_refused() {
    for (entries, why) in [
        ("{name='A', points=1}, {name='A', points=1}]", "a name of its own"),
        ("{name='A', points=1, checks=['win']}, {name='B', points=1, checks=['win']}]", "already"),
        ("{name='A', points=1, checks=['win']}]\npoints = {win=0}", "nobody can earn"),
        ("{name='A', points=-1}]", "from 0 to 1000"),
        ("{name='A'}]", "points"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("my.toml", format!("required = []\nrubric = [{entries}"));
        sandbox.run("check --assignment my.toml .", "").exits(2).warns(&["my.toml", why]);
    }
}

#[test]
fn levels_125_has_the_teachers_breakdown() {
    let sandbox = checked(
        &Sandbox::new().run("check --print-assignment levels-125", "").stdout,
        &[("a.sh", BROKEN)],
    );
    let names = [
        "Core requirements",
        "Program logic",
        "Functions",
        "File handling",
        "Input validation and error handling",
        "Code organisation",
        "Readability and documentation",
        "Optional features",
    ];
    let mut desk = Desk::at(&sandbox);
    for (points, total) in
        [([50, 25, 10, 10, 10, 10, 10, 10], "135 125"), ([46, 23, 5, 0, 6, 10, 10, 0], "100 125")]
    {
        let field =
            |(name, points): (&&str, u32)| format!("category-{}={points}&", name.replace(' ', "+"));
        desk.decide("hw", &String::from_iter(names.iter().zip(points).map(field)));
        assert_eq!(marks(&sandbox, &["total", "out_of"]), [total]);
    }
}

#[test]
fn a_mistake_is_named_and_nothing_typed_is_lost() {
    let sandbox = class(SHORT);
    let mut desk = Desk::at(&sandbox);
    for (fields, why) in [
        ("check-win=2", "from 0 to 1"),
        ("check-win=NaN", "from 0 to 1"),
        ("check-win=-1", "from 0 to 1"),
        ("adjustment=2&reason=Late", "with a sign"),
        ("reason=Late", "with a sign"),
        ("adjustment=-2", "needs a reason"),
    ] {
        shows(
            &desk.decide("bo", &format!("{fields}&comment=Kept")),
            400,
            &["Not saved", why, "Kept</textarea>"],
        );
    }
    sandbox.write("results/marks.csv", "my own");
    shows(
        &desk.decide("bo", "check-win=0&comment=Kept"),
        500,
        &["Not saved", "marks.csv", "Kept</textarea>"],
    );
    assert!(
        sandbox.read("results/marks.csv") == "my own"
            && !sandbox.read("results/decisions.json").contains("bo")
    );
    fs::remove_file(sandbox.path("results/marks.csv")).unwrap();
    desk.decide("bo", "adjustment=-9&reason=Late&sure=-9");
    assert_eq!(marks(&sandbox, &["total"])[1], "0");
}

#[test]
fn an_old_tab_or_a_second_guess_overwrites_nothing_unasked() {
    let sandbox = class(SHORT);
    let (mut first, mut second) = (Desk::at(&sandbox), Desk::at(&sandbox));
    let (old, ann) = (first.seen("bo"), first.seen("ann"));
    second.decide("bo", "comment=Second");
    for _twice in 0..2 {
        shows(&first.browser.post("/student/ann", &format!("{ann}&pending=all")), 200, &["Saved"]);
    }
    for fields in ["comment=First", "then=take-back"] {
        shows(
            &first.browser.post("/student/bo", &format!("{old}&{fields}")),
            409,
            &["has changed", "replace this", "Second"],
        );
    }
    assert_in_order(&sandbox.read("results/decisions.json"), &["ann", "Second"]);

    let old = first.seen("cy");
    sandbox.write("hw/cy/g.sh", GAME);
    sandbox.run("check --update hw --out results", "").warns(&["changed: cy"]);
    shows(
        &first.browser.post("/student/cy", &format!("{old}&pending=none")),
        409,
        &["3 of 3", "has changed"],
    );
}

#[test]
fn an_old_tab_does_not_offer_its_points_to_other_work() {
    let sandbox = class(SHORT);
    let mut desk = Desk::at(&sandbox);
    let old = desk.seen("cy");
    sandbox.write("hw/cy/g.sh", GAME);
    sandbox.run("check --update hw --out results", "");
    let page = desk.browser.post("/student/cy", &format!("{old}&check-win=0.25&comment=Typed"));
    shows(&page, 409, &["Typed"]);
    assert!(!page.body.contains("0.25"), "{}", page.body);
}

#[test]
fn a_mended_copy_is_not_lost_by_a_slip_and_does_not_outlive_the_rules() {
    let sandbox = checked(SHORT, &[("ann/g.sh", &format!("{BROKEN}{GAME}")), ("bo/g.sh", GAME)]);
    let mut desk = Desk::at(&sandbox);
    let fix = |desk: &mut Desk, then: &str| {
        let form = desk.browser.get("/student/ann/fix").body;
        let seen = between(&form, "name=\"seen\" value=\"", "\"").unwrap();
        let fields = serde_urlencoded::to_string([("seen", seen), ("code", GAME), ("then", then)]);
        desk.browser.post("/student/ann/fix", &fields.unwrap())
    };
    let win = || marks(&sandbox, &["win"]).remove(0);
    fix(&mut desk, "");
    shows(&desk.decide("ann", "then=take-back"), 400, &["First drop the mended copy"]);
    assert_eq!(win(), "pass");
    shows(&fix(&mut desk, "take-back"), 200, &["Dropped", "<textarea", "read"]);
    assert_eq!(win(), "unknown");
    fix(&mut desk, "");
    assert_eq!(win(), "pass");

    sandbox.write("my.toml", SHORT.replace("100", "50"));
    sandbox.run("check --update --out results --assignment my.toml", "");
    assert!(sandbox.read("results/index.html").contains("look again"));
    assert_eq!(win(), "unknown");
}

#[test]
fn a_check_that_was_given_all_its_points_keeps_them_all() {
    let sandbox = class(SHORT);
    Desk::at(&sandbox).decide("bo", "check-out-of-range=1");
    sandbox.write("my.toml", format!("{SHORT}[points]\nout-of-range = 4"));
    sandbox.run("check --update --out results --assignment my.toml", "");
    assert_eq!(marks(&sandbox, &["out-of-range", "points"])[1], "pass 6");
}

#[test]
fn nothing_opens_without_the_key_and_no_file_is_a_page_of_ours() {
    let script = "<script>alert(1)</script>";
    let sandbox = checked(
        SHORT,
        &[
            ("hw/a.html", script),
            ("hw/b.svg", script),
            ("hw/c é.png", "png"),
            ("hw/g.sh", BROKEN),
            ("x/g.sh", ""),
        ],
    );
    let mut desk = Desk::at(&sandbox);
    shows(
        &desk.browser.get("/student/hw"),
        200,
        &["/file/0/a.html", "/file/1/b.svg", "/file/2/c%20%C3%A9.png"],
    );
    for (place, kind) in
        [(0, "application/octet-stream"), (1, "application/octet-stream"), (2, "image/png")]
    {
        let head = desk.browser.get(&format!("/student/hw/file/{place}/x.html")).head;
        assert!(
            head.contains(kind) && head.contains("policy: sandbox") && head.contains("nosniff"),
            "{head}"
        );
    }
    assert_eq!(desk.browser.get("/student/hw/file/9/x").status, 404);
    assert_eq!(desk.browser.get("/student/nobody").status, 404);
    for line in [
        "GET /",
        "GET /student/hw",
        "POST /student/hw",
        "GET /student/hw/preview",
        "GET /student/hw/file/0/x",
    ] {
        assert_eq!(desk.server.browser().send(line, "").status, 403);
    }
    desk.browser.headers += "Sec-Fetch-Site: cross-site\r\n";
    assert_eq!(desk.decide("hw", "pending=all").status, 403);
}

#[test]
fn the_assignment_in_the_manual_is_out_of_20() {
    let manual = fs::read_to_string("docs/teaching.md").unwrap();
    let sandbox = checked(between(&manual, "```toml\n", "```").unwrap(), &[("guess.sh", GAME)]);
    Desk::at(&sandbox).decide("hw", "category-Clear+code=3");
    assert_eq!(marks(&sandbox, &["total", "out_of"]), ["21 20"]);
}

#[test]
fn nothing_is_lost_or_saved_by_one_slip() {
    let sandbox = class(SHORT);
    let (mut desk, saved) = (Desk::at(&sandbox), || sandbox.read("results/decisions.json"));
    let before = saved();
    shows(&desk.decide("ann", "then=next"), 400, &["Nothing is saved yet"]);
    shows(&desk.decide("ann", "then=/student/bo"), 200, &["<h1><bdi>bo"]);
    shows(
        &desk.decide("bo", "adjustment=%2B500&reason=Art"),
        400,
        &["Do you mean +500", "name=\"sure\""],
    );
    assert_eq!(saved(), before);

    let comment = "comment=++if+x%3A%0D%0A%09y";
    shows(
        &desk.decide("bo", &format!("{comment}&then=/student/cy")),
        200,
        &["Saved: ", "<h1><bdi>cy"],
    );
    assert_in_order(
        &sandbox.read("results/feedback/bo.html"),
        &["pre-wrap", ">  if x:<", ">    y<"],
    );
    let (with_it, page) = (saved(), desk.decide("bo", "then=take-back"));
    shows(&page, 200, &["Taken back", "To undo that", ">  if x:"]);
    let seen = between(&page.body, "name=\"seen\" value=\"", "\"").unwrap();
    desk.browser.post("/student/bo", &format!("seen={seen}&{comment}"));
    assert_eq!(saved(), with_it);
}

#[test]
fn every_lost_point_has_a_reason() {
    let sandbox = class(&format!("by_hand = ['Neat']\n{SHORT}"));
    let page = |name: &str| sandbox.read(&format!("results/feedback/{name}.html"));
    assert_in_order(&page("bo"), &["Neat", "Not checked"]);
    let mut desk = Desk::at(&sandbox);
    desk.decide("ann", "pending=none");
    assert_in_order(
        &page("ann"),
        &["Not given", "did not give", "Winning", "could not be tested. No game could be played"],
    );
    desk.decide("ann", "pending=none&check-runs=1");
    assert!(page("ann").contains("could not be tested") && !page("ann").contains("No game"));
    desk.decide("bo", "check-win=0.5");
    assert_in_order(&page("bo"), &["did not give", "Winning", "but your teacher did"]);
}

#[test]
fn the_commonest_faults_count_students_by_check() {
    let sandbox =
        checked(SHORT, &[("a.sh", BROKEN), ("b.sh", ""), ("c.sh", "while :; do echo x; done")]);
    assert_in_order(&sandbox.read("results/index.html"), &["commonest", "Running", "3 students"]);
}

#[test]
fn a_mended_copy_settles_what_is_pending_and_no_more() {
    let broken = format!("{BROKEN}{}", faulty());
    let sandbox = checked(SHORT, &[("ann/g.sh", &broken), ("bo/g.sh", GAME)]);
    let mut desk = Desk::at(&sandbox);
    desk.decide("ann", "pending=none&comment=Kept");
    let form = desk.browser.get("/student/ann/fix").body;
    let seen = between(&form, "name=\"seen\" value=\"", "\"").unwrap();
    let mut try_a_fix = |code: &str| {
        let fields = serde_urlencoded::to_string([("seen", seen), ("code", code)]).unwrap();
        desk.browser.post("/student/ann/fix", &fields)
    };
    shows(&try_a_fix("fi # Still"), 400, &["settles nothing", "# Still</textarea>"]);
    #[cfg(target_os = "linux")]
    {
        try_a_fix(&format!("echo >{}", sandbox.path("escaped").display()));
        assert!(!sandbox.path("escaped").exists());
    }
    shows(&try_a_fix(&faulty()), 200, &["Saved: ", "1 of 3"]);
    assert_eq!(marks(&sandbox, &["runs", "win", "out-of-range", "total"])[0], "fail pass fail 1");
    let page = sandbox.read("results/feedback/ann.html");
    assert_in_order(&page, &["Kept", "0 is out of range", "A mended copy", "<mark>-if then"]);
    assert_eq!(sandbox.read("results/handed-in/ann/g.sh"), broken);

    sandbox.write("hw/ann/g.sh", BROKEN);
    sandbox.run("check --update hw --out results", "");
    assert_eq!(marks(&sandbox, &["win", "total"])[0], "unknown ");
}
