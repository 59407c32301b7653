//! The account of one game: its attempts, how it ended, and the secrets that fit.

use super::directions::Way;
use super::heard::Heard;
use super::opening::Opening;
use super::prompt::{NO_SIGN, Prompt};
use super::sentence::{Cue, Sentence};
use super::turn::{Meaning, Turn};
use crate::check::experiment::{Experiment, Plan, Side};
use crate::check::recording::Input;
use crate::engine::{Candidates, Range};

#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub heard: &'a Heard,
    /// Whether it follows another game in the same run.
    pub is_second: bool,
    pub opening: Opening<'a>,
    pub turns: Vec<Turn<'a>>,
    pub end: End,
    pub mishap: Option<Mishap<'a>>,
    /// Whether other games have gone on after as many guesses.
    pub has_attempts_left: bool,
    pub next: Next,
    /// The winning guess, or the number that a loss revealed.
    pub secret: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won,
    Lost,
    /// It ended, and its words do not tell how.
    Unclear,
    /// No number fits the feedback.
    Conflict,
    /// The checker stopped guessing, or the program crashed or was cut off.
    Unfinished,
}

/// What is odd about the words with which a game ended.
#[derive(Clone, Copy, Debug)]
pub enum Mishap<'a> {
    /// It stopped with nothing but what follows every game.
    Wordless,
    /// It was won, and this sentence says that it was lost.
    AlsoLost(&'a Sentence),
    /// It was won, and this sentence calls the guess too high or too low.
    AlsoMissed(&'a Sentence),
    /// After one miss it went back to its opening questions.
    StartsOver,
}

/// What a program does after a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Exits,
    /// It crashed, hung or was cut off.
    Dies,
    AsksForAGuess,
    /// It asks a yes or a no, or shows a menu.
    AsksToPlay,
    /// It asks one of the questions that come before a game.
    Reopens,
    /// It waits, and its prompt is not known.
    Waits,
}

impl Next {
    pub fn may_take_a_guess(self) -> bool {
        matches!(self, Self::AsksForAGuess | Self::Waits)
    }

    pub fn may_take_a_yes(self) -> bool {
        matches!(self, Self::AsksToPlay | Self::Waits)
    }
}

impl<'a> Game<'a> {
    pub fn purpose(&self) -> Experiment {
        self.heard.run.purpose
    }

    pub fn has_plan(&self, plan: Plan) -> bool {
        self.purpose().plan() == Some(plan)
    }

    /// Whether it began a run, under the usual rules. A second game may have inherited a count,
    /// and another level has another limit.
    pub fn is_first(&self) -> bool {
        !self.is_second && self.purpose().plan().is_some()
    }

    /// Whether its secret was drawn with forced dice.
    pub fn is_forced(&self) -> bool {
        !self.is_second && self.purpose().forced_side().is_some()
    }

    pub fn is_won(&self) -> bool {
        self.end == End::Won
    }

