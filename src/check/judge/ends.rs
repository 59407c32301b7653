//! The part of `random` about the ends of the range. The dice are forced to each side, and the
//! game is played to see what the secret then is. A draw of 0 may rightly be a secret of 1.

use super::finding::{Sighting, Trouble, in_the_draw};
use super::proof::{chance_of, weigh_games};
use crate::assignment::Check;
use crate::check::experiment::{Budget, Experiment, Side};
use crate::check::read::{Evidence, Game, Heard, only};
use crate::check::recording::State;
use crate::engine::Range;
use crate::text;

pub const CHECK_THE_ENDS: &str = "Check the two ends of the random number.";

/// In a smaller range, one secret can be next to both ends.
const SMALLEST_RANGE: u128 = 4;

/// Where the secret lands when the dice are forced to one side.
#[derive(Clone, Copy, PartialEq)]
enum Landing {
    OnTheEnd,
    OneShort,
    Outside,
}

/// The games that show where the secret lands on one side.
struct Shown<'a> {
    side: Side,
    landing: Landing,
    games: Vec<&'a Game<'a>>,
}

/// Whether both ends are drawn, and nothing beyond them. `false` if the dice do not show it.
pub fn are_drawn(case: &Evidence) -> Result<bool, Trouble> {
    // Where the secret must follow from a seed, `seeded` has any fault in the draw.
    let is_sound = !case.assignment.requires(Check::Seeded) && case.is_consistent();
    let range = case.likely_range().filter(|range| range.size() >= SMALLEST_RANGE && is_sound);
    let Some(range) = range else { return Ok(false) };
    let at_the_end = |side: Side| Experiment::Forced(side, side.beyond(range, 0));
    case.each_up_to(Budget::Once, Side::BOTH.map(at_the_end))?;
    let mut sides = Vec::new();
    for side in Side::BOTH {
        case.weigh(case.runs_of(at_the_end(side)).filter_map(skipped_game))?;
        let Some(shown) = shown(case, range, side)? else { return Ok(false) };
        sides.push(shown);
    }
    let mut wrong = Vec::from_iter(sides.iter().filter(|one| one.landing != Landing::OnTheEnd));
    wrong.sort_by_key(|one| one.landing != Landing::Outside);
    let Some(worst) = wrong.first() else { return Ok(true) };
    // Only a program that can be won is sure to mean "too high" when it says so of an end.
    case.try_to_win()?;
    if !case.has_won() {
        return Ok(false);
    }
    let claims = Vec::from_iter(wrong.iter().map(|one| one.claim(range))).join(", and ");
    let seen = format!("The secret {claims}, but the range is {}.", text::range(range));
    // A secret outside is plain to see. One that is short may be chance, if the dice do nothing.
    let short = wrong.iter().filter(|one| one.landing == Landing::OneShort);
    let chance = short.map(|one| chance_of(&one.games)).fold(0.0, f64::max);
    weigh_games(chance, &worst.games, in_the_draw(seen, CHECK_THE_ENDS))?;
    // Both sides by turns, which a secret from the clock cannot follow.
    case.each_up_to(Budget::Dozen, sides.iter().map(|one| one.games[0].purpose()))?;
    Ok(false)
}

/// A secret of 0 can equal a first `guess = 0`.
pub fn skipped_game(heard: &Heard) -> Option<Sighting> {
    let is_heard = heard.has_exited() || heard.run.state == State::Waiting;
    let seen = "With one of the secrets that can be drawn, the game ends before the first guess.";
    let advice = "Check the ends of the random number, and the guess's first value.";
    (is_heard && heard.guesses().next().is_none()).then(|| in_the_draw(seen, advice).at_end(heard))
}

/// Tries the end and its neighbours as a first guess, until the landing shows.
fn shown<'a>(case: &'a Evidence, range: Range, side: Side) -> Result<Option<Shown<'a>>, Trouble> {
    let [end, short, outside] = [0, -1, 1].map(|steps| side.beyond(range, steps));
    let landing = |game: &Game| match game.secret.or(game.only_secret()) {
        _ if game.outside().is_some_and(|(_, its)| its == side) => Some(Landing::Outside),
        Some(secret) if secret == outside => Some(Landing::Outside),
        Some(secret) if secret == end => Some(Landing::OnTheEnd),
        Some(secret) if secret == short => Some(Landing::OneShort),
        _ => None,
    };
    let tried = |guess| case.games_of(Experiment::Forced(side, guess));
    let is_telling = |game: &&Game| game.secret.is_some() || landing(game).is_some();
    for guess in [end, short, outside] {
        case.up_to(Budget::Once, Experiment::Forced(side, guess))?;
        let Some(first) = tried(guess).find(is_telling) else { continue };
        // With few attempts, only a first guess is sure to find a secret that is short.
        let guess = if landing(first) == Some(Landing::OneShort) { short } else { guess };
        case.up_to(Budget::Once, Experiment::Forced(side, guess))?;
        let is_drawn = case.first_games().any(|game| game.secret == Some(end));
        let games = Vec::from_iter(tried(guess).filter(|game| guess == short || is_telling(game)));
        return Ok(match only(games.iter().copied().map(landing)).flatten() {
            Some(Landing::OneShort) if is_drawn => None,
            landing => landing.map(|landing| Shown { side, landing, games }),
        });
    }
    Ok(None)
}

impl Shown<'_> {
    fn claim(&self, range: Range) -> String {
        let end = self.side.beyond(range, 0);
        match (self.landing, self.games.iter().find_map(|game| game.secret), self.side) {
            (Landing::OneShort, ..) => format!("can never be {end}"),
            (_, Some(secret), _) => format!("can be {secret}"),
            (_, None, Side::Lowest) => format!("can be below {end}"),
            (_, None, Side::Highest) => format!("can be above {end}"),
        }
    }
}
