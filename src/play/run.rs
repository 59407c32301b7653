//! One player's games, one after another.

use std::io;

use super::choice::Choice;
use super::dealer::Dealer;
use super::{odds, words};
use crate::engine::ladder::Rung;
use crate::engine::review::Review;
use crate::engine::{Game, Status, Turn};
use crate::scores::{Name, RANKED, Record, Saved};
use crate::text::number::Number;

/// What came of something typed as a guess.
#[derive(Debug)]
pub enum Reaction<T = Turn> {
    /// The host answered, and that took an attempt.
    Answered(T),
    /// It was no guess worth an attempt, for this reason.
    Refused(String),
    /// It asked for this tip.
    Tip(String),
}

impl<T> Reaction<T> {
    pub fn refused(why: String) -> Self {
        Self::Refused(format!("{why} That cost no attempt."))
    }
}

/// A player, the present game, and what is needed to start the next.
#[derive(Debug)]
pub struct Run {
    pub name: Name,
    choice: Choice,
    dealer: Dealer,
    game: Game,
    /// The attempts that had been used when the first tip was given.
    tipped_after: Option<u32>,
}

impl Run {
    /// Starts the first game.
    pub fn start(name: Name, choice: Choice, mut dealer: Dealer) -> io::Result<Self> {
        Ok(Self { name, choice, game: dealer.deal(choice.rules)?, dealer, tipped_after: None })
    }

    /// Starts the next game.
    pub fn again(&mut self, choice: Choice) -> io::Result<()> {
        self.game = self.dealer.deal(choice.rules)?;
        (self.choice, self.tipped_after) = (choice, None);
        Ok(())
    }

    /// The rungs before and after a finished adaptive game. A tip earns no climb. Once the game is
    /// `saved`, the file knows better, since the player may have played elsewhere meanwhile.
    pub fn climb(&self, saved: Option<&Saved>) -> Option<(Rung, Rung)> {
        let from = self.game.secret().and(self.choice.rung())?;
        let won = self.game.status() == Status::Won;
        let own = (from, if self.is_spoiled() { from } else { from.after(won) });
        Some(saved.and_then(|saved| saved.climb).unwrap_or(own))
    }

    pub fn is_seeded(&self) -> bool {
        matches!(self.dealer, Dealer::Seeded(_))
    }

    pub fn is_tipped(&self) -> bool {
        self.tipped_after.is_some()
    }

    /// What a tip has made of the game, if one was taken.
    pub fn practice(&self) -> Option<&'static str> {
        self.tipped_after.map(|_| match self.is_at_stake() {
            true => "A win now counts as practice, but a loss still counts.",
            false => "This game now counts as practice.",
        })
    }

    /// Whether a tip has made the game practice. One after a guess does so only for a win,
    /// or else it would be a way out of a bad start.
    fn is_spoiled(&self) -> bool {
        self.tipped_after.is_some_and(|used| used == 0 || self.game.status() == Status::Won)
    }

    /// Whether a loss would go on a leaderboard.
    pub fn can_rank(&self) -> bool {
        RANKED.contains(&self.choice.level) && !self.is_seeded() && !self.is_spoiled()
    }

    /// Whether leaving the game now would count as a loss.
    pub fn is_at_stake(&self) -> bool {
        self.can_rank() && self.game.status() == Status::Playing && self.game.attempts_used() > 0
    }

    /// The row to save for the game as it stands: a loss, unless it is won.
    pub fn record(&self) -> Record {
        let review = Review::of(&self.game);
        Record {
            time: jiff::Timestamp::now(),
            name: self.name.clone(),
            level: self.choice.level,
            rules: self.choice.rules,
            won: self.game.status() == Status::Won,
            guesses: self.game.attempts_used(),
            score: review.score,
            skill: review.skill,
            practice: self.is_seeded() || self.is_spoiled(),
        }
    }

    pub fn choice(&self) -> Choice {
        self.choice
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays what was typed at the guess prompt.
    pub fn play(&mut self, typed: &str) -> Reaction {
        if typed.eq_ignore_ascii_case("tip") && self.game.secret().is_none() {
            self.tipped_after.get_or_insert(self.game.attempts_used());
            let cost = self.practice().unwrap_or_default();
            return Reaction::Tip(format!("{} {cost}", odds::tip(&self.game)));
        }
        let why = match Number::read(typed) {
            Err(error) => crate::text::sentence(error),
            Ok(number) => match self.game.guess(number.saturated()) {
                Ok(turn) => return Reaction::Answered(turn),
                Err(refusal) => words::refusal(refusal, &number, self.game.rules().range()),
            },
        };
        Reaction::refused(why)
    }
}
