//! The record of one game against a program: the evidence that checks weigh.

use super::lexicon::Reading;
use super::opening::Setup;
use super::words::Way;
use crate::engine::{Candidates, Closeness, Feedback, Range};

#[derive(Clone, Debug)]
pub struct Turn {
    pub guess: i64,
    pub reply: String,
    pub reading: Reading,
    /// Whether earlier feedback left room for this guess.
    pub was_possible: bool,
    /// Whether it left room for no other number at all.
    pub was_forced: bool,
}

impl Turn {
    /// Sure feedback and nothing else, so that no new round can hide in it.
    pub fn is_ordinary(&self) -> bool {
        self.reading.is_sure && self.reading.news.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won,
    Lost,
    Crashed,
    /// No number fits the feedback.
    Conflict,
    /// It ended, and its words do not tell how.
    Unclear,
    /// The checker stopped guessing.
    Abandoned,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub setup: Setup,
    pub turns: Vec<Turn>,
    pub end: End,
    /// The secret that the program gave at the end.
    pub revealed: Option<i64>,
    pub transcript: String,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            turns: Vec::new(),
            end: End::Abandoned,
            revealed: None,
            transcript: String::new(),
        }
    }

    /// The numbers that fit the feedback, inside the range or not; `None` if none do.
    pub fn candidates(&self) -> Option<Candidates> {
        narrow(&self.turns)
    }

    pub fn allows(&self, number: i64) -> bool {
        self.candidates().is_some_and(|left| left.contains(number))
    }

    pub fn secret(&self) -> Option<i64> {
        match self.end {
            End::Won => Some(self.turns.last()?.guess),
            _ => self.revealed,
        }
    }

    /// The turns after which the game went on.
    pub fn turns_before_the_end(&self) -> &[Turn] {
        let ended = !matches!(self.end, End::Abandoned | End::Conflict);
        &self.turns[..self.turns.len().saturating_sub(ended.into())]
    }

    /// Whether every guess drew ordinary feedback. Only such a game can prove a fault
    /// in the feedback or the win.
    pub fn is_clean(&self) -> bool {
        self.turns_before_the_end().iter().all(Turn::is_ordinary)
    }

    /// The secret, if feedback that pointed each way at least so many `times` led to it.
    pub fn led_to(&self, times: usize) -> Option<i64> {
        let said = |way| self.turns.iter().filter(|turn| turn.reading.way == Some(way)).count();
        self.secret()
            .filter(|&secret| self.allows(secret) && said(Way::Up).min(said(Way::Down)) >= times)
    }

    /// Whether it was won, and not on the last attempt of `limit`.
    pub fn is_early_win(&self, limit: Option<usize>) -> bool {
        self.end == End::Won && Some(self.survived() + 1) != limit
    }

    /// The guesses that drew a direction and let the game go on. Good programs
    /// refuse other guesses for free, so only these are known to cost an attempt.
    pub fn survived(&self) -> usize {
        self.turns_before_the_end().iter().filter(|turn| turn.reading.way.is_some()).count()
    }
}

/// The numbers that fit the feedback in `turns`.
pub fn narrow(turns: &[Turn]) -> Option<Candidates> {
    let all = Range::new(i64::MIN, i64::MAX).ok()?;
    turns.iter().try_fold(all.into(), |left: Candidates, turn| match turn.reading.way {
        Some(Way::Up) => left.after(turn.guess, Feedback::TooLow(Closeness::Untold), all),
        Some(Way::Down) => left.after(turn.guess, Feedback::TooHigh(Closeness::Untold), all),
        None => Some(left),
    })
}
