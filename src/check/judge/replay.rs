//! `replay`: after a win and after a loss, yes starts a new game and no exits.

use super::case::Case;
use super::finding::{Finding, Sighting, Stage, Trouble, saw, unknown};
use super::{attempts, same_secret};
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Cue, End, Game, Heard, Next, Prompt, ends_at};
use crate::check::recording::Input;

/// How many ways to answer are tried at a question that may be about something else.
const GUESSED_SPELLINGS: usize = 6;

/// What came of one yes or no.
pub enum Outcome {
    Obeyed,
    Disobeyed(Sighting),
    Unclear,
}

pub fn replay(case: &Case) -> Finding {
    case.weigh([case.in_games(never_waits)])?;
    case.each_up_to(1, &[Plan::Win, Plan::Creep].map(Experiment::Play))?;
    case.try_to_win()?;
    same_secret::game_ends_with_the_win(case)
        .map_err(|trouble| trouble.blocks("A win does not end the game"))?;
    let ended = |end| case.first_games().filter(move |game| game.end == end && is_ordinary(game));
    let asks = |game: &&Game| matches!(game.next, Next::AsksToPlay | Next::Waits);
    let endings = [(End::Won, "win", Plan::Win), (End::Lost, "loss", Plan::Miss)];
    let unasked = |(end, name, _)| {
        let sightings = ended(end).filter(|game| !asks(game)).map(move |game| {
            let does = if game.next == Next::Exits { "ends" } else { "goes on" };
            let seen = format!("After a {name} the program {does} without asking to play again.");
            let line = prompt_after(game).sentence().map(|said| said.line);
            saw(seen).advise("Ask after every game, won or lost.").at(game.run, ends_at(game), line)
        });
        sightings.collect::<Vec<_>>()
    };
    match ended(End::Won).chain(ended(End::Lost)).find(asks) {
        Some(game) if prompt_after(game).is_about(Cue::Again) => {
            case.weigh(endings.map(unasked))?
        }
        Some(_) => {}
        None => case.weigh_absence(endings.map(unasked).concat())?,
    }

    let (mut needs, mut seen) = (Vec::new(), Vec::new());
    for (end, name, first) in endings {
        let Some(sample) = ended(end).find(asks) else { continue };
        for yes in [true, false] {
            let second = if yes { Plan::Same } else { Plan::Once };
            let experiment = |spelling| Experiment::Again { first, yes, spelling, second };
            let outcome = |run, heard: &Heard| {
                let (game, sequel) =
                    case.games_in(run).split_first().filter(|(game, _)| game.end == end)?;
                outcome(case, game, sequel.first(), heard, name)
            };
            let prompt = prompt_after(sample);
            match is_obeyed(case, prompt, prompt.is_about(Cue::Again), yes, experiment, outcome) {
                Err(Trouble::Needs(more)) => needs.extend(more),
                other => other?,
            }
        }
        seen.push(format!("a {name}"));
    }
    match () {
        () if !needs.is_empty() => Err(Trouble::Needs(needs)),
        () if seen.is_empty() => Err(unknown("No game was played to its end.")),
        () => {
            Ok(format!("After {}, yes starts a new game and no exits.", seen.join(" and after ")))
        }
    }
}

/// Tries each way to say yes, or no, before it blames the program; and it blames only
/// if the question `is_understood`. `outcome` is `None` for a run that did not get to it.
pub fn is_obeyed(
    case: &Case,
    prompt: Prompt,
    is_understood: bool,
    yes: bool,
    experiment: impl Fn(usize) -> Experiment,
    outcome: impl Fn(usize, &Heard) -> Option<Outcome>,
) -> Stage {
    let doubt = || {
        let seen = saw("The checker could not follow the program's question about playing.");
        let tried = case.runs_of(experiment(0)).last();
        Trouble::Unknown(tried.into_iter().fold(seen, |seen, (run, heard)| seen.at_end(run, heard)))
    };
    let spellings = prompt.decisions(yes).len();
    let (mut faults, mut is_clear) = (None, is_understood);
    for spelling in 0..if is_understood { spellings } else { spellings.min(GUESSED_SPELLINGS) } {
        let outcomes =
            case.runs_of(experiment(spelling)).filter_map(|(run, heard)| outcome(run, heard));
        let (mut disobeyed, mut is_tried) = (Vec::new(), false);
        for outcome in outcomes {
            is_tried = true;
            match outcome {
                Outcome::Obeyed => return Ok(()),
                Outcome::Disobeyed(sighting) => disobeyed.push(sighting),
                Outcome::Unclear => {}
            }
        }
        if !is_tried {
            case.keep_trying(experiment(spelling))?;
            return Err(doubt());
        }
        if disobeyed.is_empty() {
            case.up_to(if is_understood && spelling == 0 { 3 } else { 0 }, experiment(spelling))?;
            is_clear = false;
        }
        faults.get_or_insert(disobeyed);
    }
    case.weigh(faults.filter(|_| is_clear))?;
    Err(doubt())
}

fn outcome(
    case: &Case,
    game: &Game,
    sequel: Option<&Game>,
    heard: &Heard,
    ending: &str,
) -> Option<Outcome> {
    let step = ends_at(game) + 1;
    let (yes, typed) = match heard.run.steps.get(step).map(|step| &step.input) {
        Some(Input::Decision(yes, typed)) => (yes, typed),
        // At the time, the checker did not see that the game was over.
        Some(_) => return None,
        None => return Some(Outcome::Unclear),
    };
    let plays = sequel.is_some_and(same_secret::is_played);
    let asks_again =
        heard.question(step).is_some() && heard.prompt_id(step) == heard.prompt_id(step - 1);
    let disobeyed = |what: &str, advice: &str| {
        let seen = saw(format!("After a {ending}, answering {typed} {what}."));
        Outcome::Disobeyed(seen.advise(advice).at(game.run, step, None))
    };
    Some(match yes {
        // A game that is over at once has been started; `attempts` has that fault.
        true if plays || attempts::loss_at_once(case, heard).is_some() => Outcome::Obeyed,
        true if sequel.is_none() && (heard.has_exited() || asks_again) => disobeyed(
            "does not start a new game",
            "Check the test of the answer, and that the whole game is inside the loop.",
        ),
        false if plays => disobeyed(
            "starts another game",
            "Check the test of the answer: it must be false for no.",
        ),
        false if heard.has_exited() => Outcome::Obeyed,
        _ => Outcome::Unclear,
    })
}

/// A program may rightly leave on a guess that is out of range or repeated.
fn is_ordinary(game: &Game) -> bool {
    let is_in_range = game.turns.iter().all(|turn| game.opening.allows(turn.guess));
    is_in_range && game.purpose().plan() != Some(Plan::Repeat) && game.next != Next::Dies
}

fn never_waits(game: &Game) -> Option<Sighting> {
    let has_moved_on = game.is_over() && matches!(game.next, Next::Exits | Next::AsksForAGuess);
    let line = has_moved_on.then(|| prompt_after(game).offer_to_replay())??;
    let seen = saw("The program asks whether to play again, but does not wait for an answer.");
    let advice = "If it reads a character or a line there, that may be the Enter left over from the last guess.";
    Some(seen.advise(advice).at(game.run, ends_at(game), Some(line)))
}

fn prompt_after<'a>(game: &Game<'a>) -> Prompt<'a> {
    game.heard.prompt(ends_at(game))
}
