//! The recordings of real programs in `tests/programs`, judged again.

use std::fs;
use std::path::PathBuf;

use expect_test::expect_file;

use crate::assignment::Assignment;
use crate::check::recording::{Recording, State};
use crate::check::replay;
use crate::check::report::{Item, Report, Verdict};
use crate::submission::{Piece, Source};

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

fn recording(program: &str) -> Recording {
    Recording::from_text(&fs::read_to_string(format!("{PROGRAMS}/{program}.jsonl")).unwrap())
        .unwrap()
}

fn judged(program: &str, recording: Recording) -> Report {
    replay(recording, &assignment(program))
}

fn assignment(program: &str) -> Assignment {
    Assignment::load(program.split('/').next().unwrap()).unwrap()
}

/// Its report, with the lines that the faults point at.
fn located(program: &str) -> Report {
    let from = PathBuf::from(format!("{PROGRAMS}/{program}"));
    let source = Source::read(&Piece { to: from.file_name().unwrap().into(), from }).unwrap();
    judged(program, recording(program)).with_code(vec![source], &assignment(program))
}

fn item(program: &str, check: &str) -> Item {
    judged(program, recording(program))
        .checks
        .into_iter()
        .find(|item| item.id.to_string() == check)
        .unwrap()
}

/// Each program, and what it deserves.
fn expected() -> Vec<(String, String)> {
    let table = fs::read_to_string(format!("{PROGRAMS}/expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split_once('\t').unwrap());
    rows.map(|(program, expected)| (program.to_owned(), expected.to_owned())).collect()
}

#[test]
fn each_program_gets_what_it_deserves() {
    for (program, expected) in expected() {
        let report = judged(&program, recording(&program));
        let verdict = |check: &str| {
            report.checks.iter().find(|item| item.id.to_string() == check).unwrap().verdict
        };
        let is_accused = |check| matches!(verdict(check), Verdict::Fail | Verdict::Warn);
        let holds = |claim| match (claim, str::split_at(claim, 1)) {
            ("correct", _) => report.verdict() == Verdict::Pass,
            ("blameless", _) => report.verdict() != Verdict::Fail,
            (_, ("!", check)) => !is_accused(check),
            (_, ("?", check)) => [verdict(check), report.verdict()] == [Verdict::Unknown; 2],
            _ => claim.split('|').any(is_accused),
        };
        assert!(expected.split(' ').all(holds), "expected {expected}: {report:#?}");
    }
}

/// `UPDATE_EXPECT=1 cargo test recordings` writes these files afresh.
#[test]
fn every_verdict_and_sentence_is_pinned() {
    for (program, _) in expected() {
        let line = |item: &Item| {
            let line = format!("{} {}: {}", item.verdict.name(), item.id, item.detail());
            let place = item.place.as_ref().map(|it| format!("\n  {} {}", it.role, it.name()));
            format!("{line} {}", item.remedy).trim_end().to_owned()
                + &place.unwrap_or_default()
                + "\n"
        };
        let report = String::from_iter(located(&program).checks.iter().map(line));
        expect_file![format!("{PROGRAMS}/{program}.expected")].assert_eq(&report);
    }
}

/// What a busy machine does to a run: it ends at some step, unheard.
#[test]
fn runs_that_are_cut_off_never_fail_a_correct_program() {
    for (program, _) in expected().into_iter().filter(|(_, expected)| expected == "correct") {
        for (every, length) in [(1, 1), (1, 2), (1, 3), (1, 5), (2, 2), (2, 4), (3, 7), (3, 9)] {
            let mut recording = recording(&program);
            for run in
                recording.runs.iter_mut().step_by(every).filter(|run| run.steps.len() >= length)
            {
                run.steps.truncate(length);
                let last = &mut run.steps[length - 1].output;
                last.truncate(last.floor_char_boundary(last.len() / 2));
                run.state = State::TimedOut;
            }
            let report = judged(&program, recording);
            assert_ne!(report.verdict(), Verdict::Fail, "{every}, {length}: {report:#?}");
        }
    }
}

/// With one guess in a game, every check would wait for a win of its own.
#[test]
fn a_program_that_has_failed_is_not_played_for_long() {
    let mut whole = recording("levels/if-for-while.py");
    assert!(whole.runs.len() < 250);
    let waits = |report: Report| report.checks.iter().any(|item| item.remedy.contains("--timeout"));
    assert!(!waits(judged("levels/", whole.clone())));
    whole.runs.truncate(100);
    assert!(waits(judged("levels/", whole)));
}

#[test]
fn one_run_alone_proves_nothing() {
    for (program, _) in expected() {
        let whole = recording(&program);
        for run in whole.runs.iter().take(12) {
            let alone = Recording { route: whole.route.clone(), runs: vec![run.clone()] };
            let report = judged(&program, alone);
            assert_ne!(report.verdict(), Verdict::Fail, "{report:#?}");
        }
    }
}

#[test]
fn advice_names_a_cause_only_if_the_evidence_does() {
    assert!(
        item("any/redrawn.py", "feedback").detail().contains("The secret changes between guesses")
    );
    assert!(!item("any/text-equals-number.py", "win").detail().contains(">="));
    assert!(
        item("classic/crash-on-loss.py", "runs")
            .detail()
            .contains("TypeError: can only concatenate")
    );
}

#[test]
fn a_pass_claims_only_what_was_seen() {
    assert!(item("classic/ok.py", "attempts").detail().contains("reveals the secret"));
    assert!(!item("levels/no-reveal.py", "attempts").detail().contains("reveal"));
    for extra in ["hint", "leaderboard"] {
        assert_eq!(item("levels/ok.py", extra).verdict, Verdict::Pass);
        assert_eq!(item("levels/no-extras.py", extra).verdict, Verdict::Unknown);
    }
}

#[test]
fn a_program_without_directions_gets_the_checks_that_need_none() {
    let verdict = |check| item("any/fixed-no-direction.py", check).verdict;
    let verdicts = ["win", "feedback", "secret-hidden", "out-of-range"].map(verdict);
    assert_eq!(verdicts, [Verdict::Pass, Verdict::Unknown, Verdict::Pass, Verdict::Warn]);
}
