//! Games against a model that keeps its candidates in a plain list.

use std::num::NonZeroU32;

use guess::engine::{
    Attempts, Closeness, Feedback, Game, Level, Parity, Range, Refusal, Rules, Secrets, Seed,
    Status,
};

/// The feedback rule, written straight from its description.
pub fn true_feedback(rules: Rules, guess: i64, secret: i64) -> Feedback {
    let size = rules.range().size() as f64;
    let distance = (guess - secret).abs() as f64;
    let closeness = if !rules.has_closeness() {
        Closeness::Untold
    } else if distance <= (size * 0.05).floor().max(1.0) {
        Closeness::Slightly
    } else if distance > size * 0.25 {
        Closeness::Much
    } else {
        Closeness::Plain
    };
    match guess - secret {
        0 => Feedback::Right,
        1.. => Feedback::TooHigh(closeness),
        _ => Feedback::TooLow(closeness),
    }
}

#[test]
fn feedback_and_candidates_match_a_list_of_numbers() {
    let mut dice = Secrets::new(&Seed::from(1));
    for (max, closeness) in (-2..45).flat_map(|max| [(max, false), (max, true)]) {
        let rules = Rules::new(Range::new(-3, max).unwrap(), Attempts::UNLIMITED)
            .with_closeness(closeness)
            .with_hint_after(NonZeroU32::new(2));
        for secret in -3..=max {
            let mut game = Game::with_secret(rules, secret).unwrap();
            let mut left: Vec<i64> = (-3..=max).collect();
            let mut used = 0;
            while game.status() == Status::Playing {
                let guess = dice.draw(Range::new(-4, max + 1).unwrap());
                let turn = game.guess(guess);
                assert_eq!(turn.is_ok(), left.contains(&guess));
                if let Ok(turn) = turn {
                    used += 1;
                    assert_eq!(turn.feedback, true_feedback(rules, guess, secret));
                    assert_eq!(turn.hint.is_some(), used == 2 && guess != secret);
                    left.retain(|&n| true_feedback(rules, guess, n) == turn.feedback);
                    left.retain(|&n| turn.hint.is_none() || (n - secret) % 2 == 0);
                }
                assert_eq!(game.attempts_used(), used);
                assert_eq!(game.candidates().count(), left.len() as u128);
                assert_eq!(game.candidates().middle(), left[(left.len() - 1) / 2]);
            }
        }
    }
}

#[test]
fn a_refusal_names_what_ruled_the_guess_out() {
    let mut game = Game::with_secret(Level::Easy.rules(), 61).unwrap();
    let first = game.guess(50).unwrap();
    assert_eq!(game.guess(101), Err(Refusal::OutOfRange));
    assert_eq!(game.guess(50), Err(Refusal::Repeated));
    assert_eq!(game.guess(49), Err(Refusal::RuledOutByFeedback(first)));
    assert_eq!(game.guess(55), Err(Refusal::RuledOutByCloseness(first)));
    assert_eq!(game.guess(76), Err(Refusal::RuledOutByCloseness(first)));
    game.guess(75).unwrap();
    game.guess(69).unwrap();
    assert_eq!(game.guess(60), Err(Refusal::RuledOutByHint(Parity::Odd)));
    assert_eq!(game.attempts_left(), Some(7));
}

#[test]
fn the_last_attempt_can_win_and_earns_no_hint() {
    let rules = Level::Medium.rules().with_attempts(Attempts::new(3).unwrap());
    for (last, status) in [(61, Status::Won), (62, Status::Lost)] {
        let mut game = Game::with_secret(rules, 61).unwrap();
        game.guess(1).unwrap();
        game.guess(2).unwrap();
        assert_eq!(game.secret(), None);
        assert_eq!(game.guess(last).unwrap().hint, None);
        assert_eq!((game.status(), game.secret()), (status, Some(61)));
        assert_eq!(game.guess(61), Err(Refusal::Over));
    }
}

#[test]
fn halving_finds_the_ends_of_i64() {
    let range = Range::new(i64::MIN, i64::MAX).unwrap();
    for level in [Level::Easy, Level::Medium] {
        for secret in [i64::MIN, i64::MIN + 1, -1, 0, i64::MAX - 1, i64::MAX] {
            let mut game = Game::with_secret(level.rules().with_range(range), secret).unwrap();
            assert_eq!(game.guess(i128::MAX), Err(Refusal::OutOfRange));
            while game.guess(game.candidates().middle()).is_ok() {}
            assert_eq!(game.status(), Status::Won);
        }
    }
}
