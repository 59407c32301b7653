//! `score-file` and `leaderboard`: what is left of one player when the next one comes.

use std::collections::BTreeSet;

use super::finding::{About, Finding, Sighting, Stage, Trouble, saw, unknown};
use super::opening;
use super::proof::weigh_odds;
use crate::assignment::{Check, Standing};
use crate::check::experiment::{Budget, Experiment, FIRST_PLAYER, INITIALS};
use crate::check::read::{Evidence, Heard, only};
use crate::check::recording::{File, Question};

const ADD_A_ROW: &str = "After a win, add the name and the score to a file.";

fn in_saving(seen: impl Into<String>, advice: &str) -> Sighting {
    Sighting { about: About::Saving, ..saw(seen, advice) }
}

pub fn score_file(case: &Evidence) -> Finding {
    let saves = saves(case, Check::ScoreFile)?;
    let Some(File { name, .. }) = saves.iter().copied().find_map(file_with_the_name) else {
        let seen = "No score is saved: after a win, no file holds the player's name.";
        let finished = saves.iter().filter(|heard| heard.has_exited());
        case.weigh_absence(finished.map(|heard| in_saving(seen, ADD_A_ROW).at_end(heard)))?;
        return unknown("No name was saved, but the checker found no way to end the program.");
    };
    let bare = saves.iter().filter(|heard| !heard.run.files().iter().any(has_a_score));
    let bare = bare.filter(|heard| file_with_the_name(heard).is_some()).map(|heard| {
        let seen = format!("{name} holds the player's name, but no score beside it.");
        in_saving(seen, "Write the score on the same line as the name.").at_end(heard)
    });
    // A file may rightly hold the record alone, where nobody has asked for more.
    if case.assignment.standing(Check::ScoreFile) == Standing::Advice {
        return case.weigh(bare).map(|()| format!("{name} holds a name and a score."));
    }
    let (kept, erased): (Vec<_>, Vec<_>) =
        won(case, Experiment::Return).partition(|heard| file_with_the_name(heard).is_some());
    let erased = erased.iter().filter(|heard| heard.has_exited()).map(|heard| {
        let seen = format!("{FIRST_PLAYER}'s earlier score is gone from {name}");
        let seen = format!("After a second player's game, {seen}.");
        in_saving(seen, "Add to the file, or write the old rows back.").at_end(heard)
    });
    case.weigh_kinds([bare.collect(), erased.collect()])?;
    if kept.is_empty() {
        case.up_to(Budget::Many, Experiment::Save)?;
        return unknown("A score was saved, but no second player's game could be won.");
    }
    follows_the_game(case, name)?;
    Ok(format!("{name} holds a name and a score, and keeps them after another player's game."))
}

/// A score must depend on something: the guesses, the level or the number of wins.
fn follows_the_game(case: &Evidence, file: &str) -> Stage {
    let runs = || won(case, Experiment::Save).chain(won(case, Experiment::SaveMore));
    let scores = |heard: &Heard| BTreeSet::from_iter(heard.run.files().iter().flat_map(numbers_in));
    let is_binary = runs().flat_map(|it| it.run.files()).any(|it| it.text.contains(|c| c < '\t'));
    case.up_to(Budget::Once, Experiment::SaveMore)?;
    let Some(same) = only(runs().map(scores)).filter(|_| !is_binary) else { return Ok(()) };
    case.up_to(Budget::Several, Experiment::SaveMore)?;
    let same = Vec::from_iter(same).join(" and ");
    let seen = format!("{file} holds the same score, {same}, after every win.");
    let seen = in_saving(seen, "Work the score out from the game, before it is saved.");
    weigh_odds(0.0, won(case, Experiment::SaveMore).map(|heard| seen.clone().at_end(heard)))
}

fn numbers_in(file: &File) -> impl Iterator<Item = String> {
    file.text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty()).map(str::to_owned)
}

pub fn leaderboard(case: &Evidence) -> Finding {
    let saves = saves(case, Check::Leaderboard)?;
    let returns = || won(case, Experiment::Return);
    if returns().flat_map(|heard| &heard.run.steps).any(|step| has_the_name(&step.output)) {
        return Ok("An earlier player's name is shown to a later one.".to_owned());
    }
    let forgetful = saves.into_iter().filter(|heard| heard.run.files().is_empty());
    let advice = "Print the saved scores after a game.";
    let seen = in_saving("No earlier player's name is shown to a later one.", advice);
    case.weigh_absence(forgetful.chain(returns()).map(|heard| seen.clone().at_end(heard)))?;
    case.up_to(Budget::Many, Experiment::Save)?;
    unknown("No second player's game could be won.")
}

/// The runs in which the first player won and left; at least one.
fn saves<'a>(case: &Evidence<'a>, check: Check) -> Result<Vec<&'a Heard>, Trouble> {
    if case.assignment.standing(check) != Standing::Advice {
        case.up_to(Budget::Once, Experiment::Save)?;
    }
    case.a_win()?;
    opening::asks(case, Question::Name, "a name").map_err(|trouble| match trouble {
        Trouble::Absent(Sighting { run, spots, .. }) => {
            let seen = "No score is saved under the player's name, and no name is asked for.";
            Trouble::Absent(Sighting { run, spots, ..in_saving(seen, ADD_A_ROW) })
        }
        other => other,
    })?;
    let saves = Vec::from_iter(won(case, Experiment::Save));
    if saves.is_empty() {
        case.keep_trying(Experiment::Save)?;
        return unknown("No game could be won under a known name.");
    }
    if saves.iter().any(|heard| heard.run.files.is_none()) {
        return unknown("The program may have tried to save outside its own folder.");
    }
    Ok(saves)
}

fn won<'a>(case: &Evidence<'a>, experiment: Experiment) -> impl Iterator<Item = &'a Heard> {
    case.games_of(experiment).filter(|game| game.is_won()).map(|game| game.heard)
}

fn file_with_the_name(heard: &Heard) -> Option<&File> {
    heard.run.files().iter().find(|file| has_the_name(&file.name) || has_the_name(&file.text))
}

fn has_the_name(text: &str) -> bool {
    text.to_lowercase().contains(&FIRST_PLAYER[..INITIALS].to_lowercase())
}

/// A number stands within two lines of the name, as in JSON. In a file that is not text,
/// the checker cannot tell, and so believes it.
fn has_a_score(file: &File) -> bool {
    let lines: Vec<&str> = [file.name.as_str()].into_iter().chain(file.text.lines()).collect();
    let named = (0..lines.len()).filter(|&at| has_the_name(lines[at]));
    let mut near = named.flat_map(|at| lines.iter().take(at + 3).skip(at.saturating_sub(2).max(1)));
    near.any(|line| line.contains(|c: char| c.is_numeric() || c < '\t'))
}
