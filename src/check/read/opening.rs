//! What was settled before the first guess of a game: the range, a promise, a seed.

use std::ops::RangeInclusive;

use super::heard::{Answer, Heard};
use super::prompt::LARGEST_MENU;
use super::sentence::{Cue, Sentence};
use crate::check::recording::{Basis, Question};
use crate::engine::Range;

#[derive(Clone, Debug)]
pub struct Opening<'a> {
    heard: &'a Heard,
    /// The last of these steps ends with the first prompt for a guess.
    pub steps: RangeInclusive<usize>,
    /// The range, if it is beyond doubt. Only such a range can prove anything.
    pub stated: Option<Range>,
    /// The range to play in: the stated one, or else the likeliest.
    pub range: Range,
}

impl<'a> Opening<'a> {
    /// `given` is the range that the assignment sets, `earlier` is the run's first opening,
    /// and `enforced` is a range that the program names when it refuses a guess.
    pub fn new(
        heard: &'a Heard,
        steps: RangeInclusive<usize>,
        given: Option<Range>,
        earlier: Option<&Self>,
        enforced: Option<Range>,
    ) -> Self {
        let mut opening = Self { heard, steps, stated: None, range: Range::USUAL };
        let inherited = earlier.filter(|_| opening.answers().next().is_none());
        let named = given.or_else(|| opening.typed_range()).or_else(|| opening.said_range());
        opening.stated = inherited.map_or(named.or(enforced), |first| first.stated);
        let hinted = || opening.named().first().copied();
        let likeliest = opening.stated.or(earlier.map(|first| first.range)).or_else(hinted);
        opening.range = likeliest.unwrap_or(Range::USUAL);
        opening
    }

    /// Every range that is named and can be the secret's.
    pub(super) fn named(&self) -> Vec<Range> {
        self.ranges(self.sentences()).into_iter().map(|(_, range)| range).collect()
    }

    /// Whether it tells how to leave, which may be by a number outside the range.
    pub fn offers_a_way_out(&self) -> bool {
        self.sentences().any(|said| said.has(Cue::Quit))
    }

    pub fn answers(&self) -> impl Iterator<Item = Answer<'a>> + use<'a> {
        let steps = self.steps.clone();
        self.heard.answers().filter(move |answer| steps.contains(&answer.step))
    }

    pub fn sentences(&self) -> impl Iterator<Item = &'a Sentence> + use<'a> {
        let heard = self.heard;
        self.steps.clone().flat_map(|step| heard.said(step))
    }

    pub(super) fn has_said(&self, sentence: &Sentence) -> bool {
        self.sentences().any(|said| said.id == sentence.id)
    }

    /// What was said after the last answer.
    pub fn latest(&self) -> &'a [Sentence] {
        self.heard.said(self.last_step())
    }

    /// The same, without the prompt.
    pub(super) fn banner(&self) -> impl Iterator<Item = &'a Sentence> {
        self.latest().iter().filter(|said| !said.is_among(self.prompt().as_slice()))
    }

    /// The first prompt for a guess, if it has words.
    pub fn prompt(&self) -> Option<&'a Sentence> {
        self.heard.prompt(self.last_step()).own_sentence()
    }

    /// Whether `guess` is in the range, for all that the program has said.
    pub fn allows(&self, guess: i64) -> bool {
        self.stated.is_none_or(|range| range.contains(guess))
    }

    /// Whether `guess` is in the range and not one of its ends, which some programs wrongly refuse.
    pub fn is_well_inside(&self, guess: i64) -> bool {
        self.range.min() < guess && self.stated.is_none_or(|range| guess < range.max())
    }

    /// The step that ends with the first prompt for a guess.
    pub fn last_step(&self) -> usize {
        *self.steps.end()
    }

    /// What that prompt seems to ask for.
    pub fn question(&self) -> Option<Question> {
        self.heard.question(self.last_step())
    }

    /// The number that was last typed for `question`.
    pub fn typed(&self, question: Question) -> Option<i64> {
        self.answers().filter(|answer| answer.question == question).last()?.number()
    }

    /// The limit that is promised, if just one is: "You have 6 chances".
    pub fn promise(&self) -> Option<usize> {
        let promises = self.since(&[Question::Level, Question::Menu, Question::Attempts]);
        let promise = only(promises.flat_map(|sentence| sentence.numbers_of(Cue::Promise)))?;
        promise.try_into().ok().filter(|&limit| limit > 1)
    }

    fn typed_range(&self) -> Option<Range> {
        Range::new(self.typed(Question::Min)?, self.typed(Question::Max)?).ok()
    }

    fn said_range(&self) -> Option<Range> {
        let latest = only(self.ranges(self.latest()).into_iter().map(|(_, range)| range));
        let mut earlier = self.ranges(self.since(&[Question::Max, Question::Bounds]));
        // A menu names the ranges of levels that were not chosen too.
        let is_on = |level, sentence| self.heard.line_of(sentence).any(|said| said.has(level));
        let is_listed = |sentence| Cue::LEVELS.into_iter().any(|level| is_on(level, sentence));
        if earlier.iter().any(|(sentence, _)| is_listed(sentence)) {
            earlier.retain(|(sentence, _)| self.chose_easy() && is_on(Cue::Easy, sentence));
        }
        latest.or_else(|| only(earlier.into_iter().map(|(_, range)| range)))
    }

    fn chose_easy(&self) -> bool {
        let is_a_level = |it: Answer| (it.question, it.basis) == (Question::Level, Basis::Invited);
        self.heard.run.purpose.level() == 0 && self.answers().any(is_a_level)
    }

    /// Whether a choice was made after the range was last named, and so may have changed it.
    pub fn may_have_changed_the_range(&self) -> bool {
        let is_a_choice = |it: Answer| matches!(it.question, Question::Level | Question::Menu);
        let has_chosen = self.answers().any(|it| is_a_choice(it) || it.is_a_blind_number());
        has_chosen && self.ranges(self.latest()).is_empty()
    }

    /// The sentences since the last answer that may have changed the rules: one to any of
    /// `questions`, or a number typed at a question that the checker does not know.
    fn since(&self, questions: &[Question]) -> impl Iterator<Item = &'a Sentence> + use<'a> {
        let changes = |answer: &Answer| {
            let is_a_blind_number = answer.basis != Basis::Invited && answer.number().is_some();
            is_a_blind_number || questions.contains(&answer.question)
        };
        let from = self.answers().filter(changes).last().map_or(0, |answer| answer.step);
        self.sentences().filter(move |sentence| sentence.step >= from)
    }

    /// The ranges in `sentences` that can be the secret's.
    fn ranges(&self, said: impl IntoIterator<Item = &'a Sentence>) -> Vec<(&'a Sentence, Range)> {
        let all = said.into_iter().flat_map(|it| it.ranges().map(move |range| (it, range)));
        let may_be_its = |(sentence, range): &(&Sentence, Range)| {
            let is_prompt = sentence.is_among(self.prompt().as_slice());
            is_prompt || sentence.has(Cue::AboutTheSecret) || matches!(range.min(), 0 | 1)
        };
        all.filter(|(_, range)| range.size() > LARGEST_MENU).filter(may_be_its).collect()
    }
}

/// The one value that all of `values` share.
pub fn only<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
