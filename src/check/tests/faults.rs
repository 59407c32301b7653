//! The mistakes that the fake programs can make, and what the checker must say of each.

use super::style::{Dice, Extra, Opening, RangeShown, Replay, Style};
use crate::assignment::Check;

/// What a program must have for a fault to be one, or for anybody to see it.
#[derive(Clone, Copy)]
pub enum Need {
    Any,
    For(&'static str),
    /// The fault is in what words mean, so they must be ones that the checker knows.
    Listed,
    English,
    Plain,
    /// After "too high", words that are not known to be praise may be those of a loss.
    KnownPraise,
    Stated,
    WordedPrompt,
    Limit,
    /// Its losing words must be known, or be drawn by a guess that cannot be right.
    ClearLoss,
    /// The fault shows only on a right guess, so one game in five must be winnable.
    Winnable,
    AsksAgain,
    NoRestart,
    /// Whether the checker's dice are loaded. Other programs have them seven times in eight.
    Loaded(bool),
    /// No answer before the game can have changed the range.
    NoChoice,
    With(Extra),
    Without(Extra),
}

macro_rules! faults {
    ($($name:ident: $check:ident, $words:literal, [$($need:expr),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fault { $($name),* }

        /// Each fault, its check, words that the report must have, and what it needs.
        pub const FAULTS: &[(Fault, Check, &str, &[Need])] = {
            use Need::*;
            &[$((Fault::$name, Check::$check, $words, &[$($need),*])),*]
        };
    };
}

faults! {
    SyntaxError: Runs, "SyntaxError: expected ':'", [Any];
    Empty: Runs, "something calls it", [Any];
    CrashOnLoss: Runs, "TypeError", [Limit];
    CrashAfterWin: Runs, "NameError", [Winnable];
    CrashOnReplay: Runs, "NameError", [Winnable, AsksAgain];
    Spins: Runs, "endless loop", [For("classic")];
    Floods: Runs, "prints without end", [Plain];
    NeverAsks: Opening, "without asking", [For("classic")];
    IgnoresNo: Opening, "all the same", [For("classic")];
    BoundsCheckedOnce: Opening, "second bad pair", [For("lab")];
    BoundsUnchecked: Opening, "both bounds", [For("lab")];
    NoName: Opening, "a name", [For("levels")];
    BadLevelCrashes: Opening, "KeyError", [For("levels")];
    NeverWins: Win, "test for a right guess", [Winnable];
    LastGuessLoses: Win, "game was lost", [ClearLoss, Winnable, Limit, Without(Extra::FeedbackOnTheLast)];
    WinAndLoss: Win, "also said", [Winnable, Limit, Listed];
    WinAndMiss: Win, "it was wrong", [Winnable, Plain, KnownPraise, NoRestart];
    HighWins: Win, "equals the secret", [Plain, English, Stated];
    WinGoesOn: Win, "Leave the guessing loop", [ClearLoss, Winnable, NoRestart];
    StopsSilently: Win, "did not say whether", [NoRestart, Without(Extra::RefusesRuledOut)];
    Reversed: Feedback, "Swap", [Plain];
    Redrawn: Feedback, "secret changes between guesses", [Without(Extra::RefusesRuledOut), Without(Extra::Clock), NoRestart];
    OutsideTheRange: Feedback, "but the range is", [Stated, Plain, Loaded(false)];
    AnswersTwice: Feedback, "two answers", [Plain, WordedPrompt, Without(Extra::NumberedPrompt), Without(Extra::Echo), Without(Extra::AsksToGoOn)];
    Fixed: Random, "no fixed seed", [Any];
    Narrow: Random, "kept to", [For("classic")];
    NeverTheTop: Random, "can never be", [Stated, NoChoice, Loaded(true)];
    OneBelow: Random, "The secret can be", [Stated, NoChoice, Loaded(true)];
    AllOneLower: Random, ", and can never be", [Stated, NoChoice, Loaded(true)];
    SameSecretAgain: Random, "new one for each game", [Winnable, AsksAgain];
    ShowsSecret: SecretHidden, "before the first guess", [Any];
    SecretWithFeedback: SecretHidden, "beside the feedback", [Any];
    OneAttemptMore: Attempts, "asks for 6", [For("classic")];
    OneAttemptFewer: Attempts, "promises", [Limit, English, With(Extra::Promise), Without(Extra::Left)];
    NoReveal: Attempts, "losing message", [For("classic")];
    WrongCountLeft: Attempts, "remain", [Limit, English, With(Extra::Left)];
    WrongCountUsed: Attempts, "Count every guess once", [Winnable, English, With(Extra::Used)];
    NoReset: Attempts, "Reset the count", [Winnable, Limit, AsksAgain];
    OneLevel: Attempts, "the assignment asks for", [For("levels")];
    NoCount: Attempts, "not shown", [For("levels"), Without(Extra::NumberedPrompt), Without(Extra::Chatter)];
    NoRangeCheck: OutOfRange, "like any wrong guess", [Stated];
    TakesOneBelow: OutOfRange, "like any wrong guess", [Stated];
    RefusesTheTop: OutOfRange, "< is not <=", [Stated];
    RangeTestedOnce: OutOfRange, "not the game's first guess", [Stated, Plain];
    FreeRangeCheck: OutOfRange, "costs no attempt", [For("classic")];
    WordCrashes: NotANumber, "ValueError", [Any];
    SecondWordCrashes: NotANumber, "ValueError", [Any];
    LaterWordCrashes: NotANumber, "ValueError", [Any];
    BlankCrashes: NotANumber, "after Enter is pressed", [Any];
    WordResets: NotANumber, "more attempts than before", [For("levels")];
    WordEnds: NotANumber, "ends the game", [Any];
    NoReplay: Replay, "without asking", [For("classic")];
    NoReplayAfterLoss: Replay, "After a loss", [Limit, AsksAgain, Listed];
    YesExits: Replay, "does not start", [AsksAgain, Listed];
    TwoGamesOnly: Replay, "After a second game", [For("classic")];
    NoPlaysOn: Replay, "starts another game", [AsksAgain, Listed];
    NeverWaits: Replay, "does not wait", [AsksAgain, Listed];
    NoFarewell: Wording, "\"Farewell\" is missing", [For("classic")];
    OneFarewell: Wording, "after this no", [For("classic")];
    WrongSeed: Seeded, "random.seed", [For("lab")];
    NoScoreFile: ScoreFile, "no file holds", [For("levels")];
    NameWithoutScore: ScoreFile, "no score beside it", [For("levels")];
    SameScore: ScoreFile, "the same score", [For("levels")];
    Overwrites: ScoreFile, "earlier score is gone", [For("levels")];
    FalseHint: Hint, "hint is false", [For("levels"), With(Extra::Hint)];
    IgnoresTheEnd: EndOfInput, "keeps going", [Any];
}

/// A random style that has all that is needed.
pub fn style_with(needs: &[Need], dice: &mut Dice) -> Style {
    let assignment =
        needs.iter().find_map(|need| if let Need::For(name) = need { Some(*name) } else { None });
    loop {
        let mut style = Style::new(assignment.unwrap_or("any"), dice);
        let sets_own_rules = style
            .opening
            .iter()
            .any(|one| matches!(one, Opening::Top | Opening::Bounds | Opening::Turns));
        let fits = needs.iter().all(|&need| match need {
            Need::Any | Need::For(_) => true,
            Need::Listed => style.tongue.is_listed,
            Need::English => style.tongue.is_english,
            Need::Plain => style.tongue.is_listed && style.feedback == style.tongue.feedback[0],
            Need::KnownPraise => style.win.starts_with("Co"),
            Need::WordedPrompt => style.prompt.contains(char::is_alphabetic),
            Need::Stated => style.range_shown != RangeShown::Nowhere && !sets_own_rules,
            // A game must be possible to lose without a guess that is ruled out.
            Need::Limit => {
                style.limit.is_some_and(|limit| 2 * limit <= style.range.1) && !sets_own_rules
            }
            Need::Winnable => style.limit.is_none_or(|limit| 5 << limit > style.range.1),
            Need::ClearLoss => style.tongue.is_listed || !style.has(Extra::RefusesRuledOut),
            Need::AsksAgain => style.replay == Replay::Offered,
            Need::NoRestart => style.replay != Replay::Endless,
            Need::NoChoice => style
                .opening
                .iter()
                .all(|one| matches!(one, Opening::Name | Opening::Ready | Opening::Pause)),
            Need::Loaded(has_dice) => {
                style.has_dice = has_dice;
                true
            }
            Need::With(extra) | Need::Without(extra) => {
                style.set(extra, matches!(need, Need::With(_)));
                true
            }
        });
        if fits {
            return style;
        }
    }
}

impl Fault {
    /// Whether `check` may have it in place of its own. A secret outside the range is a fault of
    /// the draw, which `random` reports if its own runs happen to show it.
    pub fn may_go_to(self, check: Check) -> bool {
        (self, check) == (Self::OutsideTheRange, Check::Random)
    }

    /// Whether a program with this fault truly breaks another check as well.
    pub fn also_breaks(self, check: Check) -> bool {
        match self {
            Self::NoName => check == Check::ScoreFile,
            Self::OutsideTheRange => check == Check::OutOfRange,
            _ => false,
        }
    }
}
