//! Scenarios: a teacher's own checks, and the parts of other checks that her keys stand for.

use std::mem;

use super::finding::{Finding, Sighting, Stage, Trouble, all_of, doubt, lacking, saw, unknown};
use super::proof::weigh_odds;
use super::{runs, win};
use crate::assignment::{Check, Outcome, Scenario, Start, Step};
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{Evidence, Heard, Next, squeezed};
use crate::check::recording::{Input, State};
use crate::text::{pattern, printable, quoted};

/// At a question that offers none, the program may know "n" and not "no".
const SPELLINGS_OF_NO: usize = 3;

pub fn scenario(case: &Evidence, check: Check) -> Finding {
    hold(case, check).map(|()| "Every step went as the assignment says.".to_owned())
}

/// Whether all the scenarios of `check` hold.
pub fn hold(case: &Evidence, check: Check) -> Stage {
    let own = case.assignment.scenarios.iter().enumerate().filter(|(_, it)| it.check == check);
    all_of(own.map(|(place, scenario)| holds(case, place, scenario))).map(drop)
}

fn holds(case: &Evidence, place: usize, scenario: &Scenario) -> Stage {
    let is_her_own = scenario.check.is_a_scenario();
    let her_steps = if is_her_own { &scenario.steps[..] } else { &[] };
    if her_steps.iter().any(Step::names_the_secret) {
        win::secrets_are_known(case)?;
        case.a_win()?;
    }
    // What one key stands for does not depend on the secret, so one good run clears it.
    let enough = if is_her_own { Budget::Twice } else { Budget::Once };
    let experiments = experiments(case, place, scenario);
    let (mut passes, mut faults, mut doubts) = (0, Vec::new(), Vec::new());
    for &experiment in &experiments {
        case.up_to(enough, experiment)?;
        for heard in case.runs_of(experiment) {
            match follow(case, scenario, heard) {
                Ok(()) => passes += 1,
                Err(Trouble::Fault(sighting)) => faults.push((heard, sighting)),
                Err(doubt) => doubts.push(doubt),
            }
        }
        if passes > 0 {
            faults.retain(|(heard, _)| is_her_own && !is_lucky(case, scenario, heard));
        }
        if passes >= enough as usize && faults.is_empty() {
            return Ok(());
        }
    }
    let faults = Vec::from_iter(faults.into_iter().map(|(_, sighting)| sighting));
    // A program that never lets the player say no is another check's business.
    let [experiment] = experiments[..] else { return case.weigh(faults) };
    let needs_luck = her_steps.iter().any(Step::is_a_blind_guess);
    case.up_to(if needs_luck { Budget::Several } else { Budget::Few }, experiment)?;
    weigh_odds(if passes == 0 { 0.0 } else { 1.0 }, faults.clone())?;
    let Some(one) = faults.into_iter().next() else {
        return doubts.pop().map_or(unknown("The steps could be typed only once."), Err);
    };
    Sighting { seen: format!("In some games only: {}", one.seen), ..one }.unknown()
}

/// The experiments that follow `scenario`, of which one must go well.
fn experiments(case: &Evidence, place: usize, scenario: &Scenario) -> Vec<Experiment> {
    let noes = |no: fn(usize) -> Experiment| (0..SPELLINGS_OF_NO).map(no).collect();
    let is_chosen = |name: &str| match &scenario.start {
        Start::Answers(answers) => answers.iter().any(|it| it.eq_ignore_ascii_case(name)),
        _ => false,
    };
    let level = case.assignment.levels.iter().position(|it| is_chosen(&it.name)).unwrap_or(0);
    match scenario.start {
        Start::Guess | Start::Answers(_) => vec![Experiment::Scenario { place, level }],
        Start::NoAtOnce => noes(|spelling| Experiment::Decline { spelling }),
        Start::NoAfterAWin => noes(|spelling| Experiment::leave(Plan::Win, spelling)),
        Start::NoAfterALoss => noes(|spelling| Experiment::leave(Plan::Miss, spelling)),
    }
}

fn typed(heard: &Heard) -> impl Iterator<Item = (usize, &Step)> {
    heard.run.steps.iter().enumerate().filter_map(|(at, step)| match &step.input {
        Input::Step(step) => Some((at, step)),
        _ => None,
    })
}

/// Whether a number that was typed blindly has won, which the next steps did not reckon with.
fn is_lucky(case: &Evidence, scenario: &Scenario, heard: &Heard) -> bool {
    let mut blind = typed(heard).zip(&scenario.steps).filter(|(_, step)| step.is_a_blind_guess());
    blind.any(|((at, _), _)| case.win_at(heard, at).is_some())
}

