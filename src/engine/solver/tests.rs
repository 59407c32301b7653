//! The closed form against a search that tries every guess on real lists of numbers.

use std::collections::HashMap;
use std::num::NonZeroU32;

use crate::engine::{Attempts, Game, Level, Position, Range, Rules};

/// The least total and, on its own, the most secrets that can be won.
#[derive(Clone, Copy, Default)]
struct Best {
    total: u128,
    won: u128,
}

struct Search {
    limit: Option<u32>,
    hint_after: Option<u32>,
    seen: HashMap<(Vec<i64>, u32), Best>,
}

impl Search {
    fn best(&mut self, left: &[i64], used: u32) -> Best {
        if left.is_empty() || Some(used) == self.limit {
            let total = left.len() as u128 * u128::from(used + 1);
            return Best { total, won: 0 };
        }
        if let Some(&best) = self.seen.get(&(left.to_vec(), used)) {
            return best;
        }
        let all: Vec<Best> = left.iter().map(|&guess| self.with(guess, left, used)).collect();
        let best = Best {
            total: all.iter().map(|best| best.total).min().unwrap(),
            won: all.iter().map(|best| best.won).max().unwrap(),
        };
        self.seen.insert((left.to_vec(), used), best);
        best
    }

    fn with(&mut self, guess: i64, left: &[i64], used: u32) -> Best {
        let used = used + 1;
        let mut groups: HashMap<_, Vec<i64>> = HashMap::new();
        for &secret in left.iter().filter(|&&secret| secret != guess) {
            let hint = (self.hint_after == Some(used)).then_some(secret % 2);
            groups.entry((secret < guess, hint)).or_default().push(secret);
        }
        let found = Best { total: used.into(), won: 1 };
        groups.values().fold(found, |sum, group| {
            let best = self.best(group, used);
            Best { total: sum.total + best.total, won: sum.won + best.won }
        })
    }

    fn check(&mut self, game: &Game) {
        let (position, used) = (game.position(), game.attempts_used());
        let left: Vec<i64> = (1..=30).filter(|&n| game.candidates().contains(n)).collect();
        let best = self.best(&left, used);
        let spent = left.len() as u128 * u128::from(used);
        assert_eq!(position.total() + spent, best.total, "{game:?}");
        assert_eq!(position.winnable(), best.won, "{game:?}");
        for &guess in &left {
            let with = self.with(guess, &left, used);
            assert_eq!(position.total_with(guess) + spent, with.total, "{guess} in {game:?}");
            assert_eq!(position.best_guesses().contains(&guess), with.total == best.total);
            assert_eq!(position.stays_sure_with(guess), with.won == left.len() as u128);
        }
    }
}

#[test]
fn the_solver_agrees_with_brute_force_at_every_turn() {
    for limit in [Some(1), Some(2), Some(3), Some(4), Some(5), None] {
        for hint_after in [None, Some(1), Some(2), Some(3), Some(4), Some(5)] {
            let mut search = Search { limit, hint_after, seen: HashMap::new() };
            let attempts = limit.map_or(Attempts::UNLIMITED, Attempts::nearest);
            for max in 2..=if limit.is_some() { 24 } else { 16 } {
                let rules = Rules::new(Range::new(1, max).unwrap(), attempts)
                    .with_hint_after(hint_after.and_then(NonZeroU32::new));
                // Counting up is the longest game, so it meets the most positions.
                let mut game = Game::with_secret(rules, max).unwrap();
                while game.secret().is_none() {
                    search.check(&game);
                    game.guess(game.candidates().lowest()).unwrap();
                }
            }
        }
    }
}

#[test]
fn the_usual_range_has_the_known_odds() {
    let plain = |attempts| Rules::new(Range::USUAL, Attempts::nearest(attempts));
    for (rules, winnable, best, sure) in [
        (plain(5), 31, 16..=85, 7),
        (plain(6), 63, 32..=69, 7),
        (plain(7), 100, 37..=64, 7),
        (Level::Hard.rules(), 55, 28..=73, 6),
        (Level::Medium.rules(), 100, 41..=60, 6),
    ] {
        let position = Position::opening(rules);
        assert_eq!(position.winnable(), winnable);
        assert_eq!(position.best_guesses(), best);
        assert_eq!(position.attempts_to_be_sure(), sure);
    }
}

#[test]
fn all_of_i64_is_solved_exactly() {
    let range = Range::new(i64::MIN, i64::MAX).unwrap();
    let position = Position::opening(Rules::new(range, Attempts::nearest(64)));
    assert_eq!(position.winnable(), u64::MAX.into());
    assert_eq!(position.attempts_to_be_sure(), 65);
    assert_eq!(position.best_guesses(), -1..=0);
    // In Python: sum(d * 2**(d - 1) for d in range(1, 65)) + 65
    assert_eq!(position.total(), 1_162_144_876_643_701_751_874);
}
