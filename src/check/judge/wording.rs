//! `wording`: the assignment's phrases appear, white space aside.

use std::collections::BTreeMap;

use super::finding::{Finding, Sighting, Stage, Trouble, lacking, saw, unknown};
use super::scenario;
use crate::assignment::Check;
use crate::check::experiment::{BadInput, Budget, Experiment, Plan};
use crate::check::read::{End, Evidence};
use crate::text::printable;

pub fn wording(case: &Evidence) -> Finding {
    if case.assignment.phrases.is_empty() && case.assignment.trials.is_empty() {
        return unknown("The assignment lists no phrases.");
    }
    case.assignment.phrases.iter().try_for_each(|phrase| appears(case, phrase))?;
    scenario::hold(case, Check::Wording).map(|()| "Every required phrase appears.".to_owned())
}

fn appears(case: &Evidence, phrase: &str) -> Stage {
    if case.all.iter().any(|heard| heard.says(phrase, case.assignment.ignore_case)) {
        return Ok(());
    }
    // Every kind of reply must have had its turn: both ways, both endings and both goodbyes.
    let games = [Plan::Ends, Plan::Below, Plan::Above].map(Experiment::Play);
    let goodbyes = [Plan::Win, Plan::Miss].map(|plan| Experiment::leave(plan, 0));
    let others = [Experiment::Decline { spelling: 0 }, Experiment::Bad(BadInput::Word)];
    case.each_up_to(Budget::Twice, [&games[..], &goodbyes, &others].concat())?;
    let whole = case.ended(End::Won).filter(|game| game.heard.has_exited());
    let capitals = if case.assignment.ignore_case { "" } else { "capitals and " };
    let seen = format!("\"{}\" is missing.", printable(phrase));
    let advice = format!("Copy it exactly, {capitals}punctuation too.");
    let proof = case.weigh(whole.map(|game| lacking(&seen, &advice).at_end(game.heard)));
    proof.map_err(|trouble| match (trouble, misspelt(case, phrase, saw(&seen, &advice))) {
        (Trouble::Fault(_), Some(sighting)) => Trouble::Fault(sighting),
        (trouble, _) => trouble,
    })?;
    if case.a_win().is_ok() {
        case.keep_trying(Experiment::leave(Plan::Win, 0))?;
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
