//! Games on their way into the score file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use crate::boards::VERSION_1;
#[cfg(unix)]
use crate::sandbox::Outcome;
use crate::sandbox::{Sandbox, eventually};

pub const HEADER: &str = "time,name,level,result,guesses,score,skill,min,max,attempts,practice";
/// In CPython, seed 20 draws 93 first.
const SEEDED: &str = "--name Ada --level medium --seed 20";

/// Plays unseeded games by halving, which is the only way to a ranked win.
pub struct Player {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Player {
    pub fn start(sandbox: &Sandbox, args: &str) -> Self {
        let mut child = sandbox.command(args).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self { child, output }
    }

    pub fn types(&mut self, line: impl std::fmt::Display) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Waits until the game has printed these `words`, which end in a space.
    pub fn hears(&mut self, words: &str) {
        let mut seen = Vec::new();
        while !seen.ends_with(words.as_bytes()) {
            assert!(self.output.read_until(b' ', &mut seen).unwrap() > 0);
        }
    }

    pub fn end(self) {
        self.child.wait_with_output().unwrap();
    }

    /// Plays one game, and returns all that was printed up to "Play again?".
    pub fn win(&mut self) -> String {
        let mut seen = String::new();
        while !seen.ends_with("Play again? ") {
            let mut word = Vec::new();
            assert!(self.output.read_until(b' ', &mut word).unwrap() > 0, "{seen}");
            seen += str::from_utf8(&word).unwrap();
            // Such as "53 to 93, odd, 21 left." and then the prompt.
            if let Some(before) = seen.strip_suffix(" left.\nGuess ") {
                let line = before.lines().last().unwrap();
                let numbers: Vec<i64> =
                    line.replace(',', "").split([' ', ';']).flat_map(str::parse).collect();
                let step = if line.contains("odd") || line.contains("even") { 2 } else { 1 };
                self.types(numbers[0] + (numbers[numbers.len() - 1] - 1) / 2 * step);
            }
        }
        seen
    }

    pub fn win_again(&mut self) -> String {
        self.types("yes");
        self.win()
    }

    /// Answers no, and returns the warnings.
    pub fn leave(mut self) -> String {
        self.types("no");
        String::from_utf8(self.child.wait_with_output().unwrap().stderr).unwrap()
    }

