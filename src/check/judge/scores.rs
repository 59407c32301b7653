//! `score-file` and `leaderboard`: what is left of one player when the next one comes.

use super::case::Case;
use super::finding::{Finding, Trouble, saw, unknown};
use super::opening;
use crate::check::assignment::Standing;
use crate::check::experiment::{Experiment, FIRST_PLAYER, INITIALS};
use crate::check::id::Check;
use crate::check::read::{End, Game};
use crate::check::recording::{File, Question};

pub fn score_file(case: &Case) -> Finding {
    let saves = saves(case, Check::ScoreFile)?;
    let Some(file) = saves.iter().find_map(|game| file_with_the_name(game)) else {
        let finished = saves.iter().filter(|game| game.heard.has_exited());
        let seen = saw("After a win, no file holds the player's name.")
            .advise("Add the name and the score to a file.");
        case.weigh_absence(
            finished.map(|game| seen.clone().at_end(game.run, game.heard)).collect(),
        )?;
        return Err(unknown("No name was saved, but the checker found no way to end the program."));
    };
    let bare = saves.iter().filter_map(|game| {
        let file =
            file_with_the_name(game).filter(|_| !game.heard.run.files.iter().any(has_a_score))?;
        let seen = saw(format!("{} holds the player's name, but no score beside it.", file.name));
        Some(
            seen.advise("Write the score on the same line as the name.")
                .at_end(game.run, game.heard),
        )
    });
    let returns = won(case, Experiment::Return);
    let erased = returns
        .iter()
        .filter(|game| game.heard.has_exited() && file_with_the_name(game).is_none())
        .map(|game| {
            let seen = saw(format!(
                "After a second player's game, {FIRST_PLAYER}'s earlier score is gone from {}.",
                file.name
            ));
            seen.advise("Add to the file, or write the old rows back.").at_end(game.run, game.heard)
        });
    case.weigh([bare.collect(), erased.collect()])?;
    if !returns.iter().any(|game| file_with_the_name(game).is_some()) {
        case.up_to(40, Experiment::Save)?;
        return Err(unknown("A score was saved, but no second player's game could be won."));
    }
    Ok(format!(
        "{} holds a name and a score, and keeps them after another player's game.",
        file.name
    ))
}

pub fn leaderboard(case: &Case) -> Finding {
    let saves = saves(case, Check::Leaderboard)?;
    let returns = won(case, Experiment::Return);
    let shows = |game: &&Game| game.heard.run.steps.iter().any(|step| has_the_name(&step.output));
    if returns.iter().any(shows) {
        return Ok("An earlier player's name is shown to a later one.".to_owned());
    }
    let forgetful = saves.iter().filter(|game| game.heard.run.files.is_empty());
    let seen = saw("No earlier player's name is shown to a later one.")
        .advise("Print the saved scores after a game.");
    case.weigh_absence(
        forgetful.chain(&returns).map(|game| seen.clone().at_end(game.run, game.heard)).collect(),
    )?;
    case.up_to(40, Experiment::Save)?;
    Err(unknown("No second player's game could be won."))
}

/// The games that the first player won and left; at least one.
fn saves<'a>(case: &Case<'a>, check: Check) -> Result<Vec<&'a Game<'a>>, Trouble> {
    let is_advice = case.assignment.standing(check) == Standing::Advice;
    if !is_advice {
        case.up_to(1, Experiment::Save)?;
    }
    case.a_win()?;
    opening::asks(case, Question::Name, "a name")?;
    let saves = won(case, Experiment::Save);
    if saves.is_empty() {
        case.keep_trying(Experiment::Save)?;
        return Err(unknown("No game could be won under a known name."));
    }
    Ok(saves)
}

fn won<'a>(case: &Case<'a>, experiment: Experiment) -> Vec<&'a Game<'a>> {
    let games = case.evidence.games.iter().filter(|game| !game.is_second);
    games.filter(|game| game.purpose() == experiment && game.end == End::Won).collect()
}

fn file_with_the_name<'a>(game: &Game<'a>) -> Option<&'a File> {
    game.heard.run.files.iter().find(|file| has_the_name(&file.name) || has_the_name(&file.text))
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
    near.any(|line| line.contains(|c: char| c.is_numeric() || matches!(c, '\0' | '\u{fffd}')))
}
