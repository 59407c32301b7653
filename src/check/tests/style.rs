//! The choices that make one correct program differ from another.

use super::tongues::{ENGLISH, OTHERS, Tongue};
use crate::engine::{Range, Secrets, Seed};

pub struct Dice(Secrets);

impl Dice {
    pub fn new(seed: i64) -> Self {
        Self(Secrets::new(&Seed::from(seed)))
    }

    pub fn roll(&mut self, min: i64, max: i64) -> i64 {
        Range::new(min, max).map_or(min, |range| self.0.draw(range))
    }

    pub fn one_in(&mut self, sides: i64) -> bool {
        self.roll(1, sides) == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0, choices.len() as i64 - 1) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Name,
    Ready,
    Pause,
    Menu,
    LevelByName,
    LevelByNumber,
    /// "Level:", which is the top of the range.
    Top,
    Bounds,
    Turns,
    /// The lab exercise's seed and bounds.
    Lab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replay {
    Never,
    /// "(y/n)".
    Offered,
    /// `Press "y"`.
    Quoted,
    Menu,
    /// A new round begins unasked.
    Endless,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeShown {
    Nowhere,
    InTheBanner,
    InThePrompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Banner,
    Promise,
    Echo,
    NumberedPrompt,
    Chatter,
    Left,
    Hint,
    /// The banner again, in mid-game.
    Reminder,
    Used,
    Points,
    Reveal,
    FeedbackOnTheLast,
    RefusesRuledOut,
    /// "Try again? (y/n)" after every miss.
    AsksToGoOn,
    Clock,
    Goodbye,
    ScoreFile,
    Leaderboard,
}

#[derive(Clone)]
pub struct Style {
    pub assignment: &'static str,
    pub tongue: &'static Tongue,
    pub opening: Vec<Opening>,
    pub range: (i64, i64),
    pub range_shown: RangeShown,
    pub limit: Option<i64>,
    pub prompt: &'static str,
    pub feedback: [&'static str; 2],
    pub win: &'static str,
    pub yes_no: [&'static str; 2],
    pub replay: Replay,
    pub extras: Vec<Extra>,
    pub has_dice: bool,
}

impl Style {
    /// A correct program for `assignment`.
    pub fn new(assignment: &'static str, dice: &mut Dice) -> Self {
        use Extra::*;
        use Opening::*;
        let is_english = assignment != "any" || dice.one_in(2);
        let tongue = if is_english { &ENGLISH } else { &OTHERS[dice.roll(0, 5) as usize] };
        let openings: [&[Opening]; 12] = [
            &[],
            &[],
            &[],
            &[Name],
            &[Ready],
            &[Name, Ready],
            &[Menu],
            &[LevelByName],
            &[Name, LevelByNumber],
            &[Bounds],
            &[Pause],
            &[Top],
        ];
        let common =
            [Banner, Promise, Echo, NumberedPrompt, Left, Used, Reveal, FeedbackOnTheLast, Goodbye];
        let rare = [Chatter, Hint, Reminder, Points, RefusesRuledOut, Clock];
        let mut extras: Vec<Extra> = common.into_iter().filter(|_| dice.one_in(2)).collect();
        extras.extend(rare.into_iter().filter(|_| dice.one_in(5)));
        let mut style = Self {
            assignment,
            tongue,
            opening: dice.pick(&openings).to_vec(),
            range: dice.pick(&[
                (1, 100),
                (1, 100),
                (1, 100),
                (0, 99),
                (1, 10),
                (1, 20),
                (1, 50),
                (1, 1000),
            ]),
            range_shown: dice.pick(&[
                RangeShown::Nowhere,
                RangeShown::InTheBanner,
                RangeShown::InTheBanner,
                RangeShown::InThePrompt,
            ]),
            limit: dice.pick(&[None, None, Some(3), Some(5), Some(7), Some(10)]),
            prompt: dice.pick(tongue.prompts),
            feedback: dice.pick(tongue.feedback),
            win: dice.pick(tongue.wins),
            yes_no: dice.pick(tongue.yes_no),
            replay: dice.pick(&[
                Replay::Never,
                Replay::Never,
                Replay::Offered,
                Replay::Offered,
                Replay::Quoted,
                Replay::Menu,
                Replay::Endless,
            ]),
            extras,
            has_dice: !dice.one_in(8),
        };
        if is_english && dice.one_in(20) {
            style.opening = vec![Turns];
        }
        style.set(AsksToGoOn, is_english && assignment == "any" && dice.one_in(20));
        style.fit_the_assignment(dice);
        style
    }

    fn fit_the_assignment(&mut self, dice: &mut Dice) {
        let asks = dice.pick(&[Replay::Offered, Replay::Quoted]);
        match self.assignment {
            "classic" => {
                (self.range, self.limit, self.replay) = ((1, 100), Some(6), asks);
                self.opening = vec![Opening::Ready];
                self.with(&[Extra::Reveal, Extra::Goodbye]);
            }
            "lab" => {
                (self.opening, self.limit) = (vec![Opening::Lab], None);
                (self.prompt, self.win) = ("What is your guess? ", "You got it!");
                self.feedback = ["Nope, too low.", "Nope, too high."];
                self.range_shown = dice.pick(&[RangeShown::Nowhere, RangeShown::InTheBanner]);
                self.replay = Replay::Never;
                self.without(&[Extra::Clock, Extra::Echo]);
            }
            "levels" => {
                let level = dice.pick(&[Opening::LevelByName, Opening::LevelByNumber]);
                (self.opening, self.range, self.replay) =
                    (vec![Opening::Name, level], (1, 100), asks);
                self.range_shown = dice.pick(&[RangeShown::InThePrompt, RangeShown::InTheBanner]);
                self.limit = Some(10);
                self.with(&[Extra::Left, Extra::ScoreFile]);
                self.set(Extra::Leaderboard, dice.one_in(2));
            }
            _ => {
                // Nobody sets a game that is hardly ever won.
                let least = (self.range.1 as u32).ilog2() as i64 - 3;
                self.limit =
                    self.limit.map(|limit| limit.max(least + i64::from(self.range.1 > 100)));
                if self.opening.contains(&Opening::Top) && !self.tongue.is_english {
                    self.opening.clear();
                }
                if self.replay == Replay::Endless {
                    // Its banner alone shows that a new round has begun.
                    self.with(&[Extra::Banner]);
                    self.without(&[Extra::Reminder]);
                }
            }
        }
    }

    pub fn has(&self, extra: Extra) -> bool {
        self.extras.contains(&extra)
    }

    pub fn set(&mut self, extra: Extra, is_on: bool) {
        self.extras.retain(|&other| other != extra);
        self.extras.extend(is_on.then_some(extra));
    }

    pub fn with(&mut self, extras: &[Extra]) {
        extras.iter().for_each(|&extra| self.set(extra, true));
    }

    pub fn without(&mut self, extras: &[Extra]) {
        extras.iter().for_each(|&extra| self.set(extra, false));
    }
}