    pub fn win_and_leave(mut self) -> String {
        let seen = self.win();
        self.leave();
        seen
    }
}

pub fn set_read_only(sandbox: &Sandbox, read_only: bool) {
    let mut permissions = fs::metadata(sandbox.path("scores.csv")).unwrap().permissions();
    permissions.set_readonly(read_only);
    fs::set_permissions(sandbox.path("scores.csv"), permissions).unwrap();
}

#[test]
fn a_new_file_is_format_version_1() {
    let sandbox = Sandbox::new();
    sandbox.run("--name Ada --level medium --seed 40917", "50\n75\n61\n").says(&["as practice"]);
    let lines = sandbox.score_lines();
    assert_eq!(lines[0], format!("\u{feff}{HEADER}"));
    let (time, rest) = lines[1].split_at("2026-03-04T10:11:12Z".len());
    assert!(time.parse::<jiff::Timestamp>().is_ok());
    assert_eq!(rest, ",Ada,medium,won,3,140,100,1,100,7,yes");
}

#[test]
fn only_finished_main_games_are_saved() {
    let sandbox = Sandbox::new();
    sandbox.run(SEEDED, "50\nquit\n");
    sandbox.run(&format!("{SEEDED} --no-save"), "93\n");
    sandbox.run("classic --seed 20", "y\n93\n");
    sandbox.run("lab", "20 1 100 93");
    sandbox.run("reverse", "yes\n");
    sandbox.run(&format!("{SEEDED} --scores new/other.csv"), "93\n");
    assert!(!sandbox.path("scores.csv").exists() && sandbox.path("new/other.csv").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn the_usual_file_is_in_the_data_folder() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(SEEDED);
    command.env_clear().env("HOME", sandbox.path("home"));
    Outcome::of(&mut command, b"93\n").says(&["Saved"]);
    assert!(sandbox.path("home/.local/share/guess/scores.csv").exists());
}

#[test]
fn a_tip_makes_just_that_game_practice() {
    let sandbox = Sandbox::new();
    let mut player = Player::start(&sandbox, "--name Ada --level medium");
    player.types("tip");
    assert!(player.win().contains("Saved as practice"));
    assert!(player.win_again().contains("A new personal best! Rank 1 of 1 on medium."));
    player.leave();
}

#[test]
fn a_lesser_win_shows_the_rank_of_the_best() {
    let sandbox =
        Sandbox::with_scores("name,level,result,score\nEve,medium,won,200\nAda,medium,won,170\n");
    let seen = Player::start(&sandbox, "--name ada --level medium").win_and_leave();
    assert!(seen.contains("Rank 2 of 2 on medium, with your best score of 170."), "{seen}");
}

#[test]
fn names_round_trip_and_stay_text() {
    for (typed, cell, shown) in [
        ("Doe, \"Jo\u{308}\"", "\"Doe, \"\"Jö\"\"\"", "Doe, \"Jö\""),
        ("  =1+1 ", "'=1+1", "=1+1"),
        ("'@home", "''@home", "'@home"),
        ("'tis", "'tis", "'tis"),
        ("007", "\"\t007\"", "007"),
        ("1e5", "\"\t1e5\"", "1e5"),
        ("3/4", "\"\t3/4\"", "3/4"),
        ("May 5", "\"\tMay 5\"", "May 5"),
        ("true", "\"\ttrue\"", "true"),
        ("'007", "\"\t'007\"", "'007"),
        ("7", "7", "7"),
        ("E5", "E5", "E5"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run("--level medium --seed 20", format!("{typed}\n93\n"));
        assert!(sandbox.score_lines()[1].contains(&format!("Z,{cell},medium")));
        sandbox.run("--level medium --seed 20", "\n93\n").says(&[&format!("[{shown}]"), shown]);
    }
}

#[test]
fn sixty_four_games_ending_at_once_give_sixty_four_rows() {
    let sandbox = Sandbox::new();
    let start =
        |number| Player::start(&sandbox, &format!("--name P{number} --level medium --seed 20"));
    let mut players: Vec<Player> = (0..64).map(start).collect();
    players.iter_mut().for_each(|player| player.types("93\nno"));
    players.iter_mut().for_each(|player| assert!(player.child.wait().unwrap().success()));
    let lines = sandbox.score_lines();
    assert_eq!(lines.len(), 65);
    assert!(
        (0..64).all(|number| { lines.iter().any(|line| line.contains(&format!("Z,P{number},"))) })
    );
}

#[test]
fn a_file_cut_at_any_byte_takes_the_next_row() {
    let three_lines: usize = VERSION_1.split_inclusive('\n').take(3).map(str::len).sum();
    for length in 0..=three_lines {
        let cut = &VERSION_1.as_bytes()[..length];
        let sandbox = Sandbox::with_scores(cut);
        sandbox.run("--name Éva --level medium --seed 20", "93\n").says(&["Saved"]);
        assert!(sandbox.scores().starts_with(cut));
        sandbox.run("stats Éva", "").says(&["1 game"]);
    }
}

#[test]
fn a_failed_save_is_tried_again_at_the_next_save_and_on_leaving() {
    let sandbox = Sandbox::with_scores(format!("{HEADER}\n"));
    let mut player = Player::start(&sandbox, "--name Ada --level medium");
    set_read_only(&sandbox, true);
    let seen = player.win();
    assert!(seen.contains("Score ") && !seen.contains("Saved"));
    set_read_only(&sandbox, false);
    assert!(player.win_again().contains("Saved"));
    assert_eq!(sandbox.score_lines().len(), 3);
    set_read_only(&sandbox, true);
    player.win_again();
    set_read_only(&sandbox, false);
    assert!(player.leave().contains("read-only"));
    assert_eq!(sandbox.score_lines().len(), 4);
}

#[test]
fn a_failed_save_is_tried_again_while_the_player_does_nothing() {
    let sandbox = Sandbox::with_scores("");
    set_read_only(&sandbox, true);
    let mut player = Player::start(&sandbox, "--name Ada --level medium");
    player.win();
    set_read_only(&sandbox, false);
    eventually(|| sandbox.score_lines().len() == 2);
    assert!(player.leave().contains("saved now"));
    assert_eq!(sandbox.score_lines().len(), 2);
}

#[test]
#[cfg(unix)]
fn a_limit_on_file_size_is_a_failed_save_and_leaves_no_part_of_a_row() {
    let file = format!("{HEADER}\n{}", "\n".repeat(500 - HEADER.len()));
    let sandbox = Sandbox::with_scores(&file);
    let outcome = Outcome::of(&mut sandbox.limited("-f 1", SEEDED), b"93\n");
    outcome.exits(0).warns(&["Not saved yet", "too large", ",Ada,medium,won,1,"]);
    assert_eq!(sandbox.scores(), file.as_bytes());
}

#[test]
fn a_lock_that_is_never_let_go_does_not_stop_play() {
    let sandbox = Sandbox::with_scores("");
    let holder = File::open(sandbox.path("scores.csv")).unwrap();
    holder.lock().unwrap();
    let mut player = Player::start(&sandbox, "--name Ada --level medium");
    assert!(!player.win().contains("Saved"));
    drop(holder);
    assert!(player.leave().contains("locked"));
    assert_eq!(sandbox.score_lines().len(), 2);
}

#[test]
fn a_game_that_cannot_be_saved_at_all_is_printed() {
    let outcome = Sandbox::new().run(&format!("{SEEDED} --scores ."), "93\n");
    outcome.exits(0).warns(&["not a regular file", "not saved:\n", ",Ada,medium,won,1,"]);
}

#[test]
fn a_file_replaced_between_games_is_read_again() {
    let sandbox = Sandbox::with_scores(VERSION_1);
    let mut player = Player::start(&sandbox, "--name Eve --level medium");
    assert!(player.win().contains("of 3 on medium"));
    let longer = format!("name;level;result;score\n{}", "Max;medium;won;999\n".repeat(99));
    fs::write(sandbox.path("scores.csv"), longer).unwrap();
    assert!(player.win_again().contains("Rank 2 of 2 on medium"));
    player.leave();
    assert!(sandbox.score_lines()[100].starts_with("Eve;medium;won;"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_or_a_closed_terminal_saves_what_is_waiting() {
    use rustix::process::{Pid, Signal, kill_process};

    for (signal, code) in [(Signal::INT, 130), (Signal::HUP, 129), (Signal::TERM, 143)] {
        let sandbox = Sandbox::with_scores("");
        set_read_only(&sandbox, true);
        let mut player = Player::start(&sandbox, "--name Ada --level medium");
        player.win();
        set_read_only(&sandbox, false);
        let _open_input = player.child.stdin.take();
        kill_process(Pid::from_child(&player.child), signal).unwrap();
        assert_eq!(player.child.wait().unwrap().code(), Some(code));
        assert_eq!(sandbox.score_lines().len(), 2);
    }
}
