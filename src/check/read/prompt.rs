//! What a program's last words ask for.

use super::offers::{self, Role, Spellings, distinct, entry, is, keys_for, yes_and_no};
use super::sentence::{Cue, Id, Sentence, says};
use crate::check::recording::{Basis, Question};

/// A range this small more likely numbers the entries of a menu.
pub const LARGEST_MENU: u128 = 4;

/// The sign of output that just ends its last line.
pub const NO_SIGN: Id = 0;

/// The questions that have names, with the cues that each needs. The first that fits counts.
const NAMED: [(&[Cue], Question); 7] = [
    (&[Cue::Level], Question::Level),
    (&[Cue::HowMany], Question::Attempts),
    (&[Cue::Seed], Question::Seed),
    (&[Cue::Min, Cue::Max], Question::Bounds),
    (&[Cue::Min], Question::Min),
    (&[Cue::Max], Question::Max),
    (&[Cue::Name], Question::Name),
];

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
    pub(super) fn line_has(self, cue: Cue) -> bool {
        self.last_lines(1).any(|sentence| sentence.has(cue))
    }

    /// Whether `cue` is in the question, which may stand above a line such as "Your choice:".
    pub(super) fn is_about(self, cue: Cue) -> bool {
        let is_bare = self.line_has(Cue::Choose) || !self.line().contains('?');
        self.last_lines(if is_bare { 4 } else { 1 }).any(|sentence| sentence.has(cue))
    }

    pub fn asks_to_replay(self) -> bool {
        self.is_about(Cue::Again)
    }

    pub fn invites_to_play(self) -> bool {
        self.is_about(Cue::Play) || self.line_has(Cue::Ready) && !self.offers_an_extra()
    }

    /// Whether it offers something that the game can do without, such as the rules.
    pub fn offers_an_extra(self) -> bool {
        self.line_has(Cue::Refusable)
    }

    /// The plainer a sign of what is wanted, the more it counts.
    pub(super) fn question(self) -> Question {
        if self.lists_levels(1) && !self.wants_a_guess() {
            Question::Level
        } else if yes_and_no(self.line()).is_some() {
            Question::YesOrNo
        } else {
            self.named_question().or_else(|| self.implied_question()).unwrap_or(Question::Unknown)
        }
    }

    /// What its last sentence asks for by name.
    fn named_question(self) -> Option<Question> {
        let asks = |cue: &Cue| self.sentence().is_some_and(|sentence| sentence.has(*cue));
        match NAMED.iter().find(|(cues, _)| cues.iter().all(asks)) {
            Some(&(_, question)) => Some(question),
            None if self.wants_a_guess() => Some(Question::Guess),
            None if !asks(&Cue::Pause) => None,
            // "Press Enter, or q to quit" is a choice.
            None if matches!(self.way_out(), Some((_, Some(_)))) => Some(Question::YesOrNo),
            // "Press Enter to continue" offers no game.
            None if self.line_has(Cue::Retry) && self.way_out().is_none() => Some(Question::Pause),
            None => (!self.line_has(Cue::Again)).then_some(Question::Pause),
        }
    }

    /// What the lines around that sentence suggest.
    fn implied_question(self) -> Option<Question> {
        let mut ranges = self.last_lines(1).flat_map(Sentence::ranges);
        let offers_a_game = self.line_has(Cue::Again) && !self.line_has(Cue::Retry);
        let invites = self.line_has(Cue::Ready) || offers_a_game && self.line().contains('?');
        if self.lists_levels(12) {
            Some(Question::Level)
        } else if ranges.any(|range| range.size() > LARGEST_MENU) {
            Some(Question::Guess)
        } else if invites || keys_for(self.menu(), [Cue::Yes, Cue::No]).is_some() {
            Some(Question::YesOrNo)
        } else {
            self.is_a_menu().then_some(Question::Menu)
        }
    }

    /// "Are you ready to guess?" does not.
    fn wants_a_guess(self) -> bool {
        let invites = self.line().contains('?') && self.line_has(Cue::Ready);
        !invites && self.sentence().is_some_and(|sentence| sentence.has(Cue::Guess))
    }

    fn lists_levels(self, lines: usize) -> bool {
        [Cue::Easy, Cue::Hard].iter().all(|&cue| self.last_lines(lines).any(|said| said.has(cue)))
    }

    fn is_a_menu(self) -> bool {
        let invited = self.offers().into_iter().filter(|(_, basis)| *basis == Basis::Invited);
        let has_keys = keys_for(self.line(), [Cue::Play, Cue::Quit]).is_some();
        has_keys || self.is_numbered() || invited.count() > 1
    }

    /// What the prompt itself offers. Only marked keys count as invited.
    pub fn offers(self) -> Spellings {
        let mut parts = self.line().trim_end().rsplit(['.', '!']);
        let question = parts.find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
        let is_numbered = self.is_numbered();
        let words = offers::words(if is_numbered { self.menu() } else { question });
        distinct(words.iter().filter_map(|word| match word.role {
            Role::Prose => None,
            // The 1 of "Guess 1:" is marked like a menu's entry.
            Role::MarkedKey if is_numbered || word.text.parse::<u8>().is_err() => {
                Some((word.text.to_owned(), Basis::Invited))
            }
            _ => Some((word.text.to_owned(), Basis::Blind)),
        }))
    }

    /// A word for leaving in the prompt's line, and its key: "or q to quit".
    pub(super) fn way_out(self) -> Option<(&'a str, Option<&'a str>)> {
        entry(self.line(), is(Cue::Quit), is(Cue::Quit))
    }

    /// The line of an offer to play again, wherever it stands in the output.
    pub fn offer_to_replay(self) -> Option<usize> {
        let invites = |line: &str| says(line, Cue::Ready) && line.contains('?');
        let is_a_question = |line: &str| yes_and_no(line).is_some() || invites(line);
        self.output.lines().position(|line| says(line, Cue::Again) && is_a_question(line))
    }

    /// What stands in place of a prompt in words: a sign such as `>`, or nothing at all.
    pub fn sign(self) -> Option<Id> {
        let last = self.sentences.last().filter(|_| !self.line().contains('?'))?;
        match self.output.ends_with('\n') {
            true => Some(NO_SIGN),
            false => (!last.has_letters()).then_some(last.id),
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

    fn is_numbered(self) -> bool {
        let words = offers::words(self.menu());
        let keys = || words.iter().filter(|word| word.role == Role::MarkedKey);
        keys().skip_while(|key| key.text != "1").any(|key| key.text == "2")
    }
}
