//! How the checker chooses its guesses.

use crate::check::experiment::{MANY_ATTEMPTS, Plan};
use crate::check::read::{Evidence, Game, Turn, Way};
use crate::engine::Candidates;

/// Ends a game in which nothing that we type makes progress.
const MOST_TURNS: usize = 150;
/// So many runs without a win suggest that there is none to be had.
const MANY_RUNS: usize = 40;
/// Well beyond any usual range, and well within what C and Java can read.
const FAR: i64 = 100_000_000;
/// As text, 9 comes after nearly every number and 10 before, so these two
/// guesses catch a program that compares text.
const OUT_OF_ORDER_AS_TEXT: [i64; 2] = [9, 10];

/// What is known from other games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    pub limit: Option<usize>,
    pub hunch: Option<Candidates>,
    /// Where secrets seem to end, in a program that does not say.
    top: Option<i64>,
    /// A number near which a secret has been.
    lately: i64,
    gives_directions: bool,
    /// Whether the program has refused a guess that its feedback had ruled out.
    refuses_misses: bool,
    /// Whether so many games have been lost that perhaps none can be won.
    is_never_won: bool,
    /// The limit that the assignment sets.
    pub required: usize,
    /// The secret of the game before, in the same run.
    pub last_secret: Option<i64>,
    /// Differs from run to run, so that games take different paths.
    pub serial: usize,
}

impl Memory {
    pub fn of(evidence: &Evidence) -> Self {
        let turns = || evidence.first_games().flat_map(|game| game.turns.iter().rev().skip(1));
        Self {
            limit: evidence.limit(),
            hunch: evidence.hunch(),
            top: likely_top(evidence),
            lately: median_guess(evidence),
            gives_directions: evidence.gives_directions(),
            refuses_misses: turns().any(|turn| !turn.is_possible() && !turn.is_miss()),
            is_never_won: !evidence.has_won() && evidence.runs.len() > MANY_RUNS,
            ..Self::default()
        }
    }

    /// The next guess in `game`; `None` when there is nothing more to find out.
    pub fn next_guess(self, plan: Plan, game: &Game) -> Option<i64> {
        let (range, made) = (game.opening.range, game.turns.len());
        let promised = self.required.max(game.opening.promise().unwrap_or(0));
        let enough = MANY_ATTEMPTS.max(promised + 1);
        let is_past_the_limit = made > self.limit.unwrap_or(self.required);
        let ends = |inset: i64, top: i64| {
            let ends = [range.min().saturating_add(inset), top.saturating_sub(inset)];
            // The order alternates, so that words such as "first" are not taken for a direction.
            ends.get((made + self.serial) % 2).copied()
        };
        match (plan, made) {
            _ if made >= MOST_TURNS.max(enough) => None,
            (_, 2..) if game.turns[0].is_answered_twice => None,
            // Some programs wrongly refuse the very ends.
            (Plan::Probe, 0 | 1) => ends((range.size() > 5).into(), range.max()),
            (Plan::WideProbe, 0 | 1) => ends(0, FAR),
            (Plan::Probe | Plan::WideProbe, _) if !game.has_a_direction() => None,
            (Plan::Ends | Plan::Draw, 0 | 1) => ends(0, range.max()),
            (Plan::Try(number), 0) => Some(number),
            (Plan::Same, 0) if self.last_secret.is_some() => self.last_secret,
            (Plan::Below, 0) | (Plan::Stray, 1) => range.min().checked_sub(1),
            (Plan::Above, 0) => range.max().checked_add(1),
            // Only a limit can show what a guess outside the range has cost.
            (Plan::Stray, 3..) | (Plan::Below | Plan::Above, 2..) if is_past_the_limit => None,
            (Plan::Stray, 2..) => range.max().checked_add(made as i64 - 1),
            (Plan::Narrow, 1) if self.attempts_left(game).is_some_and(|left| left < 4) => None,
            (Plan::Once, 1..) | (Plan::Narrow, 2..) | (Plan::Repeat, 8..) => None,
            (Plan::Repeat, _) => Some(self.lately),
            (Plan::Creep | Plan::Miss | Plan::Pinch, _) if made >= enough => None,
            (Plan::Pinch, _) => Self { serial: made, hunch: None, ..self }.creep(game),
            (Plan::Creep | Plan::Below | Plan::Above | Plan::Once | Plan::Stray, _) => {
                self.creep(game)
            }
            (Plan::Miss, 1..) if self.is_time_to_miss(game) => self.stall(game),
            // Halving takes the same path each time, and may always end before it is bounded.
            (Plan::Miss, 0) if game.opening.stated.is_some() && self.serial % 3 == 2 => {
                Some(Candidates::from(range).nth(range.size() * 7 / 8))
            }
            // A search would find a fixed secret every time.
            (Plan::Miss, _) if self.hunch.is_some_and(|it| it.count() == 1) => self.creep(game),
            (Plan::Halve | Plan::Narrow, _) => {
                Self { limit: None, hunch: None, ..self }.search(game, false)
            }
            // The last attempt may draw no direction, so only an earlier one shows a win denied.
            (Plan::Win, _) if self.is_never_won && self.serial.is_multiple_of(3) => {
                Self { limit: self.limit.map(|limit| limit - 1), ..self }.search(game, false)
            }
            (Plan::WinLast, _) => self.search_to_the_last(game),
            _ => self.search(game, false),
        }
    }

