//! A program in memory, with a clock of its own.
//!
//! The game is an ordinary function that reads lines. For each new line it is run again
//! from the start, with the same dice, until it asks for a line that has not been typed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::faults::Fault;
use super::game::Script;
use super::style::Style;
use crate::check::dice::Dice;
use crate::check::recording::{File, Input};
use crate::check::subject::{Reply, Session, Subject};

pub struct Fake {
    style: Style,
    fault: Option<Fault>,
    seed: i64,
    millis: AtomicU64,
    slept: AtomicU64,
}

impl Fake {
    pub fn new(style: Style, fault: Option<Fault>, seed: i64) -> Self {
        Self { style, fault, seed, millis: AtomicU64::new(0), slept: AtomicU64::new(0) }
    }

    fn tick(&self, millis: u64) -> i64 {
        self.millis.fetch_add(millis, Ordering::Relaxed) as i64
    }
}

impl Subject for Fake {
    fn session(&self, dice: Dice) -> Box<dyn Session + '_> {
        Box::new(FakeSession {
            fake: self,
            dice: self.style.has_dice.then_some(dice),
            launches: 0,
            typed: Vec::new(),
            shown: 0,
            scores: Default::default(),
        })
    }

    fn now(&self) -> Duration {
        let clock = if self.style.has_dice { &self.slept } else { &self.millis };
        Duration::from_millis(clock.load(Ordering::Relaxed))
    }

    fn sleep(&self, time: Duration) {
        self.tick(time.as_millis() as u64);
        self.slept.fetch_add(time.as_millis() as u64, Ordering::Relaxed);
    }

    fn has_time(&self) -> bool {
        self.tick(0) < 120_000
    }

    fn has_time_to_spare(&self) -> bool {
        self.tick(0) < 20_000
    }

    fn width(&self) -> usize {
        1
    }
}

struct FakeSession<'a> {
    fake: &'a Fake,
    dice: Option<Dice>,
    launches: usize,
    /// Each input since the launch, with the time.
    typed: Vec<(Option<String>, i64)>,
    shown: usize,
    /// The score file at the launch, and now.
    scores: [String; 2],
}

impl Session for FakeSession<'_> {
    fn send(&mut self, input: &Input) -> Reply {
        let fake = self.fake;
        if *input == Input::Launch {
            fake.tick(20);
            self.launches += 1;
            (self.typed, self.shown, self.scores[0]) = (Vec::new(), 0, self.scores[1].clone());
        }
        self.typed.push((input.line(), fake.seed * 1_000_003 + fake.tick(1)));
        let mut script = Script::new(&fake.style, fake.fault, &self.typed, self.scores[0].clone());
        if let Some(dice) = self.dice {
            let side = dice.forced.map(|(side, _)| side);
            script.load_dice(fake.seed + dice.seed(self.launches - 1), side);
        }
        let state = script.run();
        let output = script.output[self.shown..].to_owned();
        (self.shown, self.scores[1]) = (script.output.len(), script.scores);
        Reply { output, state }
    }

    fn files(&self) -> Option<Vec<File>> {
        let file = File { name: "scores.txt".to_owned(), text: self.scores[1].clone() };
        Some(Vec::from_iter((!file.text.is_empty()).then_some(file)))
    }
}
