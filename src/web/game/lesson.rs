//! The rounds of a lesson: one set of rules for everyone, and each player's first game.

use crate::engine::Status;
use crate::engine::review::{Aim, Review};
use crate::play::{Choice, Run};
use crate::scores::Name;

/// Bounds the memory of a round.
const MOST_PLAYERS: usize = 5000;

/// Tells the game that counts for a round from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// A player's game in a round, as far as it has come.
#[derive(Clone, Debug)]
pub struct Entrant {
    ticket: Ticket,
    pub name: Name,
    /// A game that was given up is lost.
    pub status: Status,
    pub first_guess: Option<i64>,
    pub guesses: u32,
    /// 0 until the game has been played to its end, so giving up after a good guess earns nothing.
    pub skill: u32,
    /// That too waits for the end. With a tip, the aim was not the player's own.
    pub aim: Aim,
    pub is_tipped: bool,
}

impl Entrant {
    pub fn is_finished(&self) -> bool {
        self.status != Status::Playing
    }
}

#[derive(Debug)]
pub struct Round {
    pub number: usize,
    pub choice: Choice,
    pub is_on: bool,
    /// In the order of joining.
    pub entries: Vec<Entrant>,
}

pub struct Figures {
    pub games: usize,
    pub wins: usize,
    /// Of the guesses in all the games.
    pub mean: Option<f64>,
}

impl Round {
    /// The games that have ended: all of them, or those with this `aim`.
    pub fn finished(&self, aim: Option<Aim>) -> Vec<&Entrant> {
        let finished = self.entries.iter().filter(|it| it.is_finished());
        finished.filter(|it| aim.is_none_or(|aim| it.aim == aim)).collect()
    }

    /// One more than any game can take, so that giving up never improves a mean.
    pub fn guesses_for_a_loss(&self) -> u128 {
        let rules = self.choice.rules;
        rules.attempts().limit().map_or(rules.range().size(), u128::from) + 1
    }

    pub fn figures(&self, aim: Option<Aim>) -> Figures {
        let all = self.finished(aim);
        let won = Vec::from_iter(all.iter().filter(|it| it.status == Status::Won));
        let for_losses = (all.len() - won.len()) as f64 * self.guesses_for_a_loss() as f64;
        let guesses = for_losses + won.iter().map(|it| f64::from(it.guesses)).sum::<f64>();
        let mean = (!all.is_empty()).then(|| guesses / all.len() as f64);
        Figures { games: all.len(), wins: won.len(), mean }
    }
}

/// Where the lesson stands for one player.
#[derive(Clone, Copy, Debug)]
pub enum Stake<'a> {
    NoLesson,
    BetweenRounds,
    /// They have no game in it yet.
    Invited(&'a Round),
    /// Their present game is the one that counts.
    Counting(&'a Round),
    /// Another game of theirs counts.
    Extra(&'a Round),
}

#[derive(Debug, Default)]
pub struct Lesson {
    rounds: Vec<Round>,
    tickets: u64,
    /// Whether there is a class, so that a first round may come.
    pub is_expected: bool,
}

impl Lesson {
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The round that is on.
    pub fn round(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| round.is_on)
    }

    /// What to say of a form that was made for the round of this `number`, if that is no longer on.
    pub fn has_ended(&self, number: Option<usize>) -> Option<String> {
        let number = number.filter(|&it| self.round().is_none_or(|round| round.number != it))?;
        Some(format!("Round {number} has ended, so that page was out of date and did nothing."))
    }

    /// The rules of the round that is on, or else the `wanted` ones.
    pub fn rules_or(&self, wanted: Choice) -> Choice {
        self.round().map_or(wanted, |round| round.choice)
    }

    /// The round that ended before the game with this `ticket` did.
    pub fn missed(&self, ticket: Option<Ticket>) -> Option<&Round> {
        let is_left_out = |entry: &Entrant| Some(entry.ticket) == ticket && !entry.is_finished();
        self.rounds.iter().rfind(|round| !round.is_on && round.entries.iter().any(is_left_out))
    }

    /// Ends any round that is on. One that nobody joined was a slip, and is forgotten.
    pub fn end(&mut self) {
        self.rounds.pop_if(|round| round.entries.is_empty());
        self.rounds.last_mut().into_iter().for_each(|round| round.is_on = false);
    }

    pub fn start(&mut self, choice: Choice) {
        self.end();
        let number = self.rounds.len() + 1;
        self.rounds.push(Round { number, choice, is_on: true, entries: Vec::new() });
    }

    pub fn stake(&self, name: &Name, ticket: Option<Ticket>) -> Stake<'_> {
        let Some(round) = self.round() else {
            let has_a_class = self.is_expected || !self.rounds.is_empty();
            return if has_a_class { Stake::BetweenRounds } else { Stake::NoLesson };
        };
        match round.entries.iter().find(|entry| entry.name.player() == name.player()) {
            None => Stake::Invited(round),
            Some(entry) if Some(entry.ticket) == ticket => Stake::Counting(round),
            Some(_) => Stake::Extra(round),
        }
    }

    /// Lets a new game count, unless its player has already made a guess in this round.
    pub fn join(&mut self, name: &Name) -> Option<Ticket> {
        let entries = &mut self.rounds.last_mut().filter(|round| round.is_on)?.entries;
        let is_theirs = |entry: &Entrant| entry.name.player() == name.player();
        entries.retain(|entry| !is_theirs(entry) || entry.guesses > 0);
        if entries.iter().any(is_theirs) || entries.len() == MOST_PLAYERS {
            return None;
        }
        self.tickets += 1;
        let ticket = Ticket(self.tickets);
        entries.push(Entrant {
            ticket,
            name: name.clone(),
            status: Status::Playing,
            first_guess: None,
            guesses: 0,
            skill: 0,
            aim: Aim::Elsewhere,
            is_tipped: false,
        });
        Some(ticket)
    }

    /// Takes note of the game with this `ticket`, if its round is still on.
    pub fn follow(&mut self, ticket: Option<Ticket>, run: &Run, is_given_up: bool) {
        let Some(round) = self.rounds.last_mut().filter(|round| round.is_on) else { return };
        let place = round.entries.iter().position(|one| Some(one.ticket) == ticket);
        let Some(place) = place else { return };
        let (entry, game) = (&mut round.entries[place], run.game());
        entry.first_guess = game.turns().first().map(|turn| turn.guess);
        (entry.guesses, entry.is_tipped) = (game.attempts_used(), run.is_tipped());
        entry.status = match game.status() {
            Status::Playing if is_given_up => Status::Lost,
            status => status,
        };
        if is_given_up && entry.guesses == 0 {
            round.entries.remove(place);
        } else if game.status() != Status::Playing {
            let review = Review::of(game);
            entry.skill = review.skill;
            entry.aim = if entry.is_tipped { Aim::Elsewhere } else { review.aim() };
        }
    }

    /// Gives the `old` name's game in the latest round to the `new` one, unless that has a game there.
    pub fn rename(&mut self, old: &Name, new: &Name) {
        let Some(Round { entries, .. }) = self.rounds.last_mut() else { return };
        let place = |name: &Name| entries.iter().position(|it| it.name.player() == name.player());
        if let Some(own) = place(old).filter(|&own| place(new).is_none_or(|other| other == own)) {
            entries[own].name = new.clone();
        }
    }
}

#[cfg(test)]
mod tests;