    /// Whether it was won in known words, and not only by ending early.
    pub fn is_praised(&self) -> bool {
        self.ending(End::Won).is_some_and(|turn| turn.news_of(Cue::Won).is_some())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.end, End::Won | End::Lost | End::Unclear)
    }

    /// Whether what was typed as a first guess was answered as one.
    pub fn is_played(&self) -> bool {
        let is_answered = |turn: &Turn| turn.is_miss() || turn.is_sure();
        self.turns.first().is_some_and(is_answered) || matches!(self.end, End::Won | End::Lost)
    }

    /// The last turn, if the game ended as `end`.
    pub fn ending(&self, end: End) -> Option<&Turn<'a>> {
        self.turns.last().filter(|_| self.end == end)
    }

    /// The last step that belongs to it.
    pub fn last_step(&self) -> usize {
        self.turns.last().map_or(self.opening.last_step(), |turn| turn.last_step)
    }

    /// Whether nothing but bad input has been typed from its last step up to `step`.
    pub fn reaches(&self, step: usize) -> bool {
        let mut since = self.heard.run.steps[..=step].iter().skip(self.last_step() + 1);
        since.all(|step| matches!(step.input, Input::Nonsense(_) | Input::Aside(_)))
    }

    /// The yes or no that was typed straight after it.
    pub fn decision(&self) -> Option<(bool, &'a str)> {
        match &self.heard.run.steps.get(self.last_step() + 1)?.input {
            Input::Decision(yes, typed) => Some((*yes, typed)),
            _ => None,
        }
    }

    pub fn last_prompt(&self) -> Prompt<'a> {
        self.heard.prompt(self.last_step())
    }

    /// Whether anything after its last guess shows that a new game is offered, or has begun.
    pub fn announces_a_game(&self) -> bool {
        let is_a_start = |said: &&Sentence| said.has(Cue::Again) || self.opening.has_said(said);
        self.next != Next::AsksForAGuess
            || self.turns.last().is_some_and(|turn| turn.news.iter().any(is_a_start))
    }

    /// The numbers that fit the feedback, inside the range or not; `None` if none do.
    pub fn left(&self) -> Option<Candidates> {
        self.turns.last().map_or(Some(Range::ALL.into()), |turn| turn.narrow(turn.left))
    }

    /// What the secret can have been: itself if it is known, and else a part of the range.
    pub fn secrets(&self) -> Option<Candidates> {
        let Some(left) = self.left() else {
            // Feedback that leaves no number may still have led to the secret's door.
            let guess = i128::from(self.turns.last()?.guess);
            return Candidates::from(Range::ALL).between(guess - 1, guess + 1);
        };
        match (self.secret, self.opening.stated) {
            (Some(secret), _) => left.between(secret.into(), secret.into()),
            (None, Some(range)) => left.within(range.into()),
            (None, None) => Some(left),
        }
    }

    /// Its secret, if only one fits, even where the program refuses that guess.
    pub fn only_secret(&self) -> Option<i64> {
        self.secrets().filter(|left| left.count() == 1).map(Candidates::lowest)
    }

    /// A guess that was too low and one that was too high, which no number fits.
    pub fn clash(&self) -> Option<[&Turn<'a>; 2]> {
        let (last, earlier) = self.turns.split_last().filter(|(last, _)| last.is_sure())?;
        let left = Some(last.surely_left).filter(|&left| last.narrow(left).is_none())?;
        let other = |way, at| earlier.iter().rfind(|it| (it.way(), it.guess) == (Some(way), at));
        match last.way()? {
            Way::Up => Some([last, other(Way::Down, left.highest().checked_add(1)?)?]),
            Way::Down => Some([other(Way::Up, left.lowest().checked_sub(1)?)?, last]),
        }
    }

    /// Two neighbours that were called too low and too high, which leaves no number between.
    pub fn gap(&self) -> Option<[&Turn<'a>; 2]> {
        self.clash().filter(|[low, high]| low.guess < high.guess)
    }

    /// The turn that shows the secret to lie outside the stated range, and on which side.
    pub fn outside(&self) -> Option<(&Turn<'a>, Side)> {
        let range = self.opening.stated?;
        if let Some(secret) = self.secret.filter(|&secret| !range.contains(secret)) {
            let side = if secret < range.min() { Side::Lowest } else { Side::Highest };
            return Some((self.turns.last()?, side));
        }
        self.turns.iter().find_map(|turn| {
            let side = if turn.sure_way()? == Way::Up { Side::Highest } else { Side::Lowest };
            (turn.guess == side.beyond(range, 0)).then_some((turn, side))
        })
    }

    /// Whether `turn` drew neither a direction nor an ending, though it was a new and fair guess.
    pub fn refuses(&self, turn: &Turn) -> bool {
        let is_new = self.turns.iter().all(|it| it.step >= turn.step || it.guess != turn.guess);
        let is_fair = turn.is_possible()
            && self.opening.stated.is_some()
            && self.opening.is_well_inside(turn.guess);
        turn.meaning == Meaning::Refused && is_new && is_fair
    }

    pub fn misses(&self) -> usize {
        self.turns.iter().filter(|turn| turn.is_miss()).count()
    }

    /// How many guesses used up its attempts. `None` unless it ended unwon, and each guess before
    /// the last was a miss.
    pub fn used_up(&self) -> Option<usize> {
        let is_unwon = matches!(self.end, End::Lost | End::Unclear);
        (is_unwon && self.turns.iter().rev().skip(1).all(Turn::is_miss)).then_some(self.turns.len())
    }

    /// Whether every guess is known to have cost an attempt. Good programs let
    /// others go free: those out of range, or ruled out already.
    pub fn is_countable(&self) -> bool {
        let is_in_range = |turn: &Turn| match self.opening.stated {
            Some(range) => range.contains(turn.guess),
            // With no direction and no range, a refusal cannot be told from a miss.
            None => !turn.is_miss() || turn.feedback.is_some(),
        };
        // Without a direction, a reply in other words than the rest may be a refusal.
        let plain = self.turns.iter().filter(|turn| turn.is_miss() && turn.feedback.is_none());
        let words = Vec::from_iter(plain.map(|turn| turn.said.first().map(|said| said.id)));
        let is_each_a_miss = self.misses() + usize::from(self.is_over()) == self.turns.len();
        let is_each_fair = self.turns.iter().all(|turn| turn.is_possible() && is_in_range(turn));
        is_each_fair && is_each_a_miss && words.iter().all(|it| *it == words[0])
    }

    /// Whether `turn` was followed by the game's first prompt.
    pub fn asks_again(&self, turn: &Turn) -> bool {
        let now = self.heard.prompt(turn.last_step);
        let first = self.heard.prompt(self.opening.last_step());
        let has_the_sign = now.sign() == first.sign() && now.sign().is_some_and(|it| it != NO_SIGN);
        let words = now.sentence().zip(self.opening.prompt());
        let has_the_words = words.is_some_and(|(now, first)| now.ends_like(first));
        self.heard.question(turn.last_step).is_some() && (has_the_sign || has_the_words)
    }

    /// Whether the first prompt drew feedback, at once or when it came again.
    pub fn is_answered_at_once(&self) -> bool {
        let answered = self.turns.iter().position(|turn| turn.way().is_some());
        answered.is_some_and(|place| self.turns[..place].iter().all(|turn| self.asks_again(turn)))
    }

    pub fn has_said(&self, way: Way) -> bool {
        self.turns.iter().any(|turn| turn.way() == Some(way))
    }

    pub fn has_a_direction(&self) -> bool {
        self.turns.iter().any(|turn| turn.way().is_some())
    }

    /// Whether it has guesses on both sides of the secret.
    pub fn is_bounded(&self) -> bool {
        Way::BOTH.into_iter().all(|way| self.has_said(way))
    }
}
