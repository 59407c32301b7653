//! `wording`: the assignment's phrases appear, white space aside.

use std::collections::BTreeMap;

use super::finding::{Finding, Sighting, Stage, Trouble, lacking, saw, unknown};
use crate::assignment::{Assignment, Check, Standing, Trial};
use crate::check::experiment::{BadInput, Budget, Experiment, Plan};
use crate::check::read::{End, Evidence, Heard};
use crate::check::recording::{Input, State};
use crate::text::{printable, quoted};

/// At a question that offers none, the program may know "n" and not "no".
const SPELLINGS_OF_NO: usize = 3;

pub fn wording(case: &Evidence) -> Finding {
    let (phrases, trials) = (&case.assignment.phrases, &case.assignment.trials);
    if phrases.is_empty() && trials.is_empty() {
        return unknown("The assignment lists no phrases.");
    }
    phrases.iter().try_for_each(|phrase| appears(case, phrase))?;
    trials.iter().enumerate().try_for_each(|(place, trial)| is_passed(case, place, trial))?;
    if let Some(farewell) = case.assignment.farewell.as_ref().filter(|_| has_the_farewell(case)) {
        follows_a_no(case, farewell, |spelling| Experiment::Decline { spelling })?;
        for first in [Plan::Win, Plan::Miss] {
            follows_a_no(case, farewell, |spelling| leave(first, spelling))?;
        }
    }
    Ok("Every required phrase appears.".to_owned())
}

/// A farewell that is a required phrase is judged here alone, so that one slip costs one check.
pub fn has_the_farewell(case: &Evidence) -> bool {
    let Assignment { farewell, phrases, .. } = case.assignment;
    let is_a_phrase = farewell.as_ref().is_some_and(|farewell| phrases.contains(farewell));
    is_a_phrase && case.assignment.standing(Check::Wording) == Standing::Required
}

/// Whether `farewell` is said, where the no of `experiment` in some spelling ends the program.
pub fn follows_a_no(
    case: &Evidence,
    farewell: &str,
    experiment: impl Fn(usize) -> Experiment,
) -> Stage {
    let mut rude = Vec::new();
    for spelling in 0..SPELLINGS_OF_NO {
        case.up_to(Budget::Once, experiment(spelling))?;
        let left = case.runs_of(experiment(spelling)).filter(|heard| heard.has_exited());
        let noes = left.filter_map(|heard| {
            Some((heard, heard.step_of(|it| matches!(it, Input::Decision(..)))?))
        });
        for (heard, step) in noes {
            if says(case, heard, farewell) {
                return Ok(());
            }
            let seen = format!("\"{}\" is missing after this no.", printable(farewell));
            rude.push(saw(seen, "Print it whenever the player leaves.").at(heard, step, None));
        }
    }
    case.weigh(rude)
}

fn leave(first: Plan, spelling: usize) -> Experiment {
    Experiment::Again { first, yes: false, spelling, second: Plan::Once }
}

fn is_passed(case: &Evidence, place: usize, trial: &Trial) -> Stage {
    let experiment = Experiment::Bad(BadInput::Trial(place));
    if case.runs_of(experiment).any(|heard| says(case, heard, &trial.expect)) {
        return Ok(());
    }
    case.up_to(Budget::Twice, experiment)?;
    let is_whole =
        |heard: &&Heard| !matches!(heard.run.state, State::TimedOut | State::Prevented(_));
    case.weigh(case.runs_of(experiment).filter(is_whole).map(|heard| {
        let typed = Vec::from_iter(heard.run.steps.iter().filter_map(|step| step.input.line()));
        let (typed, phrase) = (quoted(&typed.join(", ")), printable(&trial.expect));
        let seen = format!("After the answers {typed}, the program should print \"{phrase}\".");
        lacking(seen, "").at_end(heard)
    }))?;
    unknown("A trial's answers could not be typed in time.")
}

fn appears(case: &Evidence, phrase: &str) -> Stage {
    if case.runs.iter().any(|heard| says(case, heard, phrase)) {
        return Ok(());
    }
    // Every kind of reply must have had its turn: both ways, both endings and both goodbyes.
    let games = [Plan::Ends, Plan::Below, Plan::Above].map(Experiment::Play);
    let goodbyes = [leave(Plan::Win, 0), leave(Plan::Miss, 0), Experiment::Decline { spelling: 0 }];
    let word = [Experiment::Bad(BadInput::Word)];
    case.each_up_to(Budget::Twice, [&games[..], &goodbyes, &word].concat())?;
    let whole = case.ended(End::Won).filter(|game| game.heard.has_exited());
    let advice =
        if case.assignment.ignore_case { "punctuation" } else { "capitals and punctuation" };
    let seen = format!("\"{}\" is missing.", printable(phrase));
    let advice = format!("Copy it exactly, {advice} too.");
    let proof = case.weigh(whole.map(|game| lacking(&seen, &advice).at_end(game.heard)));
    proof.map_err(|trouble| match (trouble, misspelt(case, phrase, saw(&seen, &advice))) {
        (Trouble::Fault(_), Some(sighting)) => Trouble::Fault(sighting),
        (trouble, _) => trouble,
    })?;
    if case.a_win().is_ok() {
        case.keep_trying(leave(Plan::Win, 0))?;
    }
    unknown(format!("\"{}\" was not seen, but no run was played to its end.", printable(phrase)))
}

/// Marks the line that is most like `phrase`, if one is nearly it and is no other phrase.
fn misspelt(case: &Evidence, phrase: &str, sighting: Sighting) -> Option<Sighting> {
    let mut lines = BTreeMap::new();
    for heard in &case.runs {
        for (step, its) in heard.run.steps.iter().enumerate() {
            for (line, text) in its.output.lines().enumerate() {
                lines.entry(text.trim().to_lowercase()).or_insert((heard, step, line));
            }
        }
    }
    let others = case.assignment.phrases.iter().filter(|other| *other != phrase);
    lines.retain(|text, _| others.clone().all(|other| !text.contains(&other.to_lowercase())));
    let texts = Vec::from_iter(lines.keys().map(String::as_str));
    let text = similar::get_close_matches(&*phrase.to_lowercase(), &texts, 1, 0.75).pop()?;
    let (heard, step, line) = lines[text];
    Some(sighting.at(heard, step, Some(line)))
}

fn says(case: &Evidence, heard: &Heard, phrase: &str) -> bool {
    let squeeze = |text: &str| {
        let text = String::from_iter(text.split_whitespace());
        if case.assignment.ignore_case { text.to_lowercase() } else { text }
    };
    // A crash report quotes the source, which may hold the phrase.
    let steps =
        heard.run.steps.iter().take(heard.crash.as_ref().map_or(usize::MAX, |crash| crash.step));
    let text = steps.map(|step| step.input.line().unwrap_or_default() + &step.output);
    squeeze(&text.collect::<String>()).contains(&squeeze(phrase))
}
