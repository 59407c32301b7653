//! `wording`: the assignment's phrases appear, white space aside.

use super::finding::{Finding, Sighting, Stage, saw, unknown};
use crate::check::assignment::Trial;
use crate::check::experiment::{BadInput, Budget, Experiment, Plan};
use crate::check::read::{End, Evidence, Heard};
use crate::check::recording::State;
use crate::text::{printable, quoted};

pub fn wording(case: &Evidence) -> Finding {
    let (phrases, trials) = (&case.assignment.phrases, &case.assignment.trials);
    if phrases.is_empty() && trials.is_empty() {
        return unknown("The assignment lists no phrases.");
    }
    phrases.iter().try_for_each(|phrase| appears(case, phrase))?;
    trials.iter().enumerate().try_for_each(|(place, trial)| is_passed(case, place, trial))?;
    Ok("Every required phrase appears.".to_owned())
}

fn is_passed(case: &Evidence, place: usize, trial: &Trial) -> Stage {
    let experiment = Experiment::Bad(BadInput::Trial(place));
    if case.runs_of(experiment).any(|heard| says(heard, &trial.expect)) {
        return Ok(());
    }
    case.up_to(Budget::Twice, experiment)?;
    let is_whole =
        |heard: &&Heard| !matches!(heard.run.state, State::TimedOut | State::Prevented(_));
    case.weigh(case.runs_of(experiment).filter(is_whole).map(|heard| {
        let typed = Vec::from_iter(heard.run.steps.iter().filter_map(|step| step.input.line()));
        let (typed, phrase) = (quoted(&typed.join(", ")), printable(&trial.expect));
        let seen = format!("After the answers {typed}, the program should print \"{phrase}\".");
        saw(seen, "").at_end(heard)
    }))?;
    unknown("A trial's answers could not be typed in time.")
}

fn appears(case: &Evidence, phrase: &str) -> Stage {
    if case.runs.iter().any(|heard| says(heard, phrase)) {
        return Ok(());
    }
    // Every kind of reply must have had its turn: both ways, both endings and both goodbyes.
    let leave = |first| Experiment::Again { first, yes: false, spelling: 0, second: Plan::Once };
    let games = [Plan::Ends, Plan::Below, Plan::Above].map(Experiment::Play);
    let goodbyes = [leave(Plan::Win), leave(Plan::Miss), Experiment::Decline { spelling: 0 }];
    let word = [Experiment::Bad(BadInput::Word)];
    case.each_up_to(Budget::Twice, [&games[..], &goodbyes, &word].concat())?;
    let whole = case.ended(End::Won).filter(|game| game.heard.has_exited());
    case.weigh(whole.map(|game| missing(phrase).at_end(game.heard)))?;
    if case.a_win().is_ok() {
        case.keep_trying(leave(Plan::Win))?;
    }
    unknown(format!("\"{}\" was not seen, but no run was played to its end.", printable(phrase)))
}

pub fn missing(phrase: &str) -> Sighting {
    let seen = format!("\"{}\" is missing.", printable(phrase));
    saw(seen, "Copy it exactly, capitals and punctuation too.")
}

pub fn says(heard: &Heard, phrase: &str) -> bool {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    // A crash report quotes the source, which may hold the phrase.
    let steps =
        heard.run.steps.iter().take(heard.crash.as_ref().map_or(usize::MAX, |crash| crash.step));
    let text = steps.map(|step| step.input.line().unwrap_or_default() + &step.output);
    squeeze(&text.collect::<String>()).contains(&squeeze(phrase))
}
