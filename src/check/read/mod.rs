//! From a recording to games. Nothing else in the checker knows any human language.
//!
//! What a reply means depends on the program's vocabulary, which is learned from the
//! games. So the runs are read several times over, each time knowing more.

mod directions;
mod ending;
mod game;
mod games;
mod heard;
mod offers;
mod opening;
mod prompt;
mod reveal;
mod sentence;
mod spellings;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
mod words;

pub use directions::Way;
pub use game::{End, Game, Next, Turn};
pub use games::{Reader, ends_at};
pub use heard::Heard;
pub use opening::{Answer, answers, only};
pub use prompt::Prompt;
pub use sentence::{Sentence, Slot};
pub use spellings::Spellings;
pub use vocabulary::Vocabulary;
pub use words::Cue;

use super::assignment::Assignment;
use super::recording::{Question, Route};
use crate::engine::{Candidates, Range};

/// The first pass learns the ordinary turns, the second the endings, and the third
/// the endings that only the others set apart.
const PASSES: usize = 3;

/// All that the runs on one route show.
pub struct Evidence<'a> {
    /// Every run, on any route.
    pub all: &'a [Heard],
    /// The runs on the route, with their places.
    pub runs: Vec<(usize, &'a Heard)>,
    pub games: Vec<Game<'a>>,
    pub vocabulary: Vocabulary,
}

impl<'a> Evidence<'a> {
    pub fn read(all: &'a [Heard], route: &Route, assignment: &Assignment) -> Self {
        let runs: Vec<_> =
            all.iter().enumerate().filter(|(_, heard)| heard.run.route == *route).collect();
        let vocabulary = Vocabulary::new(&runs);
        let mut evidence = Self { all, runs, games: Vec::new(), vocabulary };
        for pass in 0..=PASSES {
            let reader = Reader { assignment, vocabulary: &evidence.vocabulary };
            let games = evidence.runs.iter().flat_map(|&(run, heard)| reader.games(heard, run));
            evidence.games = games.collect();
            if pass < PASSES {
                let first_games: Vec<&Game> =
                    evidence.games.iter().filter(|game| !game.is_second).collect();
                evidence.vocabulary = evidence.vocabulary.learn(&first_games);
            }
        }
        reveal::fill_in_secrets(&mut evidence.games);
        evidence
    }

    /// The games that began a run, under the usual rules.
    pub fn first_games(&self) -> impl DoubleEndedIterator<Item = &Game<'a>> + Clone {
        self.games.iter().filter(|game| !game.is_second && game.purpose().plan().is_some())
    }

    pub fn turns(&self) -> impl Iterator<Item = &Turn<'a>> {
        self.first_games().flat_map(|game| &game.turns)
    }

    pub fn has_said(&self, way: Way) -> bool {
        self.turns().any(|turn| turn.way() == Some(way))
    }

    /// The range, if it is beyond doubt.
    pub fn stated(&self) -> Option<Range> {
        self.first_games().find_map(|game| game.opening.stated)
    }

    /// Each first game, with the game that followed it in its run.
    pub fn sequels(&self) -> impl Iterator<Item = (&Game<'a>, &Game<'a>)> {
        let pairs = self.games.iter().zip(self.games.iter().skip(1));
        pairs.filter(|(first, second)| !first.is_second && second.is_second)
    }

    /// The attempts that the program really allows, once a game has used them up.
    pub fn limit(&self) -> Option<usize> {
        let limit = self.vocabulary.survived + 1;
        let mut lost =
            self.first_games().filter(|game| matches!(game.end, End::Lost | End::Unclear));
        lost.any(|game| game.misses() + 1 == limit && game.turns.len() == limit).then_some(limit)
    }

    /// Where the secret has been in the last few games, if it seems not to change. One that
    /// is fixed, or comes from the clock, can then be found even with few attempts.
    pub fn hunch(&self) -> Option<Candidates> {
        let mut latest = self.first_games().rev().take(12).map_while(Game::secrets);
        let (mut shared, mut games) = (latest.next()?, 1);
        while let Some(both) = latest.next().and_then(|secrets| shared.within(secrets)) {
            (shared, games) = (both, games + 1);
        }
        (games >= 3).then_some(shared)
    }

    /// Whether the route is known to lead to a prompt for a guess.
    pub fn is_playable(&self) -> bool {
        let asks_for_a_guess = |game: &Game| match game.opening.question() {
            Some(Question::Unknown) => {
                let takes_more = game.turns.len() > 1 && game.next == Next::AsksForAGuess;
                takes_more && game.opening.latest().iter().any(|said| said.has(Cue::Guess))
            }
            question => question == Some(Question::Guess),
        };
        self.first_games().any(asks_for_a_guess) || self.has_feedback()
    }

    /// Whether the first prompt gives feedback. Two replies that differ need not be
    /// feedback, until each has also been drawn by other guesses than the probes'.
    pub fn has_feedback(&self) -> bool {
        let is_confirmed = |way| {
            self.first_games().filter(|game| !game.purpose().is_probe()).any(|game| {
                let low_probe = game.opening.range.min().saturating_add(1);
                let mut misses = game.turns.iter().filter(|turn| turn.is_miss && turn.is_sure());
                misses.any(|turn| turn.guess > low_probe && turn.way() == Some(way))
            })
        };
        let is_believed =
            !self.vocabulary.directions.is_learned() || Way::BOTH.into_iter().all(is_confirmed);
        is_believed && self.first_games().any(Game::is_answered_at_once)
    }
}
