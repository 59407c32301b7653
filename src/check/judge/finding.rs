//! What a judge can conclude, before the assignment says how much it matters.

use crate::check::experiment::Experiment;
use crate::check::read::{Game, Heard, Sentence, Turn};

/// What was seen to work, or why the check did not pass.
pub type Finding = Result<String, Trouble>;

/// A part of a check, which lets the judge go on if all is well.
pub type Stage = Result<(), Trouble>;

#[derive(Clone, Debug)]
pub enum Trouble {
    /// Proven.
    Fault(Sighting),
    /// The program lacks a feature, which is a fault only where it is required.
    Absent(Sighting),
    /// The checker cannot tell, or the check does not apply.
    Unknown(Sighting),
    /// These would settle it.
    Needs(Vec<Experiment>),
}

/// Something that was seen, and what to do about it.
#[derive(Clone, Debug, Default)]
pub struct Sighting {
    pub seen: String,
    /// For the student: what to change. It names a cause only if the evidence singles one out.
    pub advice: String,
    /// For whoever runs the checker: what would help it to tell.
    pub remedy: String,
    /// The telling places in one run.
    pub marks: Vec<Mark>,
    /// All the runs that show it.
    pub runs: Vec<usize>,
}

/// A line of a step's output; without one, what was typed at that step.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub run: usize,
    pub step: usize,
    pub line: Option<usize>,
}

pub fn saw(seen: impl Into<String>) -> Sighting {
    Sighting { seen: seen.into(), ..Sighting::default() }
}

pub fn unknown(seen: impl Into<String>) -> Trouble {
    Trouble::Unknown(saw(seen))
}

/// An unknown that whoever runs the checker can do something about.
pub fn doubt(seen: impl Into<String>, remedy: &str) -> Trouble {
    Trouble::Unknown(saw(seen).remedy(remedy))
}

impl Trouble {
    /// What another check's trouble means for a check that depends on it.
    pub fn blocks(self, fault: &str) -> Self {
        match self {
            Self::Fault(_) => unknown(format!("{fault}, which must be mended first.")),
            other => other,
        }
    }
}

impl Sighting {
    pub fn advise(self, advice: impl Into<String>) -> Self {
        Self { advice: advice.into(), ..self }
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    pub fn at(mut self, run: usize, step: usize, line: Option<usize>) -> Self {
        self.marks.push(Mark { run, step, line });
        self.runs = vec![run];
        self
    }

    pub fn at_sentence(self, run: usize, sentence: &Sentence) -> Self {
        self.at(run, sentence.step, Some(sentence.line))
    }

    /// Marks the answer to a guess: its feedback, or else its news, or else the guess.
    pub fn at_turn(self, game: &Game, turn: &Turn) -> Self {
        match turn.feedback.map(|(_, sentence)| sentence).or(turn.news.first().copied()) {
            Some(sentence) => self.at_sentence(game.run, sentence),
            None => self.at(game.run, turn.step, None),
        }
    }

    pub fn at_last_turn(self, game: &Game) -> Self {
        game.turns.last().into_iter().fold(self, |sighting, turn| sighting.at_turn(game, turn))
    }

    /// Marks the first prompt for a guess.
    pub fn at_start(self, game: &Game) -> Self {
        self.at(game.run, game.opening.last_step(), game.opening.prompt().map(|said| said.line))
    }

    /// Marks how a run ended: its error, or else its last words.
    pub fn at_end(self, run: usize, heard: &Heard) -> Self {
        let last_words = || heard.said(heard.last()).last().map(|sentence| sentence.line);
        match &heard.crash {
            Some(crash) => self.at(run, crash.step, crash.line),
            None => self.at(run, heard.last(), last_words()),
        }
    }
}
