//! Finds the way from a program's first words to its game.
//!
//! Each opening question has several possible answers, one of which is to take it for the
//! prompt for a guess. Routes through them are tried, least surprising first, until one
//! leads to feedback.

use super::explorer::Explorer;
use crate::check::experiment::{Experiment, PROBES, Plan};
use crate::check::read::{Answer, Evidence, Game, Next, Turn, Way, only};
use crate::check::recording::{Basis, Question, Route, State};

const MOST_ROUTES: usize = 24;

const MOST_RUNS: usize = 240;
const MOST_WAITS: usize = 3;
const AFTER_A_WAIT: Experiment = Experiment::Later(Plan::Probe);

/// How far a route has been seen to lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Nowhere,
    /// To a prompt that asks for a guess in so many words.
    Prompt,
    /// To feedback, but only ever one way: a level of 1 may be a range of one number.
    OneWay,
    BothWays,
}

/// Leaves the explorer on the best route.
pub fn find_route(explorer: &mut Explorer) {
    let (mut untried, mut best) = (vec![Route::new()], (Reach::Nowhere, Route::new()));
    for _ in 0..MOST_ROUTES {
        // Of two routes that depart as far from the usual answers, the later departure first.
        untried.sort_by_key(|route| (std::cmp::Reverse(route.iter().sum::<usize>()), route.len()));
        let Some(route) = untried.pop() else { break };
        explorer.route = route.clone();
        let mut forks = explorer.run(&[Experiment::Play(Plan::Probe)], &explorer.evidence().into());
        let (reach, is_the_game) = probe(explorer);
        if reach > best.0 {
            best = (reach, route.clone());
        }
        // A game that gives no direction will give none after other answers either.
        let is_invited = explorer.evidence().answers().all(|(_, it)| it.basis == Basis::Invited);
        let is_settled = (reach, is_the_game) == (Reach::Prompt, true) && is_invited;
        if reach == Reach::BothWays || is_settled || is_hopeless(explorer) {
            break;
        }
        forks.truncate(forks.len().saturating_sub(is_the_game.into()));
        untried.extend(variations(&route, &forks));
    }
    explorer.route = best.1;
}

/// The routes that take the next choice at one of the `forks`, and the usual ones after it.
fn variations<'a>(route: &'a Route, forks: &'a [usize]) -> impl Iterator<Item = Route> + 'a {
    (route.len().saturating_sub(1)..forks.len()).filter_map(|place| {
        let mut other = route.clone();
        other.resize(place + 1, 0);
        other[place] += 1;
        (other[place] < forks[place]).then_some(other)
    })
}

/// Probes the explorer's route. Also tells whether its last prompt is surely the game's.
fn probe(explorer: &mut Explorer) -> (Reach, bool) {
    loop {
        let evidence = explorer.evidence();
        let reach = reach(&evidence);
        // A prompt that gives feedback, or comes again after any number, is the game's.
        let comes_again = |game: &Game| game.asks_again(&game.turns[0]);
        let longer = || evidence.first_games().filter(|game| game.turns.len() > 1);
        let is_the_game = reach >= Reach::OneWay || only(longer().map(comes_again)) == Some(true);
        let waits = evidence.all.iter().filter(|heard| heard.run.purpose == AFTER_A_WAIT).count();
        let next = match next_plan(&evidence) {
            _ if reach == Reach::BothWays || is_hopeless(explorer) => None,
            Some(plan) => Some(Experiment::Play(plan)),
            // A secret from the clock may have sat at one end all the while.
            None => (is_the_game && waits < MOST_WAITS).then_some(AFTER_A_WAIT),
        };
        let Some(experiment) = next else {
            // A menu comes again too, and then offers what to type.
            let offers_keys =
                |game: &Game| game.heard.prompt(game.opening.last_step()).offers().len() > 1;
            let may_be_a_menu = reach < Reach::OneWay && evidence.games.iter().any(offers_keys);
            return (reach, is_the_game && !may_be_a_menu);
        };
        let copies = if experiment == AFTER_A_WAIT { 1 } else { explorer.batch_size().min(PROBES) };
        explorer.run(&vec![experiment; copies], &evidence.into());
    }
}

/// Probes until there are markers, and then searches to see whether they lead anywhere.
fn next_plan(evidence: &Evidence) -> Option<Plan> {
    let gives_directions = evidence.gives_directions();
    let latest = evidence.runs.iter().rev();
    let runs = latest.take_while(|heard| heard.run.purpose != AFTER_A_WAIT).count();
    let takes_more =
        |game: &Game| game.turns.len() > 1 || game.next == Next::Exits || game.has_said(Way::Up);
    let is_stated = evidence.stated().is_some();
    match runs {
        // If the usual answers lead to no game, that is shown twice.
        _ if evidence.games.is_empty() => (evidence.all.len() == 1).then_some(Plan::Probe),
        4.. if !evidence.first_games().any(takes_more) => None,
        ..PROBES => Some(Plan::Probe),
        _ if gives_directions && !evidence.first_games().any(Game::is_answered_at_once) => None,
        _ if evidence.directions().has_markers() => {
            (runs < 3 * PROBES).then_some(if runs % 3 == 2 { Plan::Creep } else { Plan::Halve })
        }
        _ if gives_directions || is_stated => None,
        _ => (runs < 2 * PROBES).then_some(Plan::WideProbe),
    }
}

fn reach(evidence: &Evidence) -> Reach {
    let games = || evidence.first_games();
    let may_want_a_guess =
        |game: &Game| matches!(game.opening.question(), Some(Question::Guess | Question::Unknown));
    let is_plausible = evidence.directions().is_known() || games().all(may_want_a_guess);
    // Reversed feedback looks like a conflict, until the probes have shown what it is.
    let may_be_reversed = evidence.runs.len() < PROBES && games().any(|game| game.left().is_none());
    if !evidence.is_playable() || !is_plausible || games().any(went_too_far) {
        Reach::Nowhere
    } else if !evidence.has_feedback() {
        Reach::Prompt
    } else if evidence.has_said_both_ways() && !may_be_reversed {
        Reach::BothWays
    } else {
        Reach::OneWay
    }
}

/// If a number that we gave to a question drew feedback, that was the prompt for a guess.
fn went_too_far(game: &Game) -> bool {
    let pointed = game.turns.iter().filter(|turn| turn.sure_way().is_some());
    let feedback = Vec::from_iter(pointed.filter_map(Turn::gist));
    let numbers = game.opening.answers().filter(|answer| answer.number().is_some());
    let mut replies = numbers.flat_map(|answer| game.heard.said(answer.step));
    let prompt = |step: usize| game.heard.said(step).last().map(|said| said.id);
    let is_pointless = |answer: Answer| {
        answer.question == Question::Guess && prompt(answer.step - 1) == prompt(answer.step)
    };
    replies.any(|said| said.is_among(&feedback)) || game.opening.answers().any(is_pointless)
}

/// Whether other answers could only cost time.
fn is_hopeless(explorer: &Explorer) -> bool {
    let is_stuck = |it: &&_| matches!(it, State::Spinning | State::TimedOut | State::Prevented(_));
    let stuck = explorer.runs.iter().map(|heard| &heard.run.state).filter(is_stuck);
    stuck.count() >= 2 || explorer.runs.len() > MOST_RUNS || !explorer.subject.has_time()
}
