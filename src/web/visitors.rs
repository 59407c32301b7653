//! The games held in memory, one for each browser.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};

use super::keeper::{Keeper, Receipt};
use crate::engine::Status;
use crate::engine::review::Review;
use crate::play::{self, Choice, Reply, Run};

const MOST_VISITORS: usize = 5000;
/// Bounds the memory of a game with unlimited attempts.
const MOST_GUESSES: u32 = 1000;
/// A game is forgotten after this long without a request.
const EXPIRY: Duration = Duration::from_secs(2 * 60 * 60);
/// On a full server, a game that is over or not begun gives way after this long.
const GRACE: Duration = Duration::from_secs(5 * 60);

/// The unguessable value of a browser's cookie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token(u128);

impl Token {
    pub fn new() -> io::Result<Self> {
        Ok(Self(u128::from_le_bytes(play::entropy()?)))
    }

    pub fn of(headers: &HeaderMap, port: u16) -> Option<Self> {
        let start = Self::name(port) + "=";
        let lines = headers.get_all(header::COOKIE).iter();
        let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        let value =
            cookies.find_map(|cookie| cookie.trim_ascii().strip_prefix(start.as_bytes()))?;
        u128::from_str_radix(str::from_utf8(value).ok()?, 16).ok().map(Self)
    }

    pub fn cookie(self, port: u16) -> String {
        format!("{}={:032x}; Path=/; HttpOnly; SameSite=Lax", Self::name(port), self.0)
    }

    /// Cookies ignore ports, so two servers on one machine need two names.
    fn name(port: u16) -> String {
        format!("guess-{port}")
    }
}

/// One browser's run of games.
#[derive(Debug)]
pub struct Visitor {
    pub run: Run,
    /// Counts attempts and games. Forms carry it, so one that is sent twice, or
    /// from an old tab, is recognised.
    pub step: u64,
    /// A refusal or a tip, shown until the next move.
    pub notice: Option<String>,
    pub receipt: Option<Receipt>,
    seen: Instant,
}

impl Visitor {
    pub fn new(run: Run, now: Instant) -> Self {
        Self { run, step: 0, notice: None, receipt: None, seen: now }
    }

    pub fn is_playing(&self) -> bool {
        self.run.game().status() == Status::Playing
    }

    /// Plays what was typed on the page of `step`, and saves the game if that ends it.
    pub fn guess(&mut self, step: u64, typed: &str, keeper: &Keeper) {
        let game = self.run.game();
        if step != self.step || !self.is_playing() {
            let double_click =
                game.turns().last().is_some_and(|turn| turn.guess.to_string() == typed);
            self.notice = (!double_click).then(|| OUT_OF_DATE.to_owned());
            return;
        }
        if game.attempts_used() >= MOST_GUESSES {
            self.notice = Some(format!("A game in the browser stops at {MOST_GUESSES} guesses."));
            return;
        }
        self.notice = match self.run.play(typed) {
            Reply::Refused(notice) | Reply::Tip(notice) => Some(notice),
            Reply::Answered(_) => {
                self.step += 1;
                None
            }
        };
        if !self.is_playing() {
            self.receipt = Some(keeper.save(self.run.record(&Review::of(self.run.game()))));
        }
    }

    /// Starts the next game.
    pub fn again(&mut self, choice: Choice) -> io::Result<()> {
        self.run.again(choice)?;
        (self.step, self.notice, self.receipt) = (self.step + 1, None, None);
        Ok(())
    }

    fn can_give_way(&self, now: Instant) -> bool {
        let in_progress = self.is_playing() && self.run.game().attempts_used() > 0;
        now - self.seen > if in_progress { EXPIRY } else { GRACE }
    }
}

const OUT_OF_DATE: &str =
    "That page was out of date, so nothing was played and it cost no attempt.";

#[derive(Debug, Default)]
pub struct Visitors(HashMap<Token, Visitor>);

impl Visitors {
    pub fn get(&mut self, token: Token, now: Instant) -> Option<&mut Visitor> {
        let visitor = self.0.get_mut(&token).filter(|visitor| now - visitor.seen <= EXPIRY)?;
        visitor.seen = now;
        Some(visitor)
    }

    /// Takes in a new visitor, unless that would end somebody's game in progress.
    pub fn admit(&mut self, token: Token, visitor: Visitor) -> bool {
        if self.0.len() >= MOST_VISITORS {
            self.0.retain(|_, other| !other.can_give_way(visitor.seen));
        }
        let has_room = self.0.len() < MOST_VISITORS;
        if has_room {
            self.0.insert(token, visitor);
        }
        has_room
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Level, Seed};
    use crate::play::Dealer;

    fn visitor(now: Instant) -> Visitor {
        let dealer = Dealer::new(Some(&Seed::from(20)));
        Visitor::new(Run::start("Ada".parse().unwrap(), Level::Hard.into(), dealer).unwrap(), now)
    }

    #[test]
    fn a_flood_is_turned_away_and_a_game_ends_only_by_expiry() {
        let start = Instant::now();
        let after = |minutes: u64| start + Duration::from_secs(60 * minutes);
        let mut visitors = Visitors::default();
        let mut player = visitor(start);
        player.run.play("50");
        assert!(visitors.admit(Token(0), player));

        let admitted = (1..5010).filter(|&n| visitors.admit(Token(n), visitor(start)));
        assert_eq!(admitted.count(), 4999);
        assert!(visitors.admit(Token(6000), visitor(after(100))));
        assert_eq!(visitors.0.len(), 2);
        assert!(visitors.get(Token(0), after(119)).is_some());
        assert!(visitors.get(Token(0), after(119 + 121)).is_none());
    }
}
