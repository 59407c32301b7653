//! `wording`: the assignment's phrases appear, white space aside.

use super::case::Case;
use super::finding::{Finding, Sighting, Stage, Trouble, saw, unknown};
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{End, Heard};
use crate::check::recording::State;
use crate::text::{printable, quoted};

pub fn wording(case: &Case) -> Finding {
    let (phrases, trials) = (&case.assignment.phrases, &case.assignment.trials);
    if phrases.is_empty() && trials.is_empty() {
        return Err(Trouble::Unknown(saw("The assignment lists no phrases.")));
    }
    phrases.iter().try_for_each(|phrase| appears(case, phrase))?;
    for (place, trial) in trials.iter().enumerate() {
        let runs = || case.runs_of(Experiment::Trial(place));
        if runs().any(|(_, heard)| says(heard, &trial.expect)) {
            continue;
        }
        case.up_to(2, Experiment::Trial(place))?;
        let heard_out = runs()
            .filter(|(_, heard)| !matches!(heard.run.state, State::TimedOut | State::Prevented(_)));
        let sightings = heard_out.map(|(run, heard)| {
            let typed = Vec::from_iter(heard.run.steps.iter().filter_map(|step| step.input.line()));
            let (typed, phrase) = (quoted(&typed.join(", ")), printable(&trial.expect));
            saw(format!("After the answers {typed}, the program should print \"{phrase}\"."))
                .at_end(run, heard)
        });
        case.weigh([sightings.collect()])?;
        return Err(unknown("A trial's answers could not be typed in time."));
    }
    Ok("Every required phrase appears.".to_owned())
}

fn appears(case: &Case, phrase: &str) -> Stage {
    if case.runs.iter().any(|(_, heard)| says(heard, phrase)) {
        return Ok(());
    }
    // Every kind of reply must have had its turn: both ways, both endings and both goodbyes.
    let leave = |first| Experiment::Again { first, yes: false, spelling: 0, second: Plan::Once };
    let games = [Plan::Ends, Plan::Below, Plan::Above].map(Experiment::Play);
    let others = [
        leave(Plan::Win),
        leave(Plan::Miss),
        Experiment::Decline { spelling: 0 },
        Experiment::Word,
    ];
    case.each_up_to(2, &[&games[..], &others].concat())?;
    let whole = case.in_games(|game| {
        let is_whole = game.end == End::Won && game.heard.has_exited();
        is_whole.then(|| missing(phrase).at_end(game.run, game.heard))
    });
    case.weigh([whole])?;
    case.keep_trying(leave(Plan::Win))
        .or_else(|needs| case.a_win().map_or(Ok(()), |_| Err(needs)))?;
    Err(unknown(format!(
        "\"{}\" was not seen, but no run was played to its end.",
        printable(phrase)
    )))
}

pub fn missing(phrase: &str) -> Sighting {
    saw(format!("\"{}\" is missing.", printable(phrase)))
        .advise("Copy it exactly, capitals and punctuation too.")
}

pub fn says(heard: &Heard, phrase: &str) -> bool {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    // A crash report quotes the source, which may hold the phrase.
    let steps =
        heard.run.steps.iter().take(heard.crash.as_ref().map_or(usize::MAX, |crash| crash.step));
    let text = steps.map(|step| step.input.line().unwrap_or_default() + &step.output);
    squeeze(&text.collect::<String>()).contains(&squeeze(phrase))
}
