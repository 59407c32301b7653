//! `guess mark` with a class of 1,000, and one resubmission in a class of 100.
#![expect(clippy::unwrap_used, reason = "any failure must stop the benchmark")]

#[expect(dead_code, reason = "the games are for other benchmarks")]
#[path = "../tests/cli/http.rs"]
mod http;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use http::{Server, between};

const GAME: &str = include_str!("../tests/data/class/guess.py");

fn main() {
    let folder = class(100);
    let mut updates = ["Bye", "Goodbye", "So long", "See you", "Cheerio"].map(|farewell| {
        let game = long_game().replace("Farewell", farewell);
        fs::write(folder.path().join("hw/50/guess.py"), game).unwrap();
        timed(|| check(folder.path(), "--update")).0
    });
    updates.sort();
    let [_, _, median, _, slowest] = updates;
    println!(
        "one resubmission in a class of 100: median {median:.1?}, slowest {slowest:.1?} (target: under 5 s)"
    );

    let folder = class(1000);
    let (took, server) = timed(|| Server::start(&mut guess(folder.path(), "mark results")));
    println!("a class of 1,000 opens in {took:.1?}");
    let mut browser = server.teacher();
    let mut times = ["the class page", "a student's page", "a save"].map(|what| (what, Vec::new()));
    for student in 0..1000 {
        let path = format!("/student/{student}");
        let (class, _) = timed(|| browser.get("/"));
        let (shown, page) = timed(|| browser.get(&path));
        let seen = between(&page.body, "name=\"seen\" value=\"", "\"").unwrap();
        let form = format!("seen={seen}&check-win=0.5&comment=Comment+{student}");
        let (saved, page) = timed(|| browser.send(&format!("POST {path}"), &form));
        assert_eq!(page.status, 303);
        times.iter_mut().zip([class, shown, saved]).for_each(|((_, all), one)| all.push(one));
        // No connection may last for ever.
        browser = server.teacher();
    }
    for (what, mut all) in times {
        all.sort();
        println!("{what}: median {:.1?}, p99 {:.1?} (target: 100 ms)", all[500], all[990]);
    }
}

/// A page's time grows with its source, so the game is padded to 155 lines.
fn long_game() -> String {
    let body = String::from_iter(GAME.lines().map(|line| format!("    {line}\n")));
    GAME.to_owned() + &format!("def unused():\n{body}").repeat(5)
}

/// Identical submissions are checked once, so a class of three programs is soon checked.
fn class(students: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let game = long_game();
    let games = [game.replace("guess < 1", "guess < 0"), game.replace(":\n", "\n"), game];
    for (student, game) in games.iter().cycle().take(students).enumerate() {
        let home = folder.path().join(format!("hw/{student}"));
        fs::create_dir_all(&home).and_then(|()| fs::write(home.join("guess.py"), game)).unwrap();
    }
    check(folder.path(), "--assignment classic");
    folder
}

fn check(folder: &Path, flags: &str) {
    let mut check = guess(folder, &format!("check {flags} hw --out results"));
    assert_eq!(check.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().code(), Some(1));
}

fn guess(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_guess"));
    command.args(args.split(' ')).current_dir(folder);
    command
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed(), result)
}
