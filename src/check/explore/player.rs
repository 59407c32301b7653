//! Plays one run as a person would, and records it.

use std::time::Duration;

use super::answers::Wishes;
use super::plan::Memory;
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Cue, Game, Heard, Next, Reader, ends_at};
use crate::check::recording::{Input, Question, Route, Run, State, Step};
use crate::check::run::{Session, Subject};

/// A program seeded from the clock draws the same secret within a second, which is no fault.
pub const CLOCK_TICK: Duration = Duration::from_millis(1020);

const MOST_ASIDES: usize = 4;

pub struct Player<'a> {
    pub subject: &'a dyn Subject,
    pub session: Box<dyn Session + 'a>,
    pub reader: Reader<'a>,
    pub wishes: Wishes<'a>,
    pub memory: Memory,
    pub heard: Heard,
    /// How many choices there were at each question of the opening, and at the guess prompt.
    pub forks: Vec<usize>,
}

pub fn blank_run(purpose: Experiment, route: &Route) -> Heard {
    let (route, state) = (route.clone(), State::Waiting);
    Heard::new(Run { purpose, route, time: [0; 2], state, files: Vec::new(), steps: Vec::new() })
}

impl Player<'_> {
    /// Gives the input, unless the program is past listening.
    pub fn send(&mut self, input: Input) {
        if self.heard.run.state != State::Waiting {
            return;
        }
        let now = || self.subject.now().as_millis() as u64;
        let began = if input == Input::Launch { now() } else { self.heard.run.time[0] };
        let reply = self.session.send(&input);
        self.heard.run.time = [began, now()];
        self.heard.push(Step { input, output: reply.output }, reply.state);
    }

    /// What the program is asking now.
    pub fn question(&self) -> Option<Question> {
        self.heard.question(self.heard.last())
    }

    pub fn next(&self) -> Next {
        let games = self.games();
        let first_prompt = games.first().map(|game| game.opening.last_step());
        self.reader.next(&self.heard, self.heard.last(), first_prompt)
    }

    pub fn games(&self) -> Vec<Game<'_>> {
        self.reader.games(&self.heard, 0)
    }

    /// Plays one game, and tells whether it is over.
    pub fn play(&mut self, plan: Plan) -> bool {
        if plan == Plan::SlowWin {
            self.subject.sleep(CLOCK_TICK);
        }
        let (number, prompt) = (self.games().len(), self.heard.last());
        self.memory.last_secret = self.games().last().and_then(|game| game.secret);
        while self.subject.has_time() {
            let mut games = self.games();
            if games.len() == number && self.heard.last() == prompt {
                games.push(self.reader.begin(&self.heard, 0, prompt, &games));
            }
            let Some(game) = games.get(number) else { break };
            let takes_a_guess = matches!(game.next, Next::AsksForAGuess | Next::Waits);
            let goes_on = takes_a_guess && !game.is_over() && ends_at(game) == self.heard.last();
            let Some(guess) = goes_on.then(|| self.memory.next_guess(plan, game)).flatten() else {
                return game.is_over();
            };
            self.send(Input::Guess(guess));
            self.pass_asides();
        }
        false
    }

    /// Gets past the questions that are not about playing again.
    pub fn pass_asides(&mut self) {
        for _ in 0..MOST_ASIDES {
            let prompt = self.heard.prompt(self.heard.last());
            let decide = |yes| prompt.decisions(yes).swap_remove(0).0;
            let is_guess_prompt =
                prompt.sentence().is_some_and(|said| self.reader.vocabulary.is_prompt(said));
            let answer = match self.question() {
                _ if is_guess_prompt => break,
                Some(Question::Name) => self.wishes.player.to_owned(),
                Some(Question::Pause) => String::new(),
                Some(Question::YesOrNo) if prompt.line_has(Cue::Refusable) => decide(false),
                Some(Question::YesOrNo)
                    if prompt.line_has(Cue::Scores)
                        || prompt.line_has(Cue::Confirm) && !prompt.line_has(Cue::Quit) =>
                {
                    decide(true)
                }
                Some(Question::YesOrNo) if self.offers_one_more_guess() => decide(true),
                _ => break,
            };
            self.send(Input::Aside(answer));
        }
    }

    /// Whether a "Try again? (y/n)" is part of ordinary feedback, and not an offer of a new game.
    fn offers_one_more_guess(&self) -> bool {
        let (said, vocabulary) = (self.heard.said(self.heard.last()), self.reader.vocabulary);
        let says = |cue| said.iter().find(|sentence| sentence.has(cue));
        let is_usual = |question| vocabulary.survived == 0 || !vocabulary.is_news(question);
        let is_a_miss = !vocabulary.gives_directions
            || vocabulary.directions.read(&Vec::from_iter(said)).is_some();
        let ends = [Cue::Won, Cue::Lost, Cue::Reveal].into_iter().any(|cue| says(cue).is_some());
        says(Cue::Retry).is_some_and(is_usual) && is_a_miss && !ends
    }

    /// Says yes or no to the present question, in the spelling at that place.
    pub fn decide(&mut self, yes: bool, spelling: usize) {
        let spellings = self.heard.prompt(self.heard.last()).decisions(yes);
        if let Some((text, _)) = spellings.into_iter().take(spelling + 1).next_back() {
            self.send(Input::Decision(yes, text));
        }
    }

    /// Looks at the scores if a menu offers them, and says no until the program ends.
    pub fn leave(&mut self) {
        let scores = self.heard.prompt(self.heard.last()).scores_key().map(str::to_owned);
        if let Some(key) = scores.filter(|_| self.question() == Some(Question::Menu)) {
            self.send(Input::Aside(key));
        }
        for _ in 0..MOST_ASIDES {
            self.pass_asides();
            match self.next() {
                Next::AsksToPlay | Next::Waits => self.decide(false, 0),
                _ => break,
            }
        }
    }
}
