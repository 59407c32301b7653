//! Styles crossed with faults. Every program follows from its seed, so a failure can be
//! run again alone: `FAKE=17,40 cargo test correct_programs -- --nocapture` prints their recordings.

use std::thread;

use super::fake::Fake;
use super::faults::{FAULTS, Fault, style_with};
use super::style::{Dice, Style};
use crate::assignment::Assignment;
use crate::check::recording::Recording;
use crate::check::report::{Item, Report, Verdict};
use crate::check::trial::{check, replay};

fn checked(style: Style, fault: Option<Fault>, seed: i64) -> Report {
    let assignment = Assignment::load(style.assignment).unwrap();
    let name = format!("FAKE={seed} {fault:?} under {}", style.assignment);
    let (report, recording) = check(&Fake::new(style, fault, seed), &assignment);
    let text = recording.to_text();
    if std::env::var_os("FAKE").is_some() {
        println!("{text}");
        report
            .checks
            .iter()
            .for_each(|item| println!("{:?} {:?}: {}", item.verdict, item.id, item.detail()));
    }
    assert_eq!(replay(Recording::from_text(&text).unwrap(), &assignment), report);
    Report { note: name, ..report }
}

/// What `test` gives for each seed below `count`, on two threads.
fn for_seeds<T: Send>(count: usize, test: impl Fn(i64) -> T + Sync) -> Vec<T> {
    if let Ok(seeds) = std::env::var("FAKE") {
        return seeds.split(',').map(|seed| test(seed.parse().unwrap())).collect();
    }
    let half = |first| (first..count as i64).step_by(2).map(&test).collect::<Vec<T>>();
    thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        half(0).into_iter().chain(odd.join().unwrap()).collect()
    })
}

fn describe(report: &Report) -> String {
    let line = |item: &Item| format!("\n  {:?} {:?}: {}", item.verdict, item.id, item.detail());
    let causes = report.by_cause(Item::needs_attention);
    format!("{}{}", report.note, causes.iter().map(|cause| line(cause[0])).collect::<String>())
}

fn is_accusation(item: &Item) -> bool {
    matches!(item.verdict, Verdict::Fail | Verdict::Warn)
}

/// Whether the correct program for `seed` has dice, and its report.
fn correct(seed: i64) -> (bool, Report) {
    let mut dice = Dice::new(seed);
    let assignment = dice.pick(&["any", "any", "any", "any", "any", "classic", "lab", "levels"]);
    let style = Style::new(assignment, &mut dice);
    (style.has_dice, checked(style, None, seed))
}

fn assert_correct_programs_pass(count: usize) {
    let reports = for_seeds(count, correct);
    // Without dice, there may be no time to see both ends of the range.
    let is_untimely = |(has_dice, report): &(bool, Report)| {
        let is_for_time = |item: &Item| item.seen.contains("no time to wait for both ends");
        let mut doubts = report.checks.iter().filter(|item| item.needs_attention()).peekable();
        !has_dice && doubts.peek().is_some() && doubts.all(is_for_time)
    };
    let (untimely, reports): (Vec<_>, Vec<_>) = reports.into_iter().partition(is_untimely);
    let reports = Vec::from_iter(reports.into_iter().map(|(_, report)| report));
    let list = |wanted: fn(&&Report) -> bool| {
        reports.iter().filter(wanted).map(describe).collect::<Vec<_>>()
    };
    let accused = list(|report| report.checks.iter().any(is_accusation));
    let doubted = list(|report| report.verdict() != Verdict::Pass);
    let launches = reports.iter().map(|report| report.launches).sum::<usize>() / reports.len();
    println!(
        "{}\n{} of {count} pass, in {launches} launches each; {} had no dice and no time",
        doubted.join("\n"),
        reports.len() - doubted.len(),
        untimely.len()
    );
    assert!(accused.is_empty(), "{}", accused.join("\n"));
    assert!(100 * doubted.len() <= count && 20 * untimely.len() <= count);
}

/// The fault for `seed`, whether it is found, whether another check is blamed, and the report.
fn faulty(seed: i64) -> (Fault, bool, bool, String) {
    let (fault, check, words, needs) = FAULTS[seed as usize % FAULTS.len()];
    let report = checked(style_with(needs, &mut Dice::new(seed)), Some(fault), seed);
    let is_its_check = |item: &Item| item.id == check || fault.may_go_to(item.id);
    let is_it =
        |item: &Item| is_its_check(item) && is_accusation(item) && item.detail().contains(words);
    let is_proven = |item: &Item| fault == Fault::Empty || !item.transcript.0.is_empty();
    let is_found = report.checks.iter().any(|item| is_it(item) && is_proven(item));
    let is_stray =
        |item: &Item| is_accusation(item) && !is_its_check(item) && !fault.also_breaks(item.id);
    (fault, is_found, report.checks.iter().any(is_stray), describe(&report))
}

fn assert_faults_are_found(each: usize) {
    let results = for_seeds(each * FAULTS.len(), faulty);
    let mut too_rare = Vec::new();
    for &(fault, ..) in FAULTS {
        let missed = results.iter().filter(|result| result.0 == fault && !result.1);
        missed.clone().for_each(|result| println!("missed {}", result.3));
        too_rare.extend((100 * missed.count() > each).then_some(fault));
    }
    let strays: Vec<&str> =
        results.iter().filter(|result| result.2).map(|result| result.3.as_str()).collect();
    println!("{} of {} found", results.iter().filter(|result| result.1).count(), results.len());
    assert!(strays.is_empty(), "another check was blamed:\n{}", strays.join("\n"));
    assert_eq!(too_rare, [], "found in less than 99%");
}

#[test]
fn correct_programs_pass() {
    assert_correct_programs_pass(600);
}

/// Its "Almost correct." followed the high probes by chance, and its title has "Lower" in it.
#[test]
fn small_talk_does_not_outweigh_a_direction() {
    let (_, report) = correct(3403);
    assert!(!report.checks.iter().any(is_accusation), "{}", describe(&report));
}

/// A win that is denied in unknown words, a redrawn secret that wins, a count that starts again,
/// a win that goes on, secrets far above the assumed range, one refusal twice, and a late title.
#[test]
fn rare_runs_blame_the_right_check() {
    for (_, is_found, is_stray, report) in [937, 1671, 2293, 3054, 3216, 4161, 4808].map(faulty) {
        assert!(is_found && !is_stray, "{report}");
    }
}

/// A level of 100 cannot be why the secret is always 8, and a loss needs no luck.
#[test]
fn a_fixed_secret_is_found_behind_a_level_and_in_few_launches() {
    let (fault, _, _, needs) = FAULTS[2136 % FAULTS.len()];
    let report = checked(style_with(needs, &mut Dice::new(2136)), Some(fault), 2136);
    assert_eq!((fault, report.verdict()), (Fault::Fixed, Verdict::Fail));
    assert!(report.launches < 200, "{}", report.launches);
}

#[test]
fn each_fault_is_found_under_its_own_check() {
    assert_faults_are_found(8);
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_correct_ones_pass() {
    assert_correct_programs_pass(5000);
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_faults_are_found() {
    assert_faults_are_found(100);
}
