//! Plays one run as a person would, and records it.

use std::time::Duration;

use super::answers::Wishes;
use super::plan::Memory;
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Game, Heard, Next, Prompt, Reader};
use crate::check::recording::{Input, Question, Route, Run, State, Step};
use crate::check::subject::{Session, Subject};

/// A program seeded from the clock draws the same secret within a second, which is no fault.
pub const CLOCK_TICK: Duration = Duration::from_millis(1020);

pub const MOST_ASIDES: usize = 4;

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
    let (route, state, files) = (route.clone(), State::Waiting, Some(Vec::new()));
    Heard::new(0, Run { purpose, route, time: [0; 2], state, files, steps: Vec::new() })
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

    pub fn prompt(&self) -> Prompt<'_> {
        self.heard.prompt(self.heard.last())
    }

    pub fn next(&self) -> Next {
        let first_prompt = self.games().first().map(|game| game.opening.last_step());
        self.reader.next(&self.heard, self.heard.last(), first_prompt)
    }

    pub fn games(&self) -> Vec<Game<'_>> {
        self.reader.games(&self.heard)
    }

    /// Plays one game, and tells whether it is over.
    pub fn play(&mut self, plan: Plan) -> bool {
        if plan == Plan::SlowWin {
            self.subject.sleep(CLOCK_TICK);
        }
        self.memory.last_secret = self.games().last().and_then(|game| game.secret);
        self.play_on(self.games().len(), plan)
    }

    /// The same for the run's game of that `number`, which may have begun.
    pub fn play_on(&mut self, number: usize, plan: Plan) -> bool {
        let prompt = self.heard.last();
        while self.subject.has_time() {
            let mut games = self.games();
            if games.len() == number && self.heard.last() == prompt {
                games.push(self.reader.begin(&self.heard, prompt, &games));
            }
            let Some(game) = games.get(number) else { break };
            let is_on = !game.is_over() && game.reaches(self.heard.last());
            let goes_on = is_on && game.next.may_take_a_guess();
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
            let Some(answer) = self.reader.aside(&self.heard, self.wishes.player) else { break };
            self.send(Input::Aside(answer));
        }
    }

    /// Says yes or no to the present question, in the spelling at that place.
    pub fn decide(&mut self, yes: bool, spelling: usize) {
        let spellings = self.prompt().decisions(yes);
        if let Some((text, _)) = spellings.into_iter().take(spelling + 1).next_back() {
            self.send(Input::Decision(yes, text));
        }
    }

    /// Looks at the scores if a menu offers them, and says no until the program ends.
    pub fn leave(&mut self) {
        let scores = self.prompt().scores_key().map(str::to_owned);
        if let Some(key) = scores.filter(|_| self.question() == Some(Question::Menu)) {
            self.send(Input::Aside(key));
        }
        for _ in 0..MOST_ASIDES {
            self.pass_asides();
            if self.next().may_take_a_yes() {
                self.decide(false, 0);
            }
        }
    }
}
