//! `guess serve`, route by route.

use std::fs;
use std::io::{Read, Write};

use crate::boards::VERSION_1;
use crate::http::{Browser, Page, Server};
use crate::sandbox::{Sandbox, assert_in_order, eventually};
use crate::saving::Player;

pub fn serve(sandbox: &Sandbox) -> Server {
    Server::start(&mut sandbox.command("serve --port 0"))
}

#[track_caller]
pub fn shows(page: &Page, status: u16, phrases: &[&str]) {
    assert_eq!(page.status, status, "{}", page.body);
    assert_in_order(&page.body, phrases);
}

pub fn win(browser: &mut Browser, setup: &str) -> Page {
    let page = browser.post("/start", setup);
    halve(browser, page)
}

pub fn halve(browser: &mut Browser, mut page: Page) -> Page {
    while let Some(guess) = page.halving_guess() {
        page = browser.post("/guess", &guess);
    }
    page
}

#[test]
fn a_game_shown_as_saved_survives_a_kill() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    shows(
        &server.browser().get("/"),
        200,
        &["Easy", "55% at best", "Devious", "Adaptive", "Custom"],
    );
    let page = win(&mut server.browser(), "name=Ada&level=medium");
    drop(server);
    shows(
        &page,
        200,
        &["Congratulations, Ada!", "Skill", "100", "Luck", "Rank 1 of 1", "best guess"],
    );
    sandbox.run("scores", "").says(&["Medium", "Ada"]);
}

#[test]
fn a_form_sent_twice_or_from_an_old_tab_plays_nothing() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut browser = server.browser();
    let first = browser.post("/start", "name=Ada&level=devious");
    let mut page = browser.post("/guess", &first.halving_guess().unwrap());
    let old_tab = browser.post("/guess", &format!("{}&guess=75", first.step()));
    shows(&old_tab, 200, &["out of date", "Guess 2 of 7"]);
    while let Some(guess) = page.halving_guess() {
        page = browser.post("/guess", &guess);
        assert_eq!(browser.post("/guess", &guess).body, page.body);
        assert_eq!(browser.get("/play").body, page.body);
    }
    shows(&page, 200, &["in 7 attempts"]);
    let late = browser.post("/guess", &format!("{}&guess=1", page.step()));
    shows(&late, 200, &["<main>", "out of date", "Congratulations"]);
    let next = browser.post("/again", &page.step());
    browser.post("/guess", &next.halving_guess().unwrap());
    shows(&browser.post("/again", &page.step()), 200, &["out of date", "Guess 2 of 7"]);
    assert_eq!(sandbox.score_lines().len(), 2);
}

#[test]
fn slips_and_tips_cost_nothing_and_the_secret_stays_on_the_server() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut browser = server.browser();
    let setup = "name=Ada&level=custom&min=-9000000000&max=9000000000&attempts=1";
    let first = browser.post("/start", setup);
    shows(&first, 200, &["inputmode=\"text\""]);
    // Two games with different secrets look exactly alike.
    assert_eq!(serve(&sandbox).browser().post("/start", setup).body, first.body);
    for (typed, answer) in [
        ("%3Cb%3E", "&lt;b&gt;&quot; is not a number"),
        ("", "An empty answer"),
        ("tip", "Tip: guess 0"),
    ] {
        let page = browser.post("/guess", &format!("step=0&guess={typed}"));
        shows(&page, 200, &[answer, "Guess 1 of 1"]);
    }
    shows(&browser.post("/guess", "step=0&guess=0"), 200, &["The secret was"]);
    assert!(sandbox.score_lines()[1].ends_with(",-9000000000,9000000000,1,yes"));
}

#[test]
fn the_ladder_and_the_file_are_shared_with_the_terminal() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    Player::start(&sandbox, "--name Ada --level adaptive").win_and_leave();
    let mut browser = server.browser();
    let page = win(&mut browser, "name=ada&level=adaptive");
    shows(&page, 200, &["rung 2 of 10", "up to rung 3"]);
    shows(&browser.post("/again", &page.step()), 200, &["rung 3 of 10"]);
    shows(&browser.post("/start", "name=Eve&level=adaptive"), 200, &["rung 1 of 10"]);
    sandbox.run("--name Ada --level adaptive", "quit\n").says(&["rung 3 of 10"]);
}

#[test]
fn the_leaderboard_refreshes_escapes_names_and_follows_edits() {
    let sandbox = Sandbox::with_scores(VERSION_1.replace("Zoë", "<script>"));
    let server = serve(&sandbox);
    let mut browser = server.browser();
    let page = browser.get("/scores");
    shows(&page, 200, &["Medium", "Ada", "&lt;script&gt;"]);
    assert!(page.head.contains("refresh: 5"));
    assert!(page.head.contains("content-security-policy: default-src 'none'"));
    fs::write(sandbox.path("scores.csv"), VERSION_1).unwrap();
    let page = browser.get("/scores?paused=true");
    assert!(
        page.body.contains("Zoë")
            && !page.body.contains("script")
            && !page.head.contains("refresh")
    );
    shows(&browser.get("/scores?by=mean"), 200, &["Nobody has 5 ranked games"]);
}

