//! Who sits where. A name has one seat, and any number of browsers can be attached to it.
//!
//! Nothing here knows HTTP or a clock.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::time::Instant;

use super::keeper::Saver;
use super::lesson::{Lesson, Stake};
use super::seat::Seat;
use crate::play::{Choice, Dealer, Run};
use crate::scores::Name;
use crate::web::base::Token;

const MOST_SEATS: usize = 5000;
const MOST_BROWSERS: usize = 4 * MOST_SEATS;

type SeatId = u64;

pub struct Room {
    seats: BTreeMap<SeatId, Seat>,
    browsers: HashMap<Token, SeatId>,
    last_id: SeatId,
    pub lesson: Lesson,
    save: Saver,
}

/// A wish to play.
pub struct Arrival {
    pub browser: Token,
    pub name: Name,
    pub choice: Choice,
    /// Whether they have said that a name in use is theirs.
    pub is_confirmed: bool,
    /// Whether their page showed the seat's game as it is now, with what leaving it costs.
    pub has_seen_the_game: bool,
    /// Whether the name that they have had until now is hidden.
    pub must_rename: bool,
    /// For a new seat. It should be far from any that the browser's old tabs hold.
    pub first_step: u64,
}

#[derive(Debug)]
pub enum Refusal {
    Taken,
    Full,
    Io(io::Error),
}

impl Room {
    pub fn new(lesson: Lesson, save: Saver) -> Self {
        Self { seats: BTreeMap::new(), browsers: HashMap::new(), last_id: 0, lesson, save }
    }

    fn id_of(&self, browser: Token, now: Instant) -> Option<SeatId> {
        let is_there = |id: &SeatId| self.seats.get(id).is_some_and(|seat| !seat.has_expired(now));
        self.browsers.get(&browser).copied().filter(is_there)
    }

    /// The seat that a `browser` is attached to, and the lesson.
    pub fn visit(&mut self, browser: Token, now: Instant) -> Option<(&mut Seat, &mut Lesson)> {
        let id = self.id_of(browser, now)?;
        let seat = self.seats.get_mut(&id)?;
        seat.seen = now;
        Some((seat, &mut self.lesson))
    }

    /// The names of those who are there.
    pub fn present(&self, now: Instant) -> impl Iterator<Item = &Name> {
        self.seats.values().filter(move |seat| seat.is_present(now)).map(|seat| &seat.run.name)
    }

    /// The seat that has the name already, unless it is the browser's own.
    fn elsewhere(&self, arrival: &Arrival, now: Instant) -> Option<SeatId> {
        let has_it = |seat: &Seat| seat.is_for(&arrival.name) && !seat.has_expired(now);
        let named = self.seats.iter().find(|(_, seat)| has_it(seat)).map(|(&id, _)| id);
        named.filter(|&id| Some(id) != self.id_of(arrival.browser, now))
    }

    /// Whether they must first be asked if the name is theirs.
    pub fn is_taken(&self, arrival: &Arrival, now: Instant) -> bool {
        let (own, elsewhere) = (self.id_of(arrival.browser, now), self.elsewhere(arrival, now));
        let is_there = elsewhere.is_some_and(|id| self.seats[&id].is_present(now));
        let is_in_the_round = matches!(self.lesson.stake(&arrival.name, None), Stake::Extra(_));
        let is_own = own.is_some_and(|id| self.seats[&id].is_for(&arrival.name));
        !arrival.is_confirmed && (is_there || is_in_the_round && !is_own)
    }

    /// Attaches the browser to the name's seat, and sees that a game is open there.
    pub fn arrive(&mut self, mut arrival: Arrival, now: Instant) -> Result<(), Refusal> {
        if self.is_taken(&arrival, now) {
            return Err(Refusal::Taken);
        }
        let (own, elsewhere) = (self.id_of(arrival.browser, now), self.elsewhere(&arrival, now));
        // A seat that another browser is on too is left as it is, unless its name must go.
        let is_alone = |id| self.browsers.values().filter(|&&other| other == id).count() == 1;
        let is_named = |id| self.seats[&id].is_for(&arrival.name);
        let own = own.filter(|&id| is_named(id) || arrival.must_rename || is_alone(id));
        if own.is_none() && !self.has_room(now) {
            return Err(Refusal::Full);
        }
        let Some(id) = elsewhere.filter(|id| self.seats.contains_key(id)).or(own) else {
            let choice = self.lesson.rules_or(arrival.choice);
            let run = Run::start(arrival.name, choice, Dealer::Random).map_err(Refusal::Io)?;
            let seat = Seat::new(run, arrival.first_step, &mut self.lesson, self.save.clone(), now);
            self.last_id += 1;
            self.seats.insert(self.last_id, seat);
            self.browsers.insert(arrival.browser, self.last_id);
            return Ok(());
        };
        let left = own.filter(|&own| own != id).and_then(|own| self.seats.remove(&own));
        if let Some(mut left) = left {
            left.give_up(&mut self.lesson);
        }
        self.browsers.insert(arrival.browser, id);
        let is_theirs = own == Some(id);
        arrival.must_rename &= is_theirs;
        arrival.has_seen_the_game &= is_theirs;
        self.open_a_game(arrival, id, now).map_err(Refusal::Io)
    }

    /// No game with a guess in it is given up by somebody who has not seen it.
    fn open_a_game(&mut self, arrival: Arrival, id: SeatId, now: Instant) -> io::Result<()> {
        let Some(seat) = self.seats.get_mut(&id) else { return Ok(()) };
        let (name, choice, lesson) = (arrival.name, arrival.choice, &mut self.lesson);
        seat.seen = now;
        let counts = matches!(lesson.stake(&seat.run.name, seat.ticket), Stake::Counting(_));
        let is_open = seat.is_playing() && seat.is_for(&name);
        // A seat has one game in a round, whatever name is typed there.
        if lesson.round().is_some() {
            lesson.rename(&seat.run.name, &name);
        }
        let is_as_asked = lesson.round().is_none() && seat.run.choice() == choice;
        if arrival.must_rename {
            seat.rename(name, lesson);
        } else if counts && seat.is_playing() {
            seat.run.name = name;
        } else if !is_open || arrival.has_seen_the_game {
            seat.start(name, choice, lesson)?;
        } else if seat.is_under_way() {
            let advice = "so it goes on. Finish it, or choose Play at the top to leave it";
            seat.notice = Some(format!("You had this game open already, {advice}."));
        } else if !is_as_asked {
            seat.start(name, choice, lesson)?;
        }
        Ok(())
    }

    /// Whether one more fits, without ending somebody's game.
    fn has_room(&mut self, now: Instant) -> bool {
        let fits = |it: &Self| it.seats.len() < MOST_SEATS && it.browsers.len() < MOST_BROWSERS;
        if !fits(self) {
            self.seats.retain(|_, seat| !seat.can_give_way(now));
            self.browsers.retain(|_, id| self.seats.contains_key(id));
        }
        fits(self)
    }
}

#[cfg(test)]
mod tests;
