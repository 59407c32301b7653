//! One run, cut into sentences. That needs no vocabulary, so it is done only once.

use super::prompt::Prompt;
use super::sentence::{Cue, Id, Sentence, sentences};
use super::words::WORDS;
use crate::check::recording::{Basis, Input, Question, Run, State, Step};
use crate::text::pattern;

#[derive(Clone, Debug)]
pub struct Heard {
    pub run: Run,
    /// Its place in the recording.
    pub place: usize,
    /// For each step, its sentences and what it ends by asking.
    replies: Vec<(Vec<Sentence>, Question)>,
    pub crash: Option<Crash>,
}

/// The death of a program.
#[derive(Clone, Debug)]
pub struct Crash {
    /// The step that set it off, and the line of its output that names the error.
    pub step: usize,
    pub line: Option<usize>,
    /// In the language's own words.
    pub error: String,
    /// The words that show that something is not installed.
    pub missing: Option<String>,
}

/// An answer that the checker gave before a game.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    pub step: usize,
    pub question: Question,
    pub text: &'a str,
    pub basis: Basis,
}

impl Answer<'_> {
    pub fn number(self) -> Option<i64> {
        self.text.parse().ok()
    }

    pub(super) fn is_a_blind_number(self) -> bool {
        self.basis == Basis::Blind && self.number().is_some()
    }
}

impl Heard {
    pub fn new(place: usize, mut run: Run) -> Self {
        let (steps, state) = (std::mem::take(&mut run.steps), run.state.clone());
        let mut heard = Self { run, place, replies: Vec::new(), crash: None };
        steps.into_iter().for_each(|step| heard.push(step, State::Waiting));
        heard.end_in(state);
        heard
    }

    pub fn push(&mut self, step: Step, state: State) {
        let mut sentences = sentences(&step.output, self.replies.len());
        if let Input::Guess(guess) = step.input {
            sentences.iter_mut().for_each(|said| said.compare_with(guess));
        }
        let question = Prompt { output: &step.output, sentences: &sentences }.question();
        self.replies.push((sentences, question));
        self.run.steps.push(step);
        self.end_in(state);
    }

    fn end_in(&mut self, state: State) {
        self.run.state = state;
        let (start, crash) = match (&self.run.state, self.error_report()) {
            (State::Exited(1..) | State::Killed(_), Some((start, crash))) => (start, crash),
            (State::Killed(how), None) => {
                let (step, error) = (self.last(), how.clone());
                (usize::MAX, Crash { step, line: None, error, missing: None })
            }
            _ => return,
        };
        // A crash report quotes source code, which must not pass for the program's words.
        let (said, _) = &mut self.replies[crash.step];
        let output = &self.run.steps[crash.step].output;
        *said = sentences(output.get(..start).unwrap_or(output), crash.step);
        self.crash = Some(crash);
    }

    /// The report, and where it starts. It may be a step early, if the checker
    /// went by silence and took a dying program for a waiting one.
    fn error_report(&self) -> Option<(usize, Crash)> {
        if matches!(self.run.state, State::Waiting | State::Exited(0)) {
            return None;
        }
        let steps = self.run.steps.iter().enumerate().rev().take(2);
        let mut outputs = steps.map(|(at, step)| (at, &step.output));
        let (step, output) = outputs.find(|(_, output)| !output.trim().is_empty())?;
        let errors = &WORDS.lists.errors;
        let start = pattern(&errors.start).find(output)?.start();
        let report = output[start..].trim_end();
        let cause = pattern(&errors.cause).find(report).map(|found| found.start());
        let cause = cause.or(report.find('\n').map(|end| end + 1)).unwrap_or(0);
        let crash = Crash {
            step,
            line: Some(output[..start + cause].matches('\n').count()),
            error: report[cause..].lines().next()?.trim().chars().take(200).collect(),
            missing: pattern(&errors.missing).find(report).map(|found| found.as_str().to_owned()),
        };
        Some((start, crash))
    }

    /// The place of the last step.
    pub fn last(&self) -> usize {
        self.replies.len().saturating_sub(1)
    }

    /// Each guess, with its step.
    pub fn guesses(&self) -> impl Iterator<Item = (i64, usize)> {
        self.run.steps.iter().enumerate().filter_map(|(at, step)| match step.input {
            Input::Guess(guess) => Some((guess, at)),
            _ => None,
        })
    }

