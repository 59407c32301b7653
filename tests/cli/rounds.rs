//! What pupils and teachers do to a round that nobody meant them to.

use std::fs;

use crate::http::{Browser, Page, Server, between};
use crate::sandbox::{Sandbox, eventually};
use crate::saving::set_read_only;
use crate::serve::{halve, serve, shows, win};

/// With round 1 on.
fn lesson(sandbox: &Sandbox) -> (Server, Browser) {
    let server = serve(sandbox);
    let mut teacher = server.teacher();
    teacher.post("/teacher/start", "level=medium");
    (server, teacher)
}

fn guess(browser: &mut Browser, page: &Page, typed: &str) -> Page {
    browser.post("/guess", &format!("{}&guess={typed}", page.step()))
}

/// A game of this `name` with one guess in it, which cannot have been right.
fn under_way(browser: &mut Browser, setup: &str) -> Page {
    let page = browser.post("/start", setup);
    let page = guess(browser, &page, "1");
    if page.body.contains("Guess 2 of") { page } else { under_way(browser, setup) }
}

#[test]
fn a_browser_has_one_entry_whatever_name_it_types() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    server.teacher().post("/teacher/start", "level=devious");
    let mut pupil = server.browser();
    under_way(&mut pupil, "name=Smaa");
    let home = pupil.get("/");
    shows(&home, 200, &["Smaa</bdi> has a game going", "only correct the name"]);
    assert!(!home.body.contains("start another"));
    let page = pupil.post("/start", &format!("name=Sam&{}", home.step()));
    shows(&page, 200, &["Guess 2 of 7", "counts for round 1"]);
    halve(&mut pupil, page);
    shows(&pupil.post("/start", "name=Sam+B"), 200, &["Only your first game counts"]);
    let class = pupil.get("/class");
    shows(&class, 200, &["1 of 1 finished", "Sam B"]);
    assert!(!class.body.contains("Smaa"));
}

#[test]
fn a_form_that_has_outlived_its_round_says_so_and_does_nothing() {
    let sandbox = Sandbox::new();
    let (server, mut teacher) = lesson(&sandbox);
    let (mut ada, mut late) = (server.browser(), server.browser());
    let made_for =
        |page: &Page| between(&page.body, "name=\"round\" value=\"", "\"").unwrap().to_owned();
    assert_eq!([made_for(&late.get("/")), made_for(&teacher.get("/teacher"))], ["1", "1"]);
    win(&mut ada, "name=Ada&round=1");
    teacher.post("/teacher/start", "level=hard&round=1");
    let offer = ada.get("/play/news");
    assert!(made_for(&offer) == "2" && !offer.head.contains("refresh"));

    shows(
        &late.post("/start", "name=Bo&round=1"),
        400,
        &["Round 2", "Round 1 has ended", "value=\"Bo\""],
    );
    for (path, form) in [("/teacher/end", "round=1"), ("/teacher/start", "level=easy&round=1")] {
        shows(&teacher.post(path, form), 200, &["Round 1 has ended", "Round 2 is on", "Hard"]);
    }
    teacher.post("/teacher/end", "round=2");
    let page = ada.post("/again", &format!("{}&round=2", offer.step()));
    shows(&page, 200, &["Round 2 has ended", "Congratulations"]);
}

#[test]
fn a_name_in_an_earlier_picture_can_be_hidden_and_no_hint_comes_back() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let (mut teacher, mut pupil) = (server.teacher(), server.browser());
    let page = teacher.post("/teacher/start", "level=custom&max=7&hint_after=none");
    shows(&page, 200, &["name=\"hint_after\" value=\"none\""]);
    win(&mut pupil, "name=Rude");
    teacher.post("/teacher/start", "level=custom&max=8");
    win(&mut pupil, "name=Polite");
    shows(&teacher.get("/teacher"), 200, &["Hide <bdi>Polite", "Hide <bdi>Rude"]);
}

#[test]
fn the_teachers_page_learns_of_trouble_by_itself_and_hidden_names_are_saved_later() {
    let sandbox = Sandbox::with_scores("name,level,result,score\n");
    let (server, mut teacher) = lesson(&sandbox);
    let pane = between(&teacher.get("/teacher").body, "<iframe src=\"", "\"").unwrap().to_owned();
    shows(&teacher.get(&pane), 200, &["0 of 0", "Every finished game is saved"]);
    set_read_only(&sandbox, true);
    shows(&teacher.get(&pane), 200, &["cannot be saved just now", "read-only"]);
    win(&mut server.browser(), "name=Ada");
    let news = teacher.get(&pane);
    shows(&news, 200, &["1 game not saved yet", "1 of 1"]);
    assert!(news.head.contains("refresh: 5"));
    set_read_only(&sandbox, false);
    shows(&server.browser().get(&pane), 403, &["teacher's link"]);

    fs::create_dir(sandbox.path("scores.csv.hidden.new")).unwrap();
    shows(&teacher.post("/teacher/hide", "name=Ada"), 200, &["hidden names is not saved yet"]);
    fs::remove_dir(sandbox.path("scores.csv.hidden.new")).unwrap();
    eventually(|| {
        fs::read_to_string(sandbox.path("scores.csv.hidden")).is_ok_and(|it| it == "Ada\n")
    });
}

#[test]
fn a_review_waits_for_a_round_without_reloading() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut ada = server.browser();
    ada.get("/class");
    let review = win(&mut ada, "name=Ada");
    assert!(!review.head.contains("refresh") && review.body.contains("<iframe src=\"/play/news\""));
    assert!(ada.get("/play/news").head.contains("refresh: 5"));
}

#[test]
fn a_game_that_is_left_has_a_name_and_every_browser_is_told() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let (mut first, mut second) = (server.browser(), server.browser());
    under_way(&mut first, "name=Ada&level=medium");
    second.post("/start", "name=Ada&confirm=Ada");
    let home = first.get("/");
    shows(&home, 200, &["Ada</bdi> has a game going", "count as a loss for <bdi", "Ada"]);
    let page = first.post("/start", &format!("name=Ada&level=devious&{}", home.step()));
    guess(&mut first, &page, "50");
    shows(&second.get("/play"), 200, &["Ada\u{2069} left counts as a loss"]);
}

#[test]
fn a_notice_lasts_as_long_as_it_is_true() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut ada = server.browser();
    let page = ada.post("/start", "name=Ada&level=devious");
    let page = guess(&mut ada, &page, "tip");
    shows(&guess(&mut ada, &page, "50"), 200, &["Guess 2 of", "This game now counts as practice"]);
    for typed in ["1", "tip", "x"] {
        shows(
            &ada.get(&format!("/liar?seed=1&guesses=1&guess={typed}")),
            200,
            &["can no longer win"],
        );
    }
    let reverse =
        |secret| server.browser().get(&format!("/reverse?attempts=1&answers=l&secret={secret}"));
    shows(&reverse(70), 200, &["You win!"]);
    let misfit = reverse(7);
    assert!(misfit.body.contains("7 does not fit") && !misfit.body.contains("You win"));
}

#[test]
fn a_review_says_why_a_guess_far_from_the_middle_cost_no_skill() {
    // Seed 20 draws 93.
    let outcome = Sandbox::new()
        .run("--name Ada --max 100 --attempts 5 --no-hint --seed 20", "10\n20\n30\n40\n50\n");
    outcome
        .says(&["was 30", "no worse than the middle", "too few attempts are left"])
        .never_says("best guess.");
}
