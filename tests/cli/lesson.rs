//! Rounds, the class page and hidden names.

use std::io::{BufRead, BufReader};

use crate::http::{Browser, Server, between};
use crate::sandbox::{Sandbox, eventually};
use crate::saving::set_read_only;
use crate::serve::{halve, serve, shows, win};

fn serve_with(sandbox: &Sandbox, flags: &str) -> Server {
    Server::start(&mut sandbox.command(&format!("serve --port 0 {flags}")))
}

/// A player who counts up from 1.
fn count_up(browser: &mut Browser, name: &str) {
    let mut page = browser.post("/start", &format!("name={name}"));
    while let Some(lowest) = between(&page.body, "id=\"left\">", ",") {
        let lowest = lowest.split('–').next().unwrap();
        page = browser.post("/guess", &format!("{}&guess={lowest}", page.step()));
    }
}

#[test]
fn nothing_of_the_teachers_can_be_done_without_the_key() {
    let sandbox = Sandbox::new();
    let server = serve_with(&sandbox, "--level hard");
    let mut browser = server.browser();
    win(&mut browser, "name=Ada");
    let port = server.address.rsplit(':').next().unwrap();
    for cookie in [String::new(), format!("Cookie: guess-teacher-{port}=0\r\n")] {
        let mut stranger = Browser { headers: cookie, ..server.browser() };
        for line in [
            "GET /teacher",
            "GET /teacher?key=0",
            "POST /teacher/start",
            "POST /teacher/end",
            "POST /teacher/hide",
            "POST /teacher/show",
        ] {
            shows(&stranger.send(line, "name=Ada"), 403, &["teacher's link"]);
        }
    }
    let class = browser.get("/class");
    shows(
        &class,
        200,
        &["Round 1: 1 of 1 finished", "5 attempts", &server.address, "QR code", "Ada"],
    );
    let key = server.teachers_link.rsplit('=').next().unwrap();
    assert!(class.head.contains("refresh: 5") && key.len() == 32);
    assert!(!server.teacher().get("/teacher").body.contains(key));
    assert_ne!(serve(&sandbox).teachers_link, server.teachers_link);
}

#[test]
fn the_picture_comes_from_each_players_first_game() {
    let sandbox = Sandbox::new();
    // Against this host, halving always takes 7 guesses and counting up always loses.
    let server = serve_with(&sandbox, "--level devious");
    let (mut teacher, mut ada, mut bo, mut cy) =
        (server.teacher(), server.browser(), server.browser(), server.browser());
    assert!(!bo.get("/").body.contains("name=\"level\""));
    count_up(&mut bo, "Bo");
    win(&mut bo, "name=Bo");
    let finished = win(&mut ada, "name=Ada&level=easy");
    assert!(finished.body.contains("/play/news"));
    let page = cy.post("/start", "name=Cy");
    cy.post("/guess", &page.halving_guess().unwrap());
    shows(&cy.post("/start", "name=Cy"), 200, &["Guess 2 of 7", "counts for round 1"]);
    let class = ada.get("/class");
    shows(&class, 200, &["2 of 3 finished", "Bo", "finished", "Ada", "finished", "Cy", "playing"]);
    assert!(!class.body.contains("First guesses"));

    teacher.post("/teacher/end", "");
    let page = cy.get("/play");
    shows(&page, 200, &["Round 1 ended before you had finished"]);
    shows(&halve(&mut cy, page), 200, &["left out of its figures"]);
    shows(
        &ada.get("/class"),
        200,
        &[
            "why halving wins",
            "1 of 2 opened",
            "37 to 64",
            "1 player",
            "</svg>7",
            "1 player",
            "</svg>lost",
            "at most <strong>7<",
            "<strong>50.5<",
            "Halved",
            "1 of 1</td><td>7.0",
            "The rest",
            "0 of 1",
            "Left out: 1 unfinished",
            "Ada",
            "100",
            "7 guesses",
            "Bo",
            "lost",
            "Cy",
            "unfinished",
        ],
    );

    for max in ["1,000", "1,000,000"] {
        teacher.post("/teacher/start", &format!("level=custom&max={max}&hint_after=none"));
        let offer = ada.get("/play");
        shows(&offer, 200, &[&format!("1–{max}"), "Play round"]);
        let page = ada.post("/again", &offer.step());
        halve(&mut ada, page);
    }
    teacher.post("/teacher/end", "");
    let lines =
        ["100</td><td><strong>7<", "1,000</td><td><strong>10<", "1,000,000</td><td><strong>20<"];
    shows(&ada.get("/class"), 200, &[&["Round 3", "500,000.5"][..], &lines].concat());
    shows(
        &ada.get("/class?round=2"),
        200,
        &["Round 2: why", "round=1", "Now", "round=2", "500.5", "QR code"],
    );
    shows(&ada.post("/start", "name=Ada&level=easy"), 200, &["Guess 1 of 10"]);
}