    pub fn answers(&self) -> impl Iterator<Item = Answer<'_>> {
        self.run.steps.iter().enumerate().filter_map(|(step, its)| {
            let Input::Answer(question, ref text, basis) = its.input else { return None };
            Some(Answer { step, question, text, basis })
        })
    }

    /// What has been answered before to the prompt that ends `step`.
    pub fn answers_to(&self, step: usize) -> impl Iterator<Item = Answer<'_>> {
        let earlier = self.answers().take_while(move |answer| answer.step <= step);
        earlier.filter(move |answer| self.prompt_id(answer.step - 1) == self.prompt_id(step))
    }

    pub fn said(&self, step: usize) -> &[Sentence] {
        &self.replies[step].0
    }

    /// All the sentences on the line of `sentence`.
    pub fn line_of(&self, sentence: &Sentence) -> impl Iterator<Item = &Sentence> {
        let line = sentence.line;
        self.said(sentence.step).iter().filter(move |said| said.line == line)
    }

    /// The last step of the questions in passing that follow `step`, or else `step`.
    pub fn after_asides(&self, step: usize) -> usize {
        let is_aside = |at: &usize| matches!(self.run.steps[*at].input, Input::Aside(_));
        (step + 1..=self.last()).take_while(is_aside).last().unwrap_or(step)
    }

    /// All that the guess at `step` drew.
    pub fn reply(&self, step: usize) -> Vec<&Sentence> {
        (step..=self.after_asides(step)).flat_map(|at| self.said(at)).collect()
    }

    pub fn prompt(&self, step: usize) -> Prompt<'_> {
        Prompt { output: &self.run.steps[step].output, sentences: self.said(step) }
    }

    /// What tells the prompt after `step` from other prompts.
    pub fn prompt_id(&self, step: usize) -> Option<Id> {
        self.prompt(step).sentence().map(|sentence| sentence.id)
    }

    /// The first step whose input is `wanted`.
    pub fn step_of(&self, wanted: impl Fn(&Input) -> bool) -> Option<usize> {
        self.run.steps.iter().position(|step| wanted(&step.input))
    }

    /// The steps at which bad input was typed.
    pub fn bad_steps(&self) -> Vec<usize> {
        let is_bad = |&step: &usize| matches!(self.run.steps[step].input, Input::Nonsense(_));
        (0..=self.last_alive()).filter(is_bad).collect()
    }

    /// The step after which it crashed, or else the last.
    pub fn last_alive(&self) -> usize {
        self.crash.as_ref().map_or(self.last(), |crash| crash.step)
    }

    /// Whether the prompt after `step` is the one that `step` answered.
    pub fn asks_again(&self, step: usize) -> bool {
        self.question(step).is_some() && self.prompt_id(step) == self.prompt_id(step - 1)
    }

    /// Whether the reply to `step` is a prompt that has come before, and nothing else.
    pub fn only_asks_again(&self, step: usize) -> bool {
        let (earlier, reply) = (&self.run.steps[..step], &self.run.steps[step].output);
        // The whole answer to another guess may be a refusal, and no mere prompt.
        let is_an_answer = |it: &&Step| matches!(it.input, Input::Guess(_)) && it.output == *reply;
        let mut others = earlier.iter().filter(|it| !is_an_answer(it));
        self.question(step).is_some() && others.any(|it| it.output.ends_with(reply))
    }

    /// What the program asked for after `step`, unless it was past asking.
    pub fn question(&self, step: usize) -> Option<Question> {
        let is_alive = self.crash.as_ref().is_none_or(|crash| step < crash.step);
        let has_waited = step < self.last() || self.run.state == State::Waiting;
        (is_alive && has_waited).then_some(self.replies[step].1)
    }

    /// Whether `words` were on the screen, white space aside.
    pub fn says(&self, words: &str, ignore_case: bool) -> bool {
        // A crash report quotes the source, which may hold them.
        let end = self.crash.as_ref().map_or(usize::MAX, |crash| crash.step);
        let shown = |step: &Step| step.input.line().unwrap_or_default() + &step.output;
        let all = String::from_iter(self.run.steps.iter().take(end).map(shown));
        squeezed(&all, ignore_case).contains(&squeezed(words, ignore_case))
    }

    /// Whether the player is to think of the number.
    pub fn does_the_guessing(&self) -> bool {
        self.replies.iter().flat_map(|(said, _)| said).any(|said| said.has(Cue::Reverse))
    }

    /// Whether the program ended of its own accord, without a crash.
    pub fn has_exited(&self) -> bool {
        matches!(self.run.state, State::Exited(_)) && self.crash.is_none()
    }

    /// Whether it crashed, or went into a loop that never reads.
    pub fn has_broken(&self) -> bool {
        self.crash.is_some() || matches!(self.run.state, State::Flooded | State::Spinning)
    }
}

pub fn squeezed(text: &str, ignore_case: bool) -> String {
    let text = String::from_iter(text.split_whitespace());
    if ignore_case { text.to_lowercase() } else { text }
}
