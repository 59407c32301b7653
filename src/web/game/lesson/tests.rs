//! Simulated classes, in the rounds that `docs/serving.md` gives.

use super::{Figures, Lesson};
use crate::engine::review::Aim;
use crate::engine::{Attempts, Candidates, Level, Range, Secrets, Seed};
use crate::play::{Changes, Choice, Dealer, Run};

const ROUNDS: [(i64, u32); 4] = [(100, 10), (100, 7), (1000, 10), (1_000_000, 20)];

/// A halver, a rough halver, a random guesser, and one who counts in tenths of the range.
fn guess(kind: usize, left: Candidates, max: i64, dice: &mut Secrets) -> i64 {
    let (lowest, highest) = (left.lowest(), left.highest());
    let mut between = |from, to| Range::new(from, to).map_or(from, |range| dice.draw(range));
    let (middle, play) = ((lowest + highest) / 2, (highest - lowest) / 8);
    match kind {
        0 => middle,
        1 => between(middle - play, middle + play),
        2 => between(lowest, highest),
        _ => Some(lowest - 1 + max / 10).filter(|&next| next < highest).unwrap_or(lowest),
    }
}

fn played(class: i64, (max, attempts): (i64, u32)) -> Lesson {
    let attempts = Attempts::new(attempts).ok();
    let changes =
        Changes { max: Some(max), attempts, hint_after: Some(None), ..Changes::default() };
    let (choice, mut lesson) = (Choice::new(Level::Custom, changes).unwrap(), Lesson::default());
    let mut dice = Secrets::new(&Seed::from(class));
    lesson.start(choice);
    for pupil in 0..40 {
        let dealer = Dealer::new(Some(&Seed::from(1000 + 40 * class + pupil as i64)));
        let mut run = Run::start(format!("P{pupil}").parse().unwrap(), choice, dealer).unwrap();
        let ticket = lesson.join(&run.name);
        while run.game().secret().is_none() {
            run.play(&guess(pupil % 4, run.game().candidates(), max, &mut dice).to_string());
        }
        lesson.follow(ticket, &run, false);
    }
    lesson
}

#[test]
fn every_rounds_picture_shows_that_halving_wins() {
    for round in ROUNDS {
        let shows_it = |class: &i64| {
            let lesson = played(*class, round);
            let [halved, roughly, rest] = [Aim::Middle, Aim::NearTheMiddle, Aim::Elsewhere]
                .map(|aim| lesson.rounds()[0].figures(Some(aim)));
            assert!(halved.games >= 10 && halved.wins == halved.games, "{round:?}");
            let beats_the_rest =
                |it: Figures| it.mean < rest.mean && it.wins * rest.games > rest.wins * it.games;
            beats_the_rest(halved) && beats_the_rest(roughly)
        };
        let classes = (0..200).filter(shows_it).count();
        println!("{round:?}: {classes} of 200 classes");
        // Ten players may be unlucky.
        assert!(classes >= 190, "{round:?}: {classes}");
    }
}

#[test]
fn counting_in_tens_is_not_halving_whatever_its_skill() {
    let lessons = Vec::from_iter((0..20).map(|class| played(class, (100, 5))));
    let counters = lessons.iter().flat_map(|it| it.rounds()[0].entries.iter().skip(3).step_by(4));
    let skilled = Vec::from_iter(counters.filter(|it| it.skill >= 90));
    assert!(!skilled.is_empty() && skilled.iter().all(|it| it.aim == Aim::Elsewhere));
}
