//! One player's games, one after another.

use std::io;

use super::{Choice, Dealer, odds, words};
use crate::engine::{Game, Turn};
use crate::scores::Name;
use crate::text::number::Number;

/// What came of something typed as a guess.
#[derive(Debug)]
pub enum Reply {
    /// The host answered, and that took an attempt.
    Answered(Turn),
    /// It was no guess worth an attempt, for this reason.
    Refused(String),
    /// It asked for this tip.
    Tip(String),
}

/// A player, the present game, and what is needed to start the next.
#[derive(Debug)]
pub struct Run {
    pub name: Name,
    choice: Choice,
    dealer: Dealer,
    game: Game,
}

impl Run {
    /// Starts the first game.
    pub fn start(name: Name, choice: Choice, mut dealer: Dealer) -> io::Result<Self> {
        Ok(Self {
            name,
            choice,
            game: dealer.deal(choice.rules)?,
            dealer,
        })
    }

    /// Starts the next game, on the same level unless the player chose another.
    pub fn again(&mut self, choice: Option<Choice>) -> io::Result<()> {
        self.choice = choice.unwrap_or(self.choice);
        self.game = self.dealer.deal(self.choice.rules)?;
        Ok(())
    }

    pub fn choice(&self) -> Choice {
        self.choice
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays what was typed at the guess prompt.
    pub fn play(&mut self, typed: &str) -> Reply {
        if typed.eq_ignore_ascii_case("tip") && self.game.secret().is_none() {
            return Reply::Tip(odds::tip(&self.game) + " This game now counts as practice.");
        }
        let why = match Number::read(typed) {
            Err(error) => crate::text::sentence(error),
            Ok(number) => match self.game.guess(number.saturated()) {
                Ok(turn) => return Reply::Answered(turn),
                Err(refusal) => words::refusal(refusal, &number, self.game.rules()),
            },
        };
        Reply::Refused(format!("{why} That cost no attempt."))
    }
}
