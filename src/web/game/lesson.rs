//! The rounds of a lesson: one set of rules for everyone, and each player's first game.

use crate::engine::Status;
use crate::engine::review::Review;
use crate::play::{Choice, Run};
use crate::scores::Name;

/// Bounds the memory of a round whose players keep changing their names.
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
            entry.skill = Review::of(game).skill;
        }
    }

    /// Gives a game to `name`, unless that player has one in its round.
    pub fn rename(&mut self, ticket: Option<Ticket>, name: &Name) {
        let Some(Round { entries, .. }) = self.rounds.last_mut() else { return };
        if entries.iter().all(|entry| entry.name.player() != name.player()) {
            let theirs = entries.iter_mut().filter(|entry| Some(entry.ticket) == ticket);
            theirs.for_each(|entry| entry.name = name.clone());
        }
    }
}
