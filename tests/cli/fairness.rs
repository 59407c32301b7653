//! No game vanishes, no rung is had for nothing, and one player is one player.

use crate::http::{Browser, Page};
use crate::sandbox::Sandbox;
use crate::saving::{HEADER, Player};
use crate::serve::{serve, shows, win};

/// On the top rung, a first guess is all but sure to miss.
fn on_the_top_rung() -> Sandbox {
    Sandbox::with_scores(format!(
        "{HEADER}\n2026-01-01T00:00:00Z,Ada,adaptive,won,1,9,9,1,1000000,20,no\n"
    ))
}

#[test]
fn quitting_a_ranked_game_that_has_a_guess_is_a_loss() {
    for (flags, input, is_a_loss) in [
        ("", "help\n1\nquit\n", true),
        ("", "1\ntip\nquit\n", true),
        ("", "quit\n", false),
        ("", "tip\n1\nquit\n", false),
        ("", "1\n", false),
        ("--no-save", "1\nquit\n", false),
        ("--seed 1", "1\nquit\n", false),
    ] {
        let sandbox = on_the_top_rung();
        let outcome = sandbox.run(&format!("--name Ada --level adaptive {flags}"), input);
        let rows = &sandbox.score_lines()[2..];
        assert_eq!(rows.len(), usize::from(is_a_loss), "{flags} {input}");
        assert!(rows.iter().all(|row| row.contains(",lost,1,0,") && row.ends_with(",no")));
        assert_eq!(outcome.stdout.contains("counts as a loss.\nSaved"), is_a_loss);
        assert_eq!(outcome.stdout.contains("leaving it counts as a loss"), input.contains("help"));
    }
}

fn guess(browser: &mut Browser, page: &Page, typed: &str) -> Page {
    browser.post("/guess", &format!("{}&guess={typed}", page.step()))
}

#[test]
fn so_is_starting_another_in_the_browser() {
    let sandbox = on_the_top_rung();
    let server = serve(&sandbox);
    let mut browser = server.browser();
    browser.post("/start", "name=Ada&level=adaptive");
    let page = browser.post("/start", "name=Ada&level=adaptive");
    shows(&guess(&mut browser, &page, "1"), 200, &["rung 10 of", "leaving it counts as a loss"]);
    shows(&browser.get("/"), 200, &["count as a loss"]);
    let page = browser.post("/start", "name=Ada&level=adaptive");
    shows(&page, 200, &["rung 9 of", "counts as a loss"]);
    guess(&mut browser, &page, "1");
    browser.post("/start", "name=Eve&level=easy");
    let rows = &sandbox.score_lines()[2..];
    assert!(rows.len() == 2 && rows.iter().all(|row| row.contains(",Ada,adaptive,lost,1,0,")));
}

#[test]
fn the_rung_follows_the_games_of_every_browser() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let (mut first, mut second) = (server.browser(), server.browser());
    win(&mut first, "name=Ada&level=adaptive");
    (0..3).for_each(|_| _ = win(&mut second, "name=Ada&confirm=Ada&level=adaptive"));
    let page = first.get("/play");
    shows(&first.post("/again", &page.step()), 200, &["rung 5 of"]);
}

#[test]
fn a_tipped_win_earns_no_climb() {
    let sandbox = Sandbox::new();
    let mut player = Player::start(&sandbox, "--name Ada --level adaptive");
    player.types("tip");
    assert!(player.win().contains("You stay on rung 1"));
    assert!(player.win_again().contains("You move up to rung 2"));
    player.leave();
}

#[test]
fn a_file_that_cannot_be_read_is_not_the_bottom_rung() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    sandbox.write("scores.csv", "a,b\n");
    shows(
        &server.browser().post("/start", "name=Ada&level=adaptive"),
        400,
        &["rung cannot be read"],
    );
    let outcome = sandbox.run("--name Ada --level adaptive", "quit\n");
    outcome.warns(&["rung cannot be read"]).says(&["Which level?"]).never_says("rung 1");
}

#[test]
fn a_date_in_the_future_spreads_to_no_other_row() {
    let sandbox = Sandbox::with_scores(format!(
        "{HEADER}\n2262-01-01T00:00:00Z,Ada,adaptive,won,1,9,9,1,10,6,no\n"
    ));
    Player::start(&sandbox, "--name Ada --level adaptive").win_and_leave();
    assert!(sandbox.score_lines()[2].starts_with("20"));
    sandbox.run("--name Ada --level adaptive", "quit\n").says(&["rung 3 of"]);
}

#[test]
fn a_row_from_a_fast_clock_neither_holds_the_rung_nor_changes_a_later_rows_time() {
    let soon = format!("{:.0}", jiff::Timestamp::now() + jiff::SignedDuration::from_hours(3));
    let sandbox =
        Sandbox::with_scores(format!("{HEADER}\n{soon},Ada,adaptive,won,1,9,9,1,10,6,no\n"));
    Player::start(&sandbox, "--name Ada --level adaptive").win_and_leave();
    assert!(sandbox.score_lines()[2] < soon);
    sandbox.run("--name Ada --level adaptive", "quit\n").says(&["rung 3 of"]);
}