    /// The middle if attempts are plenty. Otherwise a guess that leaves on one side just
    /// what the other attempts can search: that wins as often, and its last guess is
    /// forced, which proves more.
    fn search(self, game: &Game, to_the_last: bool) -> Option<i64> {
        let open = self.open(game)?;
        let likely = self.hunch.and_then(|hunch| open.within(hunch)).unwrap_or(open);
        let wish = match self.attempts_left(game) {
            _ if !self.gives_directions && !game.has_a_direction() => {
                // With nothing to go by, each game starts somewhere else.
                likely.nth((likely.count() / 2 + 7919 * self.serial as u128) % likely.count())
            }
            Some(left) if to_the_last || likely.count() > reach(left) => {
                let side = reach(left - 1).min(likely.count() - 1);
                likely.nth(if self.tosses_heads(left) { side } else { likely.count() - 1 - side })
            }
            _ => likely.middle(),
        };
        untried(game, open, wish)
    }

    /// A coin for each of a game's choices. The bits of the serial number are the tosses, so
    /// that successive runs go through every pattern.
    fn tosses_heads(self, choice: usize) -> bool {
        let bit = |place: usize| (self.serial >> place) % 2;
        bit(choice % 8) == bit(0)
    }

    fn search_to_the_last(mut self, game: &Game) -> Option<i64> {
        // Games that tell little agree on a wide stretch by chance.
        self.hunch = self.hunch.filter(|hunch| hunch.count() == 1);
        let open = self.open(game)?;
        let likely = self.hunch.and_then(|hunch| open.within(hunch)).unwrap_or(open);
        match self.attempts_left(game) {
            Some(left) if likely.count() <= reach(left - 1) => self.stall(game),
            _ => self.search(game, true),
        }
    }

    /// Guesses that are ruled out show the most when they lie on both sides of the secret.
    fn is_time_to_miss(self, game: &Game) -> bool {
        let is_late = match self.attempts_left(game) {
            Some(left) => left <= 3 || game.turns.len() > 3,
            None => game.turns.len() >= 2 + self.serial % 4,
        };
        is_late || game.is_bounded()
    }

    fn attempts_left(self, game: &Game) -> Option<usize> {
        self.limit.map(|limit| limit.saturating_sub(game.misses()).max(1))
    }

    /// Spends an attempt: on a number that is ruled out, if the program answers those.
    fn stall(self, game: &Game) -> Option<i64> {
        let is_answered = !self.refuses_misses && game.turns.iter().all(Turn::is_miss);
        ruled_out(game).filter(|_| is_answered).or_else(|| self.creep(game))
    }

    /// An end of the candidates: the one further from the hunch, or else each in turn.
    fn creep(self, game: &Game) -> Option<i64> {
        let range = game.opening.range;
        let open = game.left()?.within(range.into())?;
        let inside = open.between(i128::from(range.min()) + 1, i128::from(range.max()) - 1);
        let open = inside.filter(|_| range.size() > 20).unwrap_or(open);
        let from_below = match self.hunch {
            Some(hunch) if hunch.count() < open.count() => hunch.middle() > open.middle(),
            // The top of a range that is only assumed may be refused.
            _ => self.serial.is_multiple_of(2) || game.opening.stated.is_none(),
        };
        untried(game, open, if from_below { open.lowest() } else { open.highest() })
    }

