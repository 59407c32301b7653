//! Skill, luck and score, over every secret.

use super::Review;
use crate::engine::{Attempts, Candidates, Game, Level, Range, Rules, Status};

fn played(rules: Rules, secret: i64, strategy: impl Fn(Candidates) -> i64) -> Game {
    let mut game = Game::with_secret(rules, secret).unwrap();
    while game.guess(strategy(game.candidates())).is_ok() {}
    game
}

#[test]
fn luck_averages_exactly_zero_for_any_fixed_strategy() {
    let strategies: [fn(Candidates) -> i64; 4] = [
        Candidates::middle,
        Candidates::lowest,
        |left| left.nth(left.count() / 3),
        |left| left.nth(left.highest().unsigned_abs() as u128 * 7919 % left.count()),
    ];
    // Every number of candidates up to 30 divides this, so the sum stays whole.
    let scale: u128 = 2_329_089_562_800;
    for attempts in [Attempts::nearest(2), Attempts::nearest(4), Attempts::UNLIMITED] {
        let rules = Level::Hard.rules().with_range(Range::new(1, 30).unwrap());
        let rules = rules.with_attempts(attempts);
        for strategy in strategies {
            let (mut costs, mut counts, mut shown) = (0, 0, 0.0);
            for secret in 1..=30 {
                let review = Review::of(&played(rules, secret, strategy));
                for step in &review.steps {
                    costs += step.excess * scale / step.turn.before.count();
                }
                counts += u128::from(review.luck.unwrap().count) * scale;
                shown += review.luck.unwrap().guesses();
            }
            assert_eq!(super::Position::opening(rules).total() * scale + costs, counts);
            assert!(shown.abs() < 1e-9, "{shown}");
        }
    }
}

#[test]
fn best_play_has_skill_100_even_in_a_loss() {
    for secret in 1..=100 {
        let game = played(Level::Hard.rules(), secret, Candidates::middle);
        let review = Review::of(&game);
        let score = match game.status() {
            Status::Won => 100 + 10 * (5 - game.attempts_used()),
            _ => 0,
        };
        assert_eq!((review.skill, review.score), (100, score));
    }
}

#[test]
fn a_lucky_opening_of_1_has_skill_0() {
    let review = Review::of(&played(Level::Medium.rules(), 1, Candidates::lowest));
    assert_eq!((review.skill, review.score), (0, 60));
}

#[test]
fn only_choices_that_matter_count_for_skill() {
    // On 1 to 5 the totals for opening with 1, 2 and 3 are 13, 11 and 11; the
    // three left above 2 have totals 6, 5 and 6; the last two are equal.
    let unlimited = |max| Rules::new(Range::new(1, max).unwrap(), Attempts::UNLIMITED);
    let review = Review::of(&played(unlimited(5), 5, |left| left.lowest().max(2)));
    assert_eq!((review.steps.len(), review.skill, review.score), (4, 50, 50));
    assert_eq!(Review::of(&played(unlimited(2), 2, Candidates::lowest)).skill, 100);
}