#[test]
fn the_reverse_game_is_played_through_its_address() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut browser = server.browser();
    for (query, status, phrase) in [
        ("answers=l", 200, "is it 75?"),
        ("answers=lr", 200, "75, in 2 guesses"),
        ("max=3&answers=ll", 200, "the range ends at 3"),
        ("attempts=2&answers=lh&secret=80", 200, "does not fit what you said: 75 is too high"),
        ("attempts=2&answers=lh&secret=80", 200, "name=\"secret\""),
        ("attempts=2&answers=lh&secret=700", 200, "name=\"secret\""),
        ("min=200&answers=", 400, "must be below"),
        ("answers=%C3%A9", 400, "Please answer"),
    ] {
        shows(&browser.get(&format!("/reverse?{query}")), status, &[phrase]);
    }
    assert!(!browser.get("/reverse?max=3&answers=ll").body.contains("your number is higher"));
}

#[test]
fn a_tab_from_before_a_restart_plays_nothing() {
    let sandbox = Sandbox::new();
    let first = serve(&sandbox);
    let mut old = first.browser();
    let tab = old.post("/start", "name=Ada").halving_guess().unwrap();
    let port = first.address.rsplit(':').next().unwrap().to_owned();
    drop(first);
    let second = Server::start(&mut sandbox.command(&format!("serve --port {port}")));
    let mut browser = Browser { headers: old.headers, ..second.browser() };
    let expired = browser.post("/guess", &tab);
    shows(&expired, 410, &["out of date"]);
    assert!(!expired.body.contains("safe"));
    browser.post("/start", "name=Ada");
    shows(&browser.post("/guess", &tab), 200, &["out of date", "Guess 1 of 7"]);
}

#[test]
fn custom_rules_are_still_filled_in_after_a_game() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut browser = server.browser();
    browser.post(
        "/start",
        "name=Ada&level=custom&min=-50&max=50&attempts=9&hint_after=none&closeness=on",
    );
    let values =
        ["\"custom\" checked", "\"-50\"", "\"50\"", "\"9\"", "\"none\"", "\"closeness\" checked"];
    shows(&browser.get("/"), 200, &values);
}

#[test]
fn a_board_says_how_many_more_there_are() {
    let rows = String::from_iter((10..22).map(|n| format!("P{n},easy,won,{}\n", 200 - n)));
    let sandbox = Sandbox::with_scores(format!("name,level,result,score\n{rows}"));
    let server = serve(&sandbox);
    shows(&server.browser().get("/scores"), 200, &["P19", "all=true", "and 2 more"]);
    shows(&server.browser().get("/scores?all=true"), 200, &["P19", "P21"]);
    sandbox.run("scores", "").says(&["P19", "and 2 more"]);
}

#[test]
fn a_proxy_works_by_its_headers_or_its_public_address() {
    let sandbox = Sandbox::new();
    let public = Server::start(
        &mut sandbox.command("serve --port 0 --public-url HTTPS://Guess.example:443/"),
    );
    let private = serve(&sandbox);
    let origin = "Origin: https://guess.example\r\n";
    for (server, host, headers, status) in [
        (&private, "127.0.0.1", &*format!("{origin}Sec-Fetch-Site: same-origin\r\n"), 303),
        (&private, "127.0.0.1", origin, 403),
        (&public, "127.0.0.1", origin, 303),
        (&public, "guess.example", origin, 303),
        (&public, "other.example", "", 403),
        (&public, "127.0.0.1", "Origin: https://other.example\r\n", 403),
        (&public, "127.0.0.1", &format!("{origin}Sec-Fetch-Site: cross-site\r\n"), 403),
    ] {
        let mut browser =
            Browser { host: host.into(), headers: headers.into(), ..server.browser() };
        assert_eq!(
            browser.send("POST /start", "name=Ada&confirm=Ada").status,
            status,
            "{host} {headers}"
        );
    }
    shows(&public.browser().get("/class"), 200, &["https://Guess.example/"]);
    sandbox.run("serve --public-url https://a.example/guess", "").exits(2).warns(&["no path"]);
}

#[test]
fn what_goes_wrong_gets_a_friendly_page() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    for (line, form, status, phrase) in [
        ("GET /nowhere", "", 404, "No such page"),
        ("GET /guess", "", 405, "cannot be used"),
        ("GET /play", "", 410, "expired"),
        ("GET /scores?by=luck", "", 400, "made no sense"),
        ("POST /guess", "step=0&guess=5", 410, "expired"),
        ("POST /start", "name=+&level=easy", 400, "1 to 32 characters"),
        ("POST /start", "name=Ada&level=silly", 400, "is not a level"),
        (
            "POST /start",
            "name=Ada&level=custom&attempts=0",
            400,
            "\">Attempts must be from 1 to 1000",
        ),
        ("POST /start", &format!("name={}", "x".repeat(5000)), 413, "4 KiB"),
    ] {
        shows(&server.browser().send(line, form), status, &["<main>", phrase]);
    }
}