    /// The candidates in the range. With none, a growing stretch beyond it.
    fn open(self, game: &Game) -> Option<Candidates> {
        let (left, range) = (game.left()?, game.opening.range);
        // A range that is only assumed may end below a guess that drew no feedback.
        let is_open_ended = game.opening.stated.is_none() && left.highest() == i64::MAX;
        let unanswered = game.turns.iter().filter(|turn| turn.way().is_none());
        let refused = unanswered.map(|turn| turn.guess.saturating_sub(1)).min();
        let refused = refused.filter(|_| self.gives_directions && is_open_ended);
        let top = self.top.filter(|&top| game.opening.stated.is_none() && top > range.min());
        let (min, max) = (i128::from(range.min()), i128::from(top.unwrap_or(range.max())));
        let (lowest, highest) = (i128::from(left.lowest()), i128::from(left.highest()));
        let below_refusals = refused.and_then(|top| left.between(min, top.into()));
        below_refusals.or(left.between(min, max)).or_else(|| {
            let left = left.between((-FAR).into(), FAR.into())?;
            if lowest > max {
                left.between(lowest, lowest + 4 * (lowest - max - 1))
            } else {
                left.between(highest - 4 * (min - highest - 1), highest)
            }
        })
    }
}

/// The first round number that nearly all secrets so far can have been below.
fn likely_top(evidence: &Evidence) -> Option<i64> {
    let least = |game: &Game| game.secret.or(Some(game.left()?.lowest().saturating_add(2)));
    let secrets = Vec::from_iter(evidence.first_games().filter_map(least).filter(|&it| it > 0));
    let above = |top: &i64| secrets.iter().filter(|&secret| secret > top).count();
    let mut tops = [10, 20, 50, 100, 1000, 10_000, 1_000_000].into_iter();
    tops.find(|top| 8 * above(top) <= secrets.len()).filter(|_| secrets.len() >= 6)
}

/// The median of the last guesses that had others on both sides, or else of all.
fn median_guess(evidence: &Evidence) -> i64 {
    let has_bounds = evidence.first_games().any(Game::is_bounded);
    let games = evidence.first_games().filter(|game| game.is_bounded() || !has_bounds);
    let mut last = Vec::from_iter(games.filter_map(|game| Some(game.turns.last()?.guess)));
    last.sort_unstable();
    last.get(last.len() / 2).copied().unwrap_or_default()
}

/// The secrets that so many attempts are sure to find.
fn reach(attempts: usize) -> u128 {
    (1 << attempts.min(100)) - 1
}

/// A new number in the range that the feedback rules out, on each side
/// of the candidates in turn.
fn ruled_out(game: &Game) -> Option<i64> {
    let (left, range) = (game.left()?, game.opening.range);
    let is_new = |number: &i64| game.turns.iter().all(|turn| turn.guess != *number);
    let below = (range.min()..left.lowest()).rev().find(is_new);
    let above = (left.highest()..=range.max()).skip(1).find(is_new);
    let as_text = OUT_OF_ORDER_AS_TEXT.into_iter().filter(|&number| range.contains(number));
    let as_text = as_text.filter(|&number| !left.contains(number)).find(is_new);
    let is_too_low = game.turns.last()?.way() == Some(Way::Up);
    let nearest = if is_too_low { above.or(below) } else { below.or(above) };
    as_text.filter(|_| game.turns.len() > 1).or(nearest)
}

/// The candidate nearest to `wish` that has not been guessed, and perhaps refused.
fn untried(game: &Game, open: Candidates, wish: i64) -> Option<i64> {
    let steps = 0..=game.turns.len() as i64;
    let nearest = steps.flat_map(|step| [wish.saturating_add(step), wish.saturating_sub(step)]);
    let is_new = |number: &i64| game.turns.iter().all(|turn| turn.guess != *number);
    nearest.filter(is_new).find(|&number| open.contains(number))
}