/// What one run shows.
fn follow(case: &Evidence, scenario: &Scenario, heard: &Heard) -> Stage {
    match (&scenario.outcome, &heard.run.state) {
        (Some(Outcome::Says(words)), _) if heard.says(words, case.assignment.ignore_case) => {
            return Ok(());
        }
        (_, State::Prevented(why)) => return doubt(why, "Try it yourself.").unknown(),
        (_, State::TimedOut) => return unknown("The program did not answer in time."),
        (Some(Outcome::Says(words)), _) => return unsaid(scenario, heard, words),
        _ => {}
    }
    let seen = typed(heard).find_map(|(at, step)| misstep(case, heard, at, step));
    let cut_short = (typed(heard).count() < scenario.steps.len()).then(|| {
        let early = saw("The program ends before all the steps have been typed.", "");
        runs::death(heard).unwrap_or(early.at_end(heard))
    });
    let outcome = || mistaken(case, heard, scenario.outcome.as_ref()?);
    let advice = match scenario.outcome {
        Some(Outcome::Refused) => "Ask in a loop, until the answer is a good one.",
        Some(Outcome::Accepted) => "That answer is allowed, and must start a game.",
        Some(Outcome::PlaysOn) => "Ask again after such a guess.",
        _ => "",
    };
    let fault = seen.or(cut_short).or_else(outcome);
    fault.map_or(Ok(()), |it| Err(Trouble::Fault(Sighting { advice: advice.to_owned(), ..it })))
}

/// What is wrong with the reply to the `step` that was typed `at` this place in the run.
fn misstep(case: &Evidence, heard: &Heard, at: usize, step: &Step) -> Option<Sighting> {
    let last = heard.after_asides(at);
    if heard.has_broken() && heard.last_alive() <= last {
        return runs::death(heard);
    }
    let ignore_case = case.assignment.ignore_case;
    let reply = String::from_iter(heard.run.steps[at..=last].iter().map(|it| &*it.output));
    let has = |words| contains(&reply, words, ignore_case);
    let has_ended = heard.has_exited() && heard.last() == last;
    let (seen, with) = match (step.expect.as_deref(), step.never.as_deref()) {
        (Some(text), _) if !has(text) => (format!("the reply should have \"{text}\""), ""),
        (_, Some(text)) if has(text) => (format!("the reply should not have \"{text}\""), text),
        _ if step.ends? == has_ended => return None,
        _ if has_ended => ("the program ends, but it should go on".to_owned(), ""),
        _ => ("the program goes on, but it should end".to_owned(), ""),
    };
    let line = heard.run.steps[at].output.lines().position(|it| contains(it, with, ignore_case));
    Some(saw(format!("After {} is typed, {seen}.", quoted(&step.typed)), "").at(heard, at, line))
}

/// Whether `words` are in `text` from the start of a word on: "correct" is not in "incorrect".
fn contains(text: &str, words: &str, ignore_case: bool) -> bool {
    let pieces = |text| {
        let piece = pattern(r"[A-Za-z]+|\d+(\.\d+)?|\S");
        // Brackets keep a 4 from being found in 42, and 1.50 is 1.5.
        let plain = |piece: &str| match piece.split_once('.').unwrap_or((piece, "")) {
            (whole, part) if piece.starts_with(|it: char| it.is_ascii_digit()) => {
                format!("({whole}.{})", part.trim_end_matches('0'))
            }
            _ => squeezed(piece, ignore_case),
        };
        Vec::from_iter(piece.find_iter(text).map(|it| plain(it.as_str())))
    };
    let (pieces, sought) = (pieces(text), pieces(words).concat());
    let whole = pieces.concat();
    let mut starts = pieces.iter().scan(0, |at, it| Some(mem::replace(at, *at + it.len())));
    starts.any(|start| whole[start..].starts_with(&sought))
}

/// How the one step of a run has missed its `outcome`.
fn mistaken(case: &Evidence, heard: &Heard, outcome: &Outcome) -> Option<Sighting> {
    let (at, Step { typed, .. }) = typed(heard).next()?;
    let (next, answer) = (case.next(heard, heard.last()), format!("The answer {}", quoted(typed)));
    let is_over = matches!(next, Next::Exits | Next::AsksToPlay) && case.limit() != Some(1);
    let (is_asked_again, has_won) = (heard.asks_again(at), case.win_at(heard, at).is_some());
    let seen = match (outcome, next) {
        (Outcome::Refused, _) if is_asked_again => return None,
        (Outcome::Refused, Next::AsksForAGuess) => format!("{answer} is accepted."),
        (Outcome::Refused, Next::Exits) => format!("{answer} ends the program."),
        (Outcome::Accepted, Next::Exits) => format!("{answer} is refused."),
        (Outcome::Accepted, _) if is_asked_again => format!("{answer} is refused."),
        (Outcome::PlaysOn, _) if has_won => format!("Typing {typed} wins the game."),
        (Outcome::PlaysOn, _) if is_over => format!("Typing {typed} ends the game."),
        _ => return None,
    };
    Some(saw(seen, "").at_end(heard))
}

fn unsaid(scenario: &Scenario, heard: &Heard, words: &str) -> Stage {
    let no = heard.step_of(|it| matches!(it, Input::Decision(..))).filter(|_| heard.has_exited());
    let words = printable(words);
    Err(Trouble::Fault(match (&scenario.start, no) {
        (Start::Answers(_), _) => {
            let typed = quoted(&Vec::from_iter(heard.answers().map(|it| it.text)).join(", "));
            let seen = format!("After the answers {typed}, the program should print \"{words}\".");
            lacking(seen, "").at_end(heard)
        }
        (_, Some(no)) => {
            let seen = format!("\"{words}\" is missing after this no.");
            saw(seen, "Print it whenever the player leaves.").at(heard, no, None)
        }
        (_, None) => return unknown("No way to leave was found."),
    }))
}