#[test]
fn other_sites_are_kept_out() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let own = format!("Origin: http://{}", server.address);
    for (header, status) in [
        (own.as_str(), 303),
        ("Origin: http://other.example", 403),
        ("Origin: null", 403),
        ("Sec-Fetch-Site: cross-site", 403),
    ] {
        let mut browser = server.browser();
        browser.headers = format!("{header}\r\n");
        let page = browser.send("POST /start", "name=Ada");
        assert_eq!(page.status, status, "{header}");
        assert_eq!(page.head.contains("; HttpOnly; SameSite=Lax"), status == 303);
    }
    for (host, status) in [("localhost:1", 200), ("[::1]", 200), ("localhost.other.example", 403)] {
        let mut browser = server.browser();
        browser.host = host.to_owned();
        assert_eq!(browser.get("/").status, status, "{host}");
    }
}

#[test]
fn slow_and_idle_connections_are_closed_without_holding_up_others() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let half_a_body = "POST /start HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nname";
    let slow = ["", "GET / HT", half_a_body].map(|sent| {
        let mut browser = server.browser();
        browser.stream.get_mut().write_all(sent.as_bytes()).unwrap();
        browser
    });
    assert_eq!(server.browser().get("/").status, 200);
    let answers = slow.map(|mut browser| {
        let mut answer = String::new();
        browser
            .stream
            .get_ref()
            .set_read_timeout(Some(std::time::Duration::from_secs(60)))
            .unwrap();
        browser.stream.read_to_string(&mut answer).unwrap();
        answer
    });
    assert!(answers[2].starts_with("HTTP/1.1 408"));
}

#[test]
fn a_port_in_use_or_a_wrong_file_is_a_clear_error() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let port = server.address.rsplit(':').next().unwrap();
    sandbox.run(&format!("serve --port {port}"), "").exits(1).warns(&[port, "already in use"]);
    Sandbox::with_scores("a,b\n").run("serve --port 0", "").exits(1).warns(&["not a score file"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_or_a_closed_terminal_finishes_pending_saves() {
    use rustix::process::{Pid, Signal, kill_process};

    use crate::saving::set_read_only;

    for (signal, code) in [(Signal::INT, 130), (Signal::HUP, 129)] {
        let sandbox = Sandbox::with_scores("");
        set_read_only(&sandbox, true);
        let mut server = serve(&sandbox);
        let page = win(&mut server.browser(), "name=Ada");
        shows(&page, 200, &["Score", "role=\"alert\">Not saved yet: the file is read-only"]);
        set_read_only(&sandbox, false);
        kill_process(Pid::from_child(&server.child), signal).unwrap();
        assert_eq!(server.child.wait().unwrap().code(), Some(code));
        assert_eq!(sandbox.score_lines().len(), 2);
    }
}

#[test]
fn a_save_is_tried_again_until_another_process_lets_go_of_the_file() {
    let sandbox = Sandbox::with_scores("");
    let server = serve(&sandbox);
    let holder = fs::File::open(sandbox.path("scores.csv")).unwrap();
    holder.lock().unwrap();
    let mut browser = server.browser();
    let page = win(&mut browser, "name=Ada&level=adaptive");
    shows(&page, 200, &["Not saved yet", "locked"]);
    assert!(page.head.contains("refresh"));
    let mut other = server.browser();
    let won = win(&mut other, "name=Bo&level=adaptive");
    shows(&other.post("/again", &won.step()), 200, &["rung 2 of"]);
    drop(holder);
    eventually(|| browser.get("/play").body.contains("Saved. A new personal best"));
    assert_eq!(sandbox.score_lines().len(), 3);
}

#[test]
#[cfg(unix)]
fn many_connections_under_a_low_limit_do_not_hold_up_a_save() {
    let sandbox = Sandbox::new();
    let server = Server::start(&mut sandbox.limited("-n 64", "serve --port 0"));
    let mut browser = server.browser();
    let page = browser.post("/start", "name=Ada");
    let _idle = Vec::from_iter((0..100).map(|_| server.browser()));
    shows(&halve(&mut browser, page), 200, &["Saved."]);
}

#[test]
fn a_hint_that_has_been_given_is_no_longer_announced() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox);
    let mut browser = server.browser();
    let mut page = browser.post("/start", "name=Ada&level=custom&max=9000000000&hint_after=2");
    for is_announced in [true, false] {
        page = browser.post("/guess", &page.halving_guess().unwrap());
        assert_eq!(page.body.contains("A hint comes"), is_announced);
    }
}
