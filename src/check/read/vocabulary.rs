//! One program's own wording, learned from games in which the truth is known.

mod endings;
mod play;

pub(super) use self::endings::Endings;
pub(super) use self::play::Play;
use super::game::Game;
use super::heard::Heard;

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
}
