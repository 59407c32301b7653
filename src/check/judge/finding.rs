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
    /// The run that is shown, and its telling places: each a line of a step's output or,
    /// without a line, what was typed at that step.
    pub run: Option<usize>,
    pub spots: Vec<(usize, Option<usize>)>,
    pub about: About,
}

/// The part of a program in which to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum About {
    #[default]
    Output,
    Draw,
    Saving,
    /// What is at fault is missing, so no line shows it.
    Nothing,
}

pub fn saw(seen: impl Into<String>, advice: &str) -> Sighting {
    Sighting { seen: seen.into(), advice: advice.to_owned(), ..Sighting::default() }
}

pub fn in_the_draw(seen: impl Into<String>, advice: &str) -> Sighting {
    Sighting { about: About::Draw, ..saw(seen, advice) }
}

pub fn lacking(seen: impl Into<String>, advice: &str) -> Sighting {
    Sighting { about: About::Nothing, ..saw(seen, advice) }
}

/// Something that whoever runs the checker can help it to understand.
pub fn doubt(seen: impl Into<String>, remedy: &str) -> Sighting {
    Sighting { remedy: remedy.to_owned(), ..saw(seen, "") }
}

pub fn unknown<T>(seen: impl Into<String>) -> Result<T, Trouble> {
    saw(seen, "").unknown()
}

/// The `parts` of one check together. A fault outweighs a need, and a need a doubt. All that is
/// absent is named at once.
pub fn all_of<T>(parts: impl IntoIterator<Item = Result<T, Trouble>>) -> Result<Vec<T>, Trouble> {
    let (mut good, mut worst) = (Vec::new(), None);
    for part in parts {
        worst = match (worst, part.map(|one| good.push(one)).err()) {
            (Some(Trouble::Absent(mut one)), Some(Trouble::Absent(other))) => {
                one.seen = format!("{} {}", one.seen, other.seen);
                Some(Trouble::Absent(one))
            }
            (Some(Trouble::Needs(some)), Some(Trouble::Needs(more))) => {
                Some(Trouble::Needs([some, more].concat()))
            }
            (old, new) => old.into_iter().chain(new).min_by_key(Trouble::rank),
        };
    }
    worst.map_or(Ok(good), Err)
}

impl Trouble {
    fn rank(&self) -> u8 {
        match self {
            Self::Fault(_) | Self::Absent(_) => 0,
            Self::Needs(_) => 1,
            Self::Unknown(_) => 2,
        }
    }
}

/// What a fault in another check's `stage` means for a check that depends on it.
pub fn needs(stage: Stage, fault: &str) -> Stage {
    match stage {
        Err(Trouble::Fault(_) | Trouble::Absent(_)) => {
            unknown(format!("{fault}, which must be mended first."))
        }
        other => other,
    }
}

impl Sighting {
    pub fn unknown<T>(self) -> Result<T, Trouble> {
        Err(Trouble::Unknown(self))
    }

    pub fn at(mut self, heard: &Heard, step: usize, line: Option<usize>) -> Self {
        self.spots.push((step, line));
        Self { run: Some(heard.place), ..self }
    }

    pub fn at_sentence(self, heard: &Heard, sentence: &Sentence) -> Self {
        self.at(heard, sentence.step, Some(sentence.line))
    }

    /// Marks the answer to a guess, or else the guess.
    pub fn at_turn(self, game: &Game, turn: &Turn) -> Self {
        match turn.gist() {
            Some(sentence) => self.at_sentence(game.heard, sentence),
            None => self.at(game.heard, turn.step, None),
        }
    }

    pub fn at_last_turn(self, game: &Game) -> Self {
        game.turns.last().into_iter().fold(self, |sighting, turn| sighting.at_turn(game, turn))
    }

    /// Marks how a run ended: its error, or else its last words.
    pub fn at_end(self, heard: &Heard) -> Self {
        let last_words = heard.said(heard.last()).last().map(|sentence| sentence.line);
        let line = heard.crash.as_ref().map_or(last_words, |crash| crash.line);
        self.at(heard, heard.last_alive(), line)
    }
}