#[test]
fn an_adaptive_rank_says_what_it_goes_by() {
    let rows = "2026-01-01T00:00:00Z,Ada,adaptive,won,1,9,9,1,1000,10,no\n2026-01-02T00:00:00Z,Ada,adaptive,lost,6,0,9,1,10,6,no";
    let sandbox = Sandbox::with_scores(format!("{HEADER}\n{rows}\n"));
    let said = Player::start(&sandbox, "--name Ada --level adaptive").win_and_leave();
    assert!(said.contains("ranks by the widest range won: yours goes up to 1,000"), "{said}");
}

#[test]
fn spaces_and_apostrophes_make_no_second_player() {
    let names = ["D'Arc Jo", "d’arc\u{a0}jo", "D'Arc  J\u{200b}o\u{fe0f}", "007", "7", "\u{3164}"];
    let rows = String::from_iter(names.map(|name| format!("{name},easy,won,9\n")));
    let sandbox = Sandbox::with_scores(format!("name,level,result,score\n{rows}"));
    let boards = sandbox.run("scores --json", "").json();
    let entries = boards["boards"][0]["entries"].as_array().unwrap().iter();
    assert_eq!(Vec::from_iter(entries.map(|entry| entry["games"].clone())), [3, 1, 1, 1]);
    for blank in ["\u{3164}", "\u{2800}", "\u{fe0f}\u{301}"] {
        sandbox.run(&format!("--name {blank}"), "").exits(2).warns(&["invisible"]);
    }
}

#[test]
fn a_cell_of_several_lines_costs_no_row_and_a_stray_quote_only_its_own() {
    let sandbox = Sandbox::with_scores(
        "\"My\nnotes\",name,level,result,score,more\r\n\"one\n\ntwo\",Ada,easy,won,9,\r\n,\"Stray,easy,won,8,\r\n\
         ,Bo,easy,won,7,\"a, b\r\nc\"\r\n,\"Stray,easy,won,6,\r\n,Cy,easy,won,5,\r\n",
    );
    sandbox.run("--name Di --level easy --seed 20", "93\n").says(&["Saved"]);
    let outcome = sandbox.run("scores", "");
    outcome.says(&["Ada", "Bo", "Cy"]).warns(&["line 6 was skipped", "line 9 was skipped"]);
    assert_eq!(outcome.stderr.lines().count(), 2);
}

#[test]
fn a_second_browser_is_no_way_out_of_a_game() {
    let sandbox = on_the_top_rung();
    let server = serve(&sandbox);
    let browser = || Browser { headers: "Accept: text/html\r\n".into(), ..server.browser() };
    let (mut first, setup) = (browser(), "name=Ada&level=adaptive&confirm=Ada");
    let page = first.post("/start", setup);
    let page = guess(&mut first, &page, "1");
    let mut second = browser();
    shows(&second.post("/start", setup), 200, &["rung 10 of", "open already", "Guess 2 of"]);
    shows(&guess(&mut first, &page, "2"), 200, &["Guess 3 of"]);
    shows(&second.get("/play"), 200, &["Guess 3 of"]);
    assert_eq!(sandbox.score_lines().len(), 2);
}

#[test]
fn a_game_from_an_older_rung_moves_the_player_from_where_they_stand() {
    for (ending, words, rung) in [(None, "stay on rung 5", 5), (Some("quit"), "", 4)] {
        let sandbox = Sandbox::new();
        Player::start(&sandbox, "--name Ada --level adaptive").win_and_leave();
        let mut old = Player::start(&sandbox, "--name Ada --level adaptive");
        old.hears("rung 2 ");
        let server = serve(&sandbox);
        (0..3).for_each(|_| _ = win(&mut server.browser(), "name=Ada&confirm=Ada&level=adaptive"));
        if let Some(quit) = ending {
            // One guess in 25 wins at once, which is then the other case.
            old.types(format_args!("1\n{quit}"));
        } else {
            assert!(old.win().contains(words));
        }
        old.end();
        // The row is the game's own, in its own time, wherever its player stands.
        let rows = sandbox.score_lines();
        assert!(rows[5].contains(",1,25,6,no") && rows[5][..20] >= rows[4][..20], "{rows:?}");
        assert!(rows[5][..20] <= *format!("{:.0}", jiff::Timestamp::now()));
        let rung = if sandbox.score_lines()[5].contains(",won,") { 5 } else { rung };
        sandbox.run("--name Ada --level adaptive", "quit\n").says(&[&format!("rung {rung} of")]);
    }
}

#[test]
fn play_again_says_that_the_rung_cannot_be_read_only_while_that_is_so() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut browser = server.browser();
    let (page, rows) = (win(&mut browser, "name=Ada&level=adaptive"), sandbox.scores());
    sandbox.write("scores.csv", "a,b\n");
    let refusal = browser.post("/again", &page.step());
    assert!(refusal.body.contains("rung cannot be read") && !refusal.body.contains("Saved"));
    sandbox.write("scores.csv", rows);
    assert!(!browser.get("/play").body.contains("cannot be read"));
}
