//! `guess lab`: the higher/lower lab exercise.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};

use super::console::{Console, Stop};
use super::look::Look;
use crate::engine::{Feedback, Game, Range, Rules, Secrets};
use crate::play::words;
use crate::text::number::Number;
use crate::text::{sentence, typed};

pub fn run() -> Result<(), Stop> {
    let mut lab = Lab { console: Console::new(Look::Plain), typed_ahead: VecDeque::new() };
    let seed = lab.ask("What seed should be used? ", typed::seed)?;
    let range = loop {
        let lower = lab.ask("What is the lower bound? ", typed::bound)?;
        let upper = lab.ask("What is the upper bound? ", typed::bound)?;
        match Range::new(lower, upper) {
            Ok(range) => break range,
            Err(_) => lab.console.say("Lower bound must be less than upper bound.")?,
        }
    };
    let mut game = Game::new(Rules::lab(range), &mut Secrets::new(&seed));
    loop {
        let guess = lab.ask("What is your guess? ", Number::read)?;
        match game.guess(guess.saturated()).map(|turn| turn.feedback) {
            Ok(Feedback::Right) => return Ok(lab.console.say("You got it!")?),
            Ok(Feedback::TooLow(_)) => lab.console.say("Nope, too low.")?,
            Ok(Feedback::TooHigh(_)) => lab.console.say("Nope, too high.")?,
            Err(_) => lab.console.say(words::out_of_range(&guess, range))?,
        }
    }
}

/// A console whose answers are words, so that one line can hold several.
struct Lab {
    console: Console,
    typed_ahead: VecDeque<String>,
}

impl Lab {
    fn ask<T, E: Display>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Stop> {
        loop {
            if self.typed_ahead.is_empty() {
                let line = self.console.line(prompt)?;
                self.typed_ahead.extend(line.split_whitespace().map(str::to_owned));
            } else {
                io::stdout().write_all(prompt.as_bytes())?;
            }
            match read(&self.typed_ahead.pop_front().unwrap_or_default()) {
                Ok(answer) => return Ok(answer),
                Err(why) => self.console.say(sentence(why))?,
            }
        }
    }
}
