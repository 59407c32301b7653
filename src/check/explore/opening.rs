//! Gets a player through the questions before a game, by the route that its run is on.

use super::player::Player;
use crate::check::experiment::Experiment;
use crate::check::read::Next;
use crate::check::recording::{Basis, Input, Question};

const MOST_QUESTIONS: usize = 16;

impl Player<'_> {
    /// Answers the opening, and tells whether the program then seems to want a guess.
    pub fn open(&mut self) -> bool {
        self.open_until(&[]).is_none() && self.question().is_some()
    }

    /// Answers the opening, but stops before an answer to a question that is `wanted`,
    /// and gives that answer.
    pub fn open_until(&mut self, wanted: &[Question]) -> Option<Input> {
        loop {
            let answer = self.answer()?;
            let is_wanted = matches!(&answer, Input::Answer(it, ..) if wanted.contains(it));
            let most = MOST_QUESTIONS + self.wishes.answers.len();
            if is_wanted || self.heard.last() > most {
                return Some(answer);
            }
            self.send(answer);
        }
    }

    /// The answer that the assignment or the route gives to the present question.
    fn answer(&mut self) -> Option<Input> {
        let (question, step) = (self.question()?, self.heard.last());
        if let Some(given) = self.wishes.answers.get(step) {
            return Some(self.wishes.fill(given, question));
        }
        let choices = self.choices(question);
        // Being asked a known question again means that the last answer was refused.
        let repeats = self.earlier_answers().len() * usize::from(question != Question::Unknown);
        if repeats == 0 {
            self.forks.push(choices.len());
        }
        let on_route = self.heard.run.route.get(self.forks.len().saturating_sub(1)).copied();
        let place = match self.heard.run.purpose {
            Experiment::Level { spelling, .. } if question == Question::Level => spelling,
            _ if repeats == 0 && choices.get(on_route.unwrap_or(0))?.is_none() => return None,
            _ => on_route.unwrap_or(0),
        };
        let answer = choices.iter().cycle().skip(place).flatten().nth(repeats)?;
        let is_later = matches!(self.heard.run.purpose, Experiment::Later(_));
        Some(Self::varied(answer, if is_later { self.memory.serial % 3 } else { 0 }))
    }

    fn choices(&self, question: Question) -> Vec<Option<Input>> {
        let last = self.heard.run.steps.last().map(|step| &step.input);
        let follows_a_number =
            matches!(last, Some(Input::Answer(_, text, Basis::Blind)) if text.len() == 1);
        self.wishes.choices(question, self.prompt(), follows_a_number)
    }

    /// A number that was typed blindly may be a seed, so this changes it if a game is to
    /// have a secret of its own.
    fn varied(answer: &Input, by: usize) -> Input {
        match answer {
            Input::Answer(question @ Question::Unknown, text, Basis::Blind) => {
                let varied = text.parse().map(|number: usize| (number + by).to_string());
                Input::Answer(*question, varied.unwrap_or_else(|_| text.clone()), Basis::Blind)
            }
            _ => answer.clone(),
        }
    }

    /// What has been answered to the present prompt earlier in this run.
    fn earlier_answers(&self) -> Vec<Input> {
        let earlier = self.heard.answers_to(self.heard.last());
        let same = earlier.filter(|answer| Some(answer.question) == self.question());
        same.map(|answer| self.heard.run.steps[answer.step].input.clone()).collect()
    }

    /// Answers the questions before a second game as before the first, and tells
    /// whether the program then seems to want a guess.
    pub fn reopen(&mut self) -> bool {
        self.wishes.seed += 500_000;
        for _ in 0..MOST_QUESTIONS {
            let Some(question) = self.question() else { break };
            let earlier = self.earlier_answers().pop().filter(|_| question != Question::Seed);
            match (self.next(), earlier) {
                (Next::AsksForAGuess, _) => return true,
                (_, Some(answer)) => self.send(Self::varied(&answer, 1)),
                (Next::AsksToPlay, None) => break,
                (_, None) => match self.choices(question).swap_remove(0) {
                    Some(answer) => self.send(answer),
                    None => return true,
                },
            }
        }
        false
    }
}
