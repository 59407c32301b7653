//! One player's games, one after another.

use std::io;

use super::{Choice, Dealer, odds, words};
use crate::engine::ladder::Rung;
use crate::engine::review::Review;
use crate::engine::{Game, Status, Turn};
use crate::scores::{Name, Record};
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
    name: Name,
    choice: Choice,
    dealer: Dealer,
    game: Game,
    tipped: bool,
    /// Where this run has got to on the ladder, whether or not that was saved.
    rung: Option<Rung>,
}

impl Run {
    /// Starts the first game.
    pub fn start(name: Name, choice: Choice, mut dealer: Dealer) -> io::Result<Self> {
        Ok(Self {
            name,
            choice,
            game: dealer.deal(choice.rules)?,
            dealer,
            tipped: false,
            rung: None,
        })
    }

    /// Starts the next game. On the adaptive level, the rung that this run has
    /// reached counts for more than the one in `choice`.
    pub fn again(&mut self, choice: Choice) -> io::Result<()> {
        self.choice = choice.rung().and(self.rung).map_or(choice, Choice::from);
        self.game = self.dealer.deal(self.choice.rules)?;
        self.tipped = false;
        Ok(())
    }

    /// The rungs before and after a finished adaptive game.
    pub fn climb(&self) -> Option<(Rung, Rung)> {
        let from = self.game.secret().and(self.choice.rung())?;
        Some((from, from.after(self.game.status() == Status::Won)))
    }

    /// The row to save for the game that has just ended.
    pub fn record(&self, review: &Review) -> Record {
        Record {
            time: jiff::Timestamp::now(),
            name: self.name.clone(),
            level: self.choice.level,
            rules: self.choice.rules,
            won: self.game.status() == Status::Won,
            guesses: self.game.attempts_used(),
            score: review.score,
            skill: review.skill,
            practice: self.tipped || matches!(self.dealer, Dealer::Seeded(_)),
        }
    }

    /// Hands the next games to `name`. Another player does not inherit the rung.
    pub fn rename(&mut self, name: Name) {
        if name.player() != self.name.player() {
            self.rung = None;
        }
        self.name = name;
    }

    pub fn name(&self) -> &Name {
        &self.name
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
            self.tipped = true;
            return Reply::Tip(odds::tip(&self.game) + " This game now counts as practice.");
        }
        let why = match Number::read(typed) {
            Err(error) => crate::text::sentence(error),
            Ok(number) => match self.game.guess(number.saturated()) {
                Ok(turn) => {
                    self.rung = self.climb().map(|(_, to)| to).or(self.rung);
                    return Reply::Answered(turn);
                }
                Err(refusal) => words::refusal(refusal, &number, self.game.rules()),
            },
        };
        Reply::Refused(format!("{why} That cost no attempt."))
    }
}
