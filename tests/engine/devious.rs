//! The host that picks no secret.

use std::num::NonZeroU32;

use guess::engine::{Attempts, Game, Level, Parity, Position, Range, Secrets, Seed, Status};

use crate::game::true_feedback;

#[test]
fn halving_wins_exactly_when_it_is_sure_to() {
    let mut secrets = Secrets::new(&Seed::from(1));
    for (max, hint) in (2..200).flat_map(|max| [(max, 0), (max, 2)]) {
        let rules = Level::Devious.rules().with_range(Range::new(1, max).unwrap());
        let rules = rules.with_hint_after(NonZeroU32::new(hint));
        let needed = Position::opening(rules).attempts_to_be_sure();
        for (attempts, status) in [(needed, Status::Won), (needed - 1, Status::Lost)] {
            let rules = rules.with_attempts(Attempts::new(attempts).unwrap());
            let mut game = Game::new(rules, &mut secrets);
            while game.guess(game.candidates().middle()).is_ok() {}
            assert_eq!((game.status(), game.attempts_used()), (status, attempts));
        }
    }
}

#[test]
fn it_keeps_the_largest_group_and_reveals_a_secret_that_fits() {
    let mut dice = Secrets::new(&Seed::from(2));
    for round in 0..600 {
        let rules = Level::Devious.rules().with_closeness(round % 2 == 0);
        let rules = rules.with_hint_after(NonZeroU32::new(round % 3));
        let mut game = Game::new(rules, &mut dice);
        while game.status() == Status::Playing {
            let Ok(turn) = game.guess(dice.draw(Range::USUAL)) else {
                continue;
            };
            let answers: Vec<_> = (1..=100)
                .filter(|&n| turn.before.contains(n))
                .map(|n| true_feedback(rules, turn.guess, n))
                .collect();
            let group = |said| answers.iter().filter(|&&answer| answer == said).count();
            assert!(answers.iter().all(|&other| group(other) <= group(turn.feedback)));
            assert_eq!(game.status() == Status::Won, answers.len() == 1);
        }
        let secret = game.secret().unwrap();
        for turn in game.turns() {
            assert_eq!(turn.feedback, true_feedback(rules, turn.guess, secret));
            assert!(turn.hint.is_none_or(|hint| (hint == Parity::Even) == (secret % 2 == 0)));
        }
    }
}

#[test]
fn it_takes_no_secret_from_a_seeded_run() {
    let mut secrets = Secrets::new(&Seed::from(20));
    let _ = Game::new(Level::Devious.rules(), &mut secrets);
    assert_eq!(secrets.draw(Range::USUAL), 93);
}