#[test]
fn a_round_needs_rules_that_everyone_can_share() {
    let sandbox = Sandbox::new();
    sandbox.run("serve --level adaptive", "").exits(2).warns(&["cannot be adaptive"]);
    let server = serve(&sandbox);
    shows(&server.teacher().post("/teacher/start", "level=adaptive"), 400, &["cannot be adaptive"]);
    shows(
        &server.teacher().post("/teacher/start", "level=custom&min=200"),
        400,
        &["must be below"],
    );
    shows(&server.browser().get("/class"), 200, &["No round has started"]);
}

#[test]
fn a_hidden_name_leaves_every_page_and_no_row_changes() {
    let sandbox =
        Sandbox::with_scores("name,level,result,score\nRude,hard,won,99\nAda,hard,won,9\n");
    let (before, server) = (sandbox.scores(), serve_with(&sandbox, "--level devious"));
    let (mut teacher, mut player) = (server.teacher(), server.browser());
    let page = player.post("/start", "name=Rude");
    player.post("/guess", &page.halving_guess().unwrap());
    shows(&teacher.get("/teacher"), 200, &["Hide <bdi>Rude"]);
    sandbox.write("scores.csv.hidden", "Typed\n");
    shows(&teacher.post("/teacher/hide", "name=RUDE"), 200, &["RUDE\u{2069} is hidden now"]);
    assert_eq!(std::fs::read(sandbox.path("scores.csv.hidden")).unwrap(), b"RUDE\nTyped\n");
    for path in ["/", "/play", "/class", "/scores"] {
        assert!(!player.get(path).body.to_lowercase().contains("rude"), "{path}");
    }
    shows(&player.get("/"), 200, &["choose another"]);
    let refusal = player.post("/start", "name=rude");
    assert!(refusal.status == 400 && !refusal.body.contains("rude"));
    shows(&player.post("/start", "name=Polite"), 200, &["Guess 2 of 7", "counts for round 1"]);
    shows(&player.get("/class"), 200, &["0 of 1", "Polite"]);

    drop(server);
    sandbox.run("scores", "").says(&["Ada"]).never_says("Rude");
    let server = serve(&sandbox);
    assert!(!server.browser().get("/scores").body.contains("Rude"));
    server.teacher().post("/teacher/show", "name=Rude");
    shows(&server.browser().get("/scores"), 200, &["Rude", "Ada"]);
    assert_eq!(sandbox.scores(), before);
}

#[test]
fn a_name_in_use_is_asked_about_and_buys_no_second_try() {
    let sandbox = Sandbox::new();
    let server = serve_with(&sandbox, "--level devious");
    count_up(&mut server.browser(), "Ada");
    let mut other = server.browser();
    for form in ["name=ada", "name=ada&confirm=Eve"] {
        shows(&other.post("/start", form), 400, &["is that you?"]);
    }
    shows(&other.post("/start", "name=ada&confirm=ada"), 200, &["Only your first game counts"]);
}

#[test]
fn a_game_follows_its_player_and_giving_it_up_earns_nothing() {
    let sandbox = Sandbox::new();
    let server = serve_with(&sandbox, "--level devious");
    let (mut phone, mut laptop) = (server.browser(), server.browser());
    let page = phone.post("/start", "name=Ada&level=custom&min=x");
    phone.post("/guess", &page.halving_guess().unwrap());
    shows(
        &laptop.post("/start", "name=Ada&confirm=Ada"),
        200,
        &["Guess 2 of 7", "counts for round 1"],
    );
    win(&mut laptop, "name=Bo");
    shows(&phone.get("/play"), 200, &["Guess 2 of 7", "counts for round 1"]);
    phone.post("/start", "name=Bo&confirm=Bo");
    server.teacher().post("/teacher/end", "");
    let figures =
        ["1 of 1</td><td>7.0", "0 of 1</td><td>8.0", "Bo", "Ada", "<strong>0</strong> lost"];
    shows(&laptop.get("/class"), 200, &figures);
}

#[test]
fn the_pictures_tell_of_the_hint_a_tip_and_giving_up() {
    let sandbox = Sandbox::new();
    let server = serve_with(&sandbox, "--max 1000 --attempts unlimited");
    let (mut teacher, mut tipped, mut quitter) =
        (server.teacher(), server.browser(), server.browser());
    let page = tipped.post("/start", "name=Tipped");
    let page = tipped.post("/guess", &format!("{}&guess=tip", page.step()));
    halve(&mut tipped, page);
    let page = quitter.post("/start", "name=Quitter");
    let is_won =
        quitter.post("/guess", &format!("{}&guess=1", page.step())).halving_guess().is_none();
    quitter.post("/start", "name=Tipped&confirm=Tipped");
    teacher.post("/teacher/start", "level=hard");
    // Three guesses leave 125 numbers, the hint 63, and those take 6 more.
    let class = teacher.get("/class?round=1");
    shows(
        &class,
        200,
        &["<strong>9</strong>, with the hint", "Halved", "0 of 0", "The rest", "1,001 guesses"],
    );
    let mean: f64 =
        between(between(&class.body, "The rest", "</tr>").unwrap(), "of 2</td><td>", "<")
            .unwrap()
            .parse()
            .unwrap();
    assert!(is_won || mean > 500.0, "{mean}");
    shows(
        &serve(&sandbox).teacher().get("/teacher"),
        200,
        &["\"custom\" checked", "value=\"none\""],
    );
}

