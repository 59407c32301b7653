//! One game as it is understood: the evidence that judges weigh.

use super::directions::Way;
use super::heard::Heard;
use super::opening::Opening;
use super::prompt::NO_SIGN;
use super::sentence::Sentence;
use super::words::Cue;
use crate::check::experiment::Experiment;
use crate::engine::{Candidates, Range};

#[derive(Clone, Debug)]
pub struct Turn<'a> {
    pub guess: i64,
    /// The step of the guess, and the last step of the questions in passing after it.
    pub step: usize,
    pub last_step: usize,
    pub said: Vec<&'a Sentence>,
    /// The sentences that are no part of ordinary feedback.
    pub news: Vec<&'a Sentence>,
    /// Where the reply points, and the sentence that says so.
    pub feedback: Option<(Way, &'a Sentence)>,
    /// Whether it was answered as a wrong guess, and the game went on.
    pub is_miss: bool,
    /// The numbers that earlier feedback left, inside the range or not.
    pub left: Candidates,
    /// The numbers left by those earlier turns that are beyond doubt: no new round can
    /// have begun since, and their words are the usual ones.
    pub surely_left: Candidates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won,
    Lost,
    /// It ended, and its words do not tell how.
    Unclear,
    /// No number fits the feedback.
    Conflict,
    /// The checker stopped guessing, or the program crashed or was cut off.
    Unfinished,
}

/// What a program does after a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Exits,
    /// It crashed, hung or was cut off.
    Dies,
    AsksForAGuess,
    /// It asks a yes or a no, or shows a menu.
    AsksToPlay,
    /// It asks one of the questions that come before a game.
    Reopens,
    /// It waits, and its prompt is not known.
    Waits,
}

#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub heard: &'a Heard,
    /// The place of its run in the recording.
    pub run: usize,
    /// Whether it follows another game in the same run.
    pub is_second: bool,
    pub opening: Opening<'a>,
    pub turns: Vec<Turn<'a>>,
    pub end: End,
    pub next: Next,
    /// The winning guess, or the number that a loss revealed.
    pub secret: Option<i64>,
}

impl Turn<'_> {
    pub fn way(&self) -> Option<Way> {
        self.feedback.map(|(way, _)| way)
    }

    pub fn is_possible(&self) -> bool {
        self.left.contains(self.guess)
    }

    /// Whether no other number can have been the secret.
    pub fn is_forced(&self) -> bool {
        self.surely_left.count() == 1 && self.surely_left.contains(self.guess)
    }

    /// Whether it has feedback in plain or usual words.
    pub fn is_sure(&self) -> bool {
        self.feedback.is_some_and(|(_, said)| self.news.iter().all(|news| news.id != said.id))
    }

    pub fn says(&self, cue: Cue) -> bool {
        self.news.iter().any(|sentence| sentence.has(cue))
    }

    /// Those of `candidates` that fit this turn's feedback, if any do.
    pub fn narrow(&self, candidates: Candidates) -> Option<Candidates> {
        let guess = i128::from(self.guess);
        match self.way() {
            Some(Way::Up) => candidates.between(guess + 1, i128::MAX),
            Some(Way::Down) => candidates.between(i128::MIN, guess - 1),
            None => Some(candidates),
        }
    }
}

impl<'a> Game<'a> {
    pub fn purpose(&self) -> Experiment {
        self.heard.run.purpose
    }

    pub fn is_over(&self) -> bool {
        matches!(self.end, End::Won | End::Lost | End::Unclear)
    }

    /// The last turn, if the game ended as `end`.
    pub fn ending(&self, end: End) -> Option<&Turn<'a>> {
        self.turns.last().filter(|_| self.end == end)
    }

    /// The numbers that fit the feedback, inside the range or not; `None` if none do.
    pub fn left(&self) -> Option<Candidates> {
        self.turns.last().map_or(Some(Range::ALL.into()), |turn| turn.narrow(turn.left))
    }

    /// What the secret can have been: itself if it is known, and else a part of the range.
    pub fn secrets(&self) -> Option<Candidates> {
        let Some(left) = self.left() else {
            // Feedback that leaves no number may still have led to the secret's door.
            let guess = i128::from(self.turns.last()?.guess);
            return Candidates::from(Range::ALL).between(guess - 1, guess + 1);
        };
        match (self.secret, self.opening.stated) {
            (Some(secret), _) => left.between(secret.into(), secret.into()),
            (None, Some(range)) => left.within(range.into()),
            (None, None) => Some(left),
        }
    }

    pub fn misses(&self) -> usize {
        self.turns.iter().filter(|turn| turn.is_miss).count()
    }

    /// Whether every guess is known to have cost an attempt. Good programs let
    /// others go free: those out of range, or ruled out already.
    pub fn is_countable(&self) -> bool {
        let counts = |turn: &Turn| {
            // With no direction and no range, a refusal cannot be told from a miss.
            turn.is_possible()
                && self.opening.stated.map_or(!turn.is_miss || turn.feedback.is_some(), |range| {
                    range.contains(turn.guess)
                })
        };
        self.turns.iter().all(counts)
            && self.misses() + usize::from(self.is_over()) == self.turns.len()
    }

    /// Whether `turn` was followed by the game's first prompt.
    pub fn asks_again(&self, turn: &Turn) -> bool {
        let [now, first] =
            [turn.last_step, self.opening.last_step()].map(|step| self.heard.prompt(step).sign());
        let has_the_sign = now.is_some_and(|sign| sign != NO_SIGN) && now == first;
        let prompt = self.heard.prompt(turn.last_step).sentence().zip(self.opening.prompt());
        self.heard.question(turn.last_step).is_some()
            && (has_the_sign || prompt.is_some_and(|(now, first)| now.ends_like(first)))
    }

    /// Whether the first prompt drew feedback, at once or when it came again.
    pub fn is_answered_at_once(&self) -> bool {
        let answered = self.turns.iter().position(|turn| turn.way().is_some());
        answered.is_some_and(|place| self.turns[..place].iter().all(|turn| self.asks_again(turn)))
    }

    pub fn has_said(&self, way: Way) -> bool {
        self.turns.iter().any(|turn| turn.way() == Some(way))
    }
}
