//! What a program's last words ask for.

use super::offers::{self, Role, entry, is, keys_for, yes_and_no};
use super::sentence::{Id, Sentence, says};
use super::words::Cue;
use crate::check::recording::{Basis, Question};

/// A range this small more likely numbers the entries of a menu.
pub const LARGEST_MENU: u128 = 4;

/// The sign of output that just ends its last line.
pub const NO_SIGN: Id = 0;

/// The end of one step's output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prompt<'a> {
    pub output: &'a str,
    pub sentences: &'a [Sentence],
}

impl<'a> Prompt<'a> {
    /// The last sentence with words in it, since some programs end on a bare `>`.
    pub fn sentence(self) -> Option<&'a Sentence> {
        self.sentences.iter().rfind(|sentence| sentence.has_letters())
    }

    /// The last sentence, unless a sign does the prompting and the sentence is about something else.
    pub fn own_sentence(self) -> Option<&'a Sentence> {
        self.sentence().filter(|_| self.sign().is_none_or(|sign| sign == NO_SIGN))
    }

    /// Whether the line of the last sentence has `cue`.
    pub fn line_has(self, cue: Cue) -> bool {
        self.last_lines(1).any(|sentence| sentence.has(cue))
    }

    /// Whether `cue` is in the question, which may stand above a line such as "Your choice:".
    pub fn is_about(self, cue: Cue) -> bool {
        let is_bare = self.line_has(Cue::Choose) || !self.line().contains('?');
        self.last_lines(if is_bare { 4 } else { 1 }).any(|sentence| sentence.has(cue))
    }

    pub fn question(self) -> Question {
        let asks = |cue| self.sentence().is_some_and(|sentence| sentence.has(cue));
        let is_open = self.line().contains('?');
        let names_a_range = self.last_lines(1).flat_map(Sentence::ranges);
        let wants_a_guess = asks(Cue::Guess) && !(is_open && self.line_has(Cue::Ready));
        let is_invited = |offer: &&(String, Basis)| offer.1 == Basis::Invited;
        let has_levels = |lines| {
            [Cue::Easy, Cue::Hard].iter().all(|&cue| self.last_lines(lines).any(|s| s.has(cue)))
        };
        match () {
            () if has_levels(1) && !wants_a_guess => Question::Level,
            () if yes_and_no(self.line()).is_some() => Question::YesOrNo,
            () if asks(Cue::Level) => Question::Level,
            () if asks(Cue::HowMany) => Question::Attempts,
            () if asks(Cue::Seed) => Question::Seed,
            () if asks(Cue::Min) && asks(Cue::Max) => Question::Bounds,
            () if asks(Cue::Min) => Question::Min,
            () if asks(Cue::Max) => Question::Max,
            () if asks(Cue::Name) => Question::Name,
            () if wants_a_guess => Question::Guess,
            () if asks(Cue::Pause) && self.way_out().is_some_and(|(_, key)| key.is_some()) => {
                Question::YesOrNo
            }
            () if asks(Cue::Pause) && !self.line_has(Cue::Again) => Question::Pause,
            () if has_levels(12) => Question::Level,
            () if names_a_range.into_iter().any(|range| range.size() > LARGEST_MENU) => {
                Question::Guess
            }
            () if self.line_has(Cue::Ready) => Question::YesOrNo,
            () if is_open && self.line_has(Cue::Again) && !self.line_has(Cue::Retry) => {
                Question::YesOrNo
            }
            () if keys_for(self.menu(), [Cue::Yes, Cue::No]).is_some() => Question::YesOrNo,
            () if keys_for(self.line(), [Cue::Play, Cue::Quit]).is_some() => Question::Menu,
            () if self.is_numbered() || self.offers().iter().filter(is_invited).count() > 1 => {
                Question::Menu
            }
            () => Question::Unknown,
        }
    }

    /// A word for leaving in the prompt's line, and its key: "or q to quit".
    pub(super) fn way_out(self) -> Option<(&'a str, Option<&'a str>)> {
        entry(self.line(), is(Cue::Quit), is(Cue::Quit))
    }

    /// The line of an offer to play again, wherever it stands in the output.
    pub fn offer_to_replay(self) -> Option<usize> {
        let is_offer = |line: &str| {
            says(line, Cue::Again)
                && (yes_and_no(line).is_some() || says(line, Cue::Ready) && line.contains('?'))
        };
        self.output.lines().position(is_offer)
    }

    /// What stands in place of a prompt in words: a sign such as `>`, or nothing at all.
    pub fn sign(self) -> Option<Id> {
        let last = self.sentences.last().filter(|_| !self.line().contains('?'))?;
        if self.output.ends_with('\n') {
            Some(NO_SIGN)
        } else {
            (!last.has_letters()).then_some(last.id)
        }
    }

    fn last_lines(self, count: usize) -> impl Iterator<Item = &'a Sentence> {
        let last = self.sentence().map_or(0, |sentence| sentence.line);
        self.sentences.iter().filter(move |sentence| sentence.line + count > last)
    }

    pub(super) fn line(self) -> &'a str {
        let line = self.sentence().and_then(|sentence| self.output.lines().nth(sentence.line));
        line.unwrap_or_default()
    }

    /// The last dozen lines, where a menu would be.
    pub(super) fn menu(self) -> &'a str {
        self.output.rmatch_indices('\n').nth(12).map_or(self.output, |(at, _)| &self.output[at..])
    }

    pub(super) fn is_numbered(self) -> bool {
        let words = offers::words(self.menu());
        let keys = || words.iter().filter(|word| word.role == Role::MarkedKey);
        keys().skip_while(|key| key.text != "1").any(|key| key.text == "2")
    }
}
