//! One player's seat: their game, their place in the round, and the games that are being saved.

use std::io;
use std::time::{Duration, Instant};

use super::keeper::{Receipt, Saver, Saving};
use super::lesson::{Lesson, Ticket};
use crate::engine::Status;
use crate::play::{Choice, Reaction, Run};
use crate::scores::{Name, Record};

/// Bounds the memory of a game with unlimited attempts.
const MOST_GUESSES: u32 = 1000;
/// A seat is forgotten after this long without a request.
const EXPIRY: Duration = Duration::from_secs(2 * 60 * 60);
/// On a full server, a seat with nothing to lose gives way after this long.
const GRACE: Duration = Duration::from_secs(5 * 60);
/// A player is there for this long after their last request, or while their game is open.
const PRESENCE: Duration = Duration::from_secs(10 * 60);

const OUT_OF_DATE: &str =
    "That page was out of date, so nothing was played and it cost no attempt.";
const WIN_STAYS: &str = "Your win stays under the name that was hidden, so it is not on the leaderboard. Your next win will be.";

pub struct Seat {
    pub run: Run,
    /// Counts attempts and games. Forms carry it, so one that is sent twice, or
    /// from an old tab, is recognised.
    pub step: u64,
    /// A refusal or a tip, shown until the next move.
    pub notice: Option<String>,
    /// That the game before was left. It stays for a whole game, since another browser may be on this seat.
    pub left: Option<String>,
    /// For the present game, once it is over.
    pub receipt: Option<Receipt>,
    /// For the latest game that was sent to be saved. Games are saved in order.
    pub latest: Option<Receipt>,
    /// Its place in a round, if the game began as one that counts.
    pub ticket: Option<Ticket>,
    pub seen: Instant,
    save: Saver,
}

impl Seat {
    pub fn new(run: Run, step: u64, lesson: &mut Lesson, save: Saver, seen: Instant) -> Self {
        let (ticket, receipt, latest) = (lesson.join(&run.name), None, None);
        Self { run, step, notice: None, left: None, receipt, latest, ticket, seen, save }
    }

    pub fn is_for(&self, name: &Name) -> bool {
        self.run.name.player() == name.player()
    }

    pub fn is_playing(&self) -> bool {
        self.run.game().status() == Status::Playing
    }

    /// Whether the game is open, and has a guess.
    pub fn is_under_way(&self) -> bool {
        self.is_playing() && self.run.game().attempts_used() > 0
    }

    /// Why one of its games is not saved yet, if that is so.
    pub fn unsaved(&self) -> Option<String> {
        let Saving::Failed(why) = &*self.latest.as_ref()?.borrow() else { return None };
        Some(why.clone())
    }

    pub fn has_expired(&self, now: Instant) -> bool {
        now - self.seen > EXPIRY && self.unsaved().is_none()
    }

    pub fn is_present(&self, now: Instant) -> bool {
        now - self.seen <= if self.is_playing() { EXPIRY } else { PRESENCE }
    }

    pub fn can_give_way(&self, now: Instant) -> bool {
        let has_nothing_to_lose = !self.is_under_way() && self.unsaved().is_none();
        self.has_expired(now) || has_nothing_to_lose && now - self.seen > GRACE
    }

    /// Plays what was typed on the page of `step`, and saves the game if that ends it.
    pub fn guess(&mut self, step: u64, typed: &str, lesson: &mut Lesson) {
        let game = self.run.game();
        if step != self.step || !self.is_playing() {
            let last = game.turns().last().map(|turn| turn.guess.to_string());
            return self.refuse(step, last.as_deref() == Some(typed));
        }
        if game.attempts_used() >= MOST_GUESSES {
            self.notice = Some(format!("A game in the browser stops at {MOST_GUESSES} guesses."));
            return;
        }
        self.notice = match self.run.play(typed) {
            Reaction::Refused(notice) | Reaction::Tip(notice) => Some(notice),
            Reaction::Answered(_) => {
                self.step += 1;
                None
            }
        };
        lesson.follow(self.ticket, &self.run, false);
        if !self.is_playing() {
            self.latest = Some((self.save)(self.run.record()));
            self.receipt.clone_from(&self.latest);
        }
    }

    /// "Play again", on the page of `step`.
    pub fn again(&mut self, step: u64, choice: Choice, lesson: &mut Lesson) -> io::Result<()> {
        if step == self.step && !self.is_playing() {
            return self.start(self.run.name.clone(), choice, lesson);
        }
        self.refuse(step, self.run.game().attempts_used() == 0);
        Ok(())
    }

    /// Says that the form of an old `step` did nothing, unless it is a second tap: the step
    /// before this one, asking for what `is_done` already.
    fn refuse(&mut self, step: u64, is_done: bool) {
        if !is_done || step.checked_add(1) != Some(self.step) {
            self.notice = Some(OUT_OF_DATE.to_owned());
        }
    }

    /// Leaves the game, and saves the loss if that is one.
    pub fn give_up(&mut self, lesson: &mut Lesson) -> Option<Record> {
        lesson.follow(self.ticket, &self.run, true);
        let loss = self.run.is_at_stake().then(|| self.run.record())?;
        self.latest = Some((self.save)(loss.clone()));
        Some(loss)
    }

    /// Gives up any game in progress, and starts one for `name`: by the rules of the round
    /// that is on, or else by `choice`.
    pub fn start(&mut self, name: Name, choice: Choice, lesson: &mut Lesson) -> io::Result<()> {
        let (was_under_way, loss) = (self.is_under_way(), self.give_up(lesson));
        let cost = if loss.is_some() { "counts as a loss" } else { "is not saved" };
        let who = &self.run.name;
        let left = format!("The game that \u{2068}{who}\u{2069} left {cost}. This is a new one.");
        // The rung in `choice` was read before this loss.
        let rung = choice.rung().and_then(|rung| loss.as_ref()?.leads_from(rung, &name));
        self.run.again(lesson.rules_or(rung.map_or(choice, Choice::from)))?;
        (self.notice, self.left) = (None, was_under_way.then_some(left));
        (self.step, self.ticket, self.receipt) = (self.step + 1, lesson.join(&name), None);
        self.run.name = name;
        Ok(())
    }

    /// Goes on under another name, since the teacher has hidden this one. No row is rewritten.
    pub fn rename(&mut self, name: Name, lesson: &mut Lesson) {
        lesson.rename(&self.run.name, &name);
        // Any rank that the receipt tells of was the old name's.
        let has_won = self.receipt.take().is_some() && self.run.game().status() == Status::Won;
        self.notice = has_won.then(|| WIN_STAYS.to_owned());
        self.run.name = name;
    }
}
