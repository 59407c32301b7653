//! The rungs of the adaptive level.

use super::range::Range;
use super::rules::{Attempts, Rules};

/// Each rung's highest number, and its attempts beyond what halving needs.
const RUNGS: [(i64, u32); 10] = [
    (10, 2),
    (25, 1),
    (50, 0),
    (100, 0),
    (250, 0),
    (1_000, 0),
    (4_000, 0),
    (30_000, 0),
    (250_000, 0),
    (1_000_000, 0),
];

/// A place on the ladder; the default is the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rung(usize);

impl Rung {
    pub const TOP: Self = Self(RUNGS.len() - 1);

    /// The highest rung that goes no further than `max`, or else the bottom.
    pub fn up_to(max: i64) -> Self {
        Self(RUNGS.iter().rposition(|&(top, _)| top <= max).unwrap_or(0))
    }

    /// One rung up for a win and one down for a loss, as far as the ladder goes.
    pub fn after(self, won: bool) -> Self {
        if won { Self(self.0 + 1).min(Self::TOP) } else { Self(self.0.saturating_sub(1)) }
    }

    pub fn numbered(number: usize) -> Option<Self> {
        (1..=RUNGS.len()).contains(&number).then(|| Self(number - 1))
    }

    /// Its number, from 1 at the bottom.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// There is no hint, which would amount to one more attempt to spare.
    pub fn rules(self) -> Rules {
        let (max, spare) = RUNGS[self.0];
        let range = Range::new(1, max).unwrap_or(Range::USUAL);
        Rules::new(range, Attempts::nearest(range.halvings() + spare))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Candidates, Game, Secrets, Seed, Status};

    /// The number of the rung that a bot stands on after each of 2,000 games.
    fn simulate(mut bot: impl FnMut(Candidates) -> i64) -> Vec<usize> {
        let (mut secrets, mut rung) = (Secrets::new(&Seed::from(1)), Rung::default());
        let play = |_| {
            let mut game = Game::new(rung.rules(), &mut secrets);
            while game.guess(bot(game.candidates())).is_ok() {}
            rung = rung.after(game.status() == Status::Won);
            rung.number()
        };
        (0..2000).map(play).collect()
    }

    #[test]
    fn a_halving_bot_climbs_straight_to_the_top_and_stays() {
        let rungs = simulate(Candidates::middle);
        assert_eq!(rungs[..9], [2, 3, 4, 5, 6, 7, 8, 9, 10]);
        assert!(rungs[9..].iter().all(|&rung| rung == 10));
        assert_eq!(Rung::TOP.rules().attempts().limit(), Some(20));
    }

    #[test]
    fn a_random_bot_settles_low() {
        let mut dice = Secrets::new(&Seed::from(2));
        let rungs = simulate(|left| {
            Range::new(left.lowest(), left.highest())
                .map_or(left.lowest(), |range| dice.draw(range))
        });
        let mean = rungs.iter().sum::<usize>() as f64 / 2000.0;
        let low = rungs.iter().filter(|&&rung| rung <= 5).count();
        println!("mean rung {mean:.1}; {low} of 2000 games in the lower half");
        assert!(mean < 5.0 && low > 1500);
    }
}