#[test]
fn whoever_came_before_the_first_round_is_offered_it_and_counted() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let (mut teacher, mut ada) = (server.teacher(), server.browser());
    teacher.get("/teacher");
    assert!(win(&mut ada, "name=Ada").body.contains("/play/news"));
    teacher.post("/teacher/start", "level=hard");
    for path in ["/play", "/play/news"] {
        shows(&ada.get(path), 200, &["Play round 1"]);
    }
    shows(&ada.get("/class"), 200, &["0 of 1 finished", "Ada", "waiting"]);
}

#[test]
fn a_hidden_winner_is_told_what_becomes_of_the_win() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut player = server.browser();
    win(&mut player, "name=Rude");
    server.teacher().post("/teacher/hide", "name=Rude");
    let page = player.post("/start", "name=Polite");
    shows(&page, 200, &["stays under the name that was hidden", "Congratulations, Polite"]);
    assert!(!page.body.contains("Rank"));
}

#[test]
fn names_stay_hidden_while_their_list_cannot_be_written() {
    let sandbox = Sandbox::with_scores(
        "name,level,result,score\nRude,hard,won,9\nCrude,hard,won,8\nAda,hard,won,7\n",
    );
    sandbox.write("scores.csv.hidden.new/in the way", "");
    let server = serve(&sandbox);
    for name in ["Rude", "Crude"] {
        shows(
            &server.teacher().post("/teacher/hide", &format!("name={name}")),
            200,
            &["hidden names is not saved yet", "is hidden now"],
        );
    }
    let boards = server.browser().get("/scores").body;
    assert!(boards.contains("Ada") && !boards.contains("ude"));
}

#[test]
fn the_teacher_and_the_player_are_warned_for_as_long_as_a_game_is_unsaved() {
    let sandbox = Sandbox::with_scores("");
    set_read_only(&sandbox, true);
    let mut server = serve(&sandbox);
    let warning =
        BufReader::new(server.child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains("cannot be saved just now") && warning.contains("read-only"));
    let (mut teacher, mut ada) = (server.teacher(), server.browser());
    let page = win(&mut ada, "name=Ada");
    win(&mut server.browser(), "name=Bo");
    shows(&ada.post("/again", &page.step()), 200, &["Guess 1 of", "earlier game", "Not saved yet"]);
    shows(&ada.get("/"), 200, &["Not saved yet"]);
    shows(&teacher.get("/teacher"), 200, &["2 games not saved yet", "read-only"]);
    set_read_only(&sandbox, false);
    eventually(|| !ada.get("/play").body.contains("Not saved"));
    assert!(!teacher.get("/teacher").body.contains("not saved"));
}

#[test]
fn a_second_browser_gets_its_level_or_the_reason_and_a_second_tap_does_nothing() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let browser = || {
        let mut browser = Browser { headers: "Accept: text/html\r\n".into(), ..server.browser() };
        browser.get("/");
        browser
    };
    let twice = |browser: &mut Browser, path, form: &str| {
        // The answer to the first tap never arrives.
        Browser { headers: browser.headers.clone(), ..server.browser() }
            .send(&format!("POST {path}"), form);
        browser.post(path, form)
    };
    let (mut first, mut second) = (browser(), browser());
    shows(&twice(&mut first, "/start", "name=Ada&level=easy&step="), 200, &["Guess 1 of 10"]);
    let question = second.post("/start", "name=Ada&level=devious&step=");
    shows(
        &question,
        200,
        &["is that you?", "value=\"devious\"", "add an initial", "<button>Play", "quiet", "Yes"],
    );
    let page = twice(&mut second, "/start", "name=Ada&level=devious&step=&confirm=Ada");
    first.post("/guess", &page.halving_guess().unwrap());
    let page = twice(&mut browser(), "/start", "name=Ada&level=hard&step=&confirm=Ada");
    shows(&page, 200, &["Devious", "open already", "Guess 2 of 7"]);
    let page = halve(&mut first, page);
    let page = twice(&mut second, "/again", &page.step());
    assert!(page.body.contains("Guess 1 of 7") && !page.body.contains("out of date"));
    assert_eq!(sandbox.score_lines().len(), 2);
}
