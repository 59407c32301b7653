//! One program's own wording, learned from games in which the truth is known.

mod endings;
mod play;

use self::endings::Endings;
use self::play::Play;
use super::game::Game;
use super::heard::Heard;
use super::turn::Turn;

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub(super) play: Play,
    pub(super) endings: Endings,
}

impl Vocabulary {
    /// What can be learned without knowing where games end.
    pub(super) fn new(runs: &[&Heard]) -> Self {
        Self { play: Play::new(runs), endings: Endings::default() }
    }

    /// What `games` show, when they have been read with this vocabulary.
    pub(super) fn learn(self, games: &[&Game]) -> Self {
        let play = self.play.learn(games);
        Self { endings: self.endings.learn(games, &play), play }
    }

    /// Whether `turn` has the usual words for a miss, and not those with which games begin anew.
    pub(super) fn is_an_ordinary_miss(&self, turn: &Turn) -> bool {
        (turn.is_sure() || self.play.sounds_like_a_miss(turn)) && !self.endings.may_restart(turn)
    }
}
