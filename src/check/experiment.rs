//! What a run can be for. Judges ask for experiments, and `explore` carries them out.

use serde::{Deserialize, Serialize};

use crate::engine::Range;

/// The players' names: short, letters only, and unlikely to be in a file by chance.
pub const FIRST_PLAYER: &str = "Zephy";
pub const SECOND_PLAYER: &str = "Quilo";

/// A program may keep only this many letters of a name.
pub const INITIALS: usize = 3;

/// The probes of each kind that may draw no feedback before the kind is given up.
pub const PROBES: usize = 12;

/// More wrong guesses than this count as unlimited, unless a limit is promised or required.
pub const MANY_ATTEMPTS: usize = 20;

/// A spelling is a place in the list of ways to give an answer, likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Experiment {
    /// One game.
    Play(Plan),
    /// One game that owes nothing to the last run: it starts a second later, in case
    /// the clock is the seed, and types other numbers at questions that it cannot read.
    Later(Plan),
    /// A game, an answer to whatever is asked next, and a second game if one begins.
    Again { first: Plan, yes: bool, spelling: usize, second: Plan },
    /// Three games, with a yes and then a no in these spellings.
    Series { yes: usize, no: usize },
    /// A miss, and then guesses outside the range for as long as attempts should last.
    Stray,
    /// A game lost on one of the assignment's levels.
    Level { place: usize, spelling: usize },
    /// A game won with this seed.
    Seed(i64),
    /// A game in which the dice are forced to one side, and this number is tried first.
    Forced(Side, i64),
    /// "No" to the first question.
    Decline { spelling: usize },
    /// Text that ordinary play does not type.
    Bad(BadInput),
    /// The steps of one of the assignment's scenarios, on the level that it chooses.
    Scenario { place: usize, level: usize },
    /// Ctrl-D in place of a guess.
    EndOfInput,
    /// A game won and left. If it was, a `Return` is the next run.
    Save,
    /// Like `Save`, but by a second player in the folder that the first one left.
    Return,
    /// Like `Save`, but with two games, on the second level.
    SaveMore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BadInput {
    /// A lower bound above the upper, and then one equal to it.
    Bounds,
    /// Good bounds that are in the wrong order as text.
    BoundsAsText,
    /// A level that is not on offer, and again if it is refused: this number, or one that is far off.
    Level(Option<i64>),
    /// A word in place of the first guess, twice running.
    Word,
    /// A word in the middle of a game, which is then played on.
    LaterWord,
    /// An empty line in place of the first guess.
    Blank,
}

/// An end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Lowest,
    Highest,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Lowest, Self::Highest];

    /// The number so many `steps` beyond this end of `range`.
    pub fn beyond(self, range: Range, steps: i64) -> i64 {
        match self {
            Self::Lowest => range.min().saturating_sub(steps),
            Self::Highest => range.max().saturating_add(steps),
        }
    }
}

/// The most runs that are spent on one experiment.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    Once = 1,
    /// To show a fault twice.
    Twice = 2,
    /// For what a run shows unless it is cut off, or its secret is unlucky.
    Few = 3,
    /// For what every other run shows.
    Several = 8,
    /// For what takes several of those.
    Dozen = 12,
    /// For what one run in three shows: creeping through 1 to 10 seldom loses with 7 attempts.
    /// It also brings the chance of a coincidence below one in a million.
    Many = 60,
    /// For what needs luck: three attempts win 7 games in 100.
    Lucky = 300,
    /// To draw one given secret in 100.
    Thorough = 3000,
}

/// How the guesses of one game are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Plan {
    /// Guess near both ends, where the true answers are known, and then find the secret.
    Probe,
    /// Like `Probe`, for a range that may be far wider than it seems.
    WideProbe,
    /// Find the secret.
    Win,
    /// Always guess the middle, which tells the most about a secret that is not found.
    Halve,
    /// Wait a second, so that the clock has moved by the next game, and find the secret.
    SlowWin,
    /// Find the secret with the very last attempt.
    WinLast,
    /// Try the secret of the game before, and then find the secret.
    Same,
    /// Try this number, and then find the secret.
    Try(i64),
    /// Try both ends of the range, and then find the secret.
    Ends,
    /// The same, in the long wait for both ends to be drawn.
    Draw,
    /// Guess the middle twice, or once if attempts are few.
    Narrow,
    /// Like `Creep`, from each side in turn, which soon shows a secret that has moved.
    Pinch,
    /// Lose by guesses that are possible but hardly ever right, which every program counts.
    Creep,
    /// Lose for certain, by guesses that the feedback has ruled out.
    Miss,
    /// Make the same guess again and again.
    Repeat,
    /// Guess just below the range, or just above it, and then creep.
    Below,
    Above,
    /// Miss, and then keep outside the range.
    Stray,
    /// Make one guess.
    Once,
}

impl Experiment {
    /// Two games, with a yes between them.
    pub fn again(first: Plan, spelling: usize, second: Plan) -> Self {
        Self::Again { first, yes: true, spelling, second }
    }

    /// A game, and a no.
    pub fn leave(first: Plan, spelling: usize) -> Self {
        Self::Again { first, yes: false, spelling, second: Plan::Once }
    }

    /// The place of its level among the assignment's.
    pub fn level(self) -> usize {
        match self {
            Self::Level { place: level, .. } | Self::Scenario { level, .. } => level,
            other => usize::from(other == Self::SaveMore),
        }
    }

    pub fn forced_side(self) -> Option<Side> {
        if let Self::Forced(side, _) = self { Some(side) } else { None }
    }

    /// Whether its runs are unlike any player's, and so say nothing about the others.
    pub fn stands_apart(self) -> bool {
        matches!(self, Self::Forced(..) | Self::Scenario { .. })
    }

    /// Whether the checker lets a second pass, before the run or in it.
    pub fn waits(self) -> bool {
        matches!(self, Self::Later(_)) || self.plan() == Some(Plan::SlowWin)
    }

    /// Whether it is worth only the time that is to spare.
    pub fn is_a_long_shot(self) -> bool {
        self.plan() == Some(Plan::Draw)
    }

    pub fn is_probe(self) -> bool {
        matches!(self.plan(), Some(Plan::Probe | Plan::WideProbe))
    }

    /// The plan of its first game, if that is an ordinary one.
    pub fn plan(self) -> Option<Plan> {
        match self {
            Self::Play(plan) | Self::Later(plan) | Self::Again { first: plan, .. } => Some(plan),
            Self::Save | Self::Seed(_) => Some(Plan::Win),
            _ => None,
        }
    }
}
