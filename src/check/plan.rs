//! How the checker chooses its guesses.

use super::game::Game;
use super::words::Way;
use crate::engine::Candidates;

/// Ends a game in which nothing that we type makes progress.
const MOST_TURNS: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Find the secret.
    Win,
    /// Try this number, and then find the secret.
    Try(i64),
    /// Find the secret with the very last attempt.
    WinLast,
    /// Make this many guesses that are possible but hardly ever right.
    Creep(usize),
    /// After one in the middle, make this many guesses that its feedback rules
    /// out, or else creep.
    Miss(usize),
    /// Guess these numbers, each once, and no more.
    Only(i64, i64),
}

/// What is known from other games.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub limit: Option<usize>,
    /// Where the secret has been lately, if it seems not to change.
    pub hunch: Option<Candidates>,
    /// The highest that a secret is known to have been, since the range may be wrong.
    pub highest: i64,
    /// Differs from game to game, so that games take different paths.
    pub round: usize,
}

impl Plan {
    /// The next guess; `None` when there is nothing more to find out.
    pub fn next(self, game: &Game, memory: Memory) -> Option<i64> {
        let (range, made) = (game.setup.range, game.turns.len());
        let searches = matches!(self, Self::Win | Self::Try(_) | Self::WinLast);
        let top = if searches { range.max().max(memory.highest) } else { range.max() };
        let open = open(game, top).filter(|_| made < MOST_TURNS)?;
        let hunch = memory.hunch.and_then(|hunch| open.within(hunch));
        let attempts_left = memory.limit.map(|limit| limit.saturating_sub(game.survived()).max(1));
        let stall =
            || miss(game).or_else(|| untried(game, open, far_end(open, hunch, memory.round)));
        let wish = match self {
            Self::Only(first, second) => {
                return [Some(first), (second != first).then_some(second)].get(made).copied()?;
            }
            Self::Try(number) if made == 0 => return Some(number),
            Self::Creep(most) | Self::Miss(most) if game.survived() >= most => return None,
            Self::Miss(_) if made > 0 => return stall(),
            Self::Miss(_) => {
                open.nth(((open.count() - 1) / 2).saturating_sub(memory.round as u128 % 3))
            }
            // Some programs wrongly refuse the very ends of the range.
            Self::Creep(_) if made == 0 && open.count() > 4 => far_end(
                open.between(i128::from(range.min()) + 1, i128::from(range.max()) - 1)?,
                hunch,
                memory.round,
            ),
            Self::Creep(_) => far_end(open, hunch, memory.round),
            Self::WinLast
                if attempts_left.is_some_and(|left| is_early(hunch.unwrap_or(open), left)) =>
            {
                return stall();
            }
            Self::WinLast => pivot(hunch.unwrap_or(open), attempts_left, true, memory.round),
            Self::Win | Self::Try(_) => {
                pivot(hunch.unwrap_or(open), attempts_left, false, memory.round)
            }
        };
        untried(game, open, wish)
    }
}

/// The candidates from the start of the range to `top`. With none, a growing stretch beyond it.
fn open(game: &Game, top: i64) -> Option<Candidates> {
    let left = game.candidates()?;
    let (min, max) = (i128::from(game.setup.range.min()), i128::from(top));
    let (lowest, highest) = (i128::from(left.lowest()), i128::from(left.highest()));
    left.between(min, max).or_else(|| {
        // C would wrap a larger guess round, and so seem to answer another.
        let left = left.between(i32::MIN.into(), i32::MAX.into())?;
        if lowest > max {
            left.between(lowest, lowest + 4 * (lowest - max - 1))
        } else {
            left.between(highest - 4 * (min - highest - 1), highest)
        }
    })
}

/// The secrets that so many attempts are sure to find.
fn reach(attempts: usize) -> u128 {
    (1 << attempts.min(100)) - 1
}

fn is_early(open: Candidates, attempts_left: usize) -> bool {
    open.count() <= reach(attempts_left - 1)
}

/// The middle if attempts are plenty. Otherwise a guess that leaves on one side just
/// what the other attempts can search: that wins as often, and its last guess is
/// forced, which proves more.
fn pivot(open: Candidates, attempts_left: Option<usize>, always: bool, round: usize) -> i64 {
    match attempts_left {
        Some(left) if always || open.count() > reach(left) => {
            let side = reach(left - 1).min(open.count() - 1);
            open.nth(if round >> (left % 8) & 1 == round & 1 {
                side
            } else {
                open.count() - 1 - side
            })
        }
        _ => open.middle(),
    }
}

/// An end of `open`: the one further from the hunch, or else each in turn.
fn far_end(open: Candidates, hunch: Option<Candidates>, round: usize) -> i64 {
    let low = hunch.map_or(round.is_multiple_of(2), |hunch| hunch.middle() > open.middle());
    if low { open.lowest() } else { open.highest() }
}

/// A new number in the range that the feedback rules out, while the program answers those.
fn miss(game: &Game) -> Option<i64> {
    if game.turns.iter().any(|turn| turn.reading.way.is_none()) {
        return None;
    }
    let is_new = |number: &i64| game.turns.iter().all(|turn| turn.guess != *number);
    let range = game.setup.range;
    game.turns.iter().find_map(|turn| match turn.reading.way? {
        Way::Up => (range.min()..turn.guess).rfind(is_new),
        Way::Down => (turn.guess..=range.max()).find(is_new),
    })
}

/// The candidate nearest to `wish` that has not been guessed, and perhaps refused.
fn untried(game: &Game, open: Candidates, wish: i64) -> Option<i64> {
    let steps = 0..=game.turns.len() as i64;
    let mut nearest = steps.flat_map(|step| [wish.saturating_add(step), wish.saturating_sub(step)]);
    nearest
        .find(|&number| open.contains(number) && game.turns.iter().all(|turn| turn.guess != number))
}
