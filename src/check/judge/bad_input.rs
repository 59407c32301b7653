//! Input that no program needs to accept. `not-a-number` and `end-of-input` are judged here.

use super::finding::{Finding, Sighting, Stage, lacking, saw, unknown};
use super::{runs, scenario};
use crate::assignment::Check;
use crate::check::experiment::{BadInput, Budget, Experiment};
use crate::check::read::{End, Evidence, Game, Heard, Next, Turn};
use crate::check::recording::{Input, State};

/// Weighs the runs with `bad` input. One is at fault if it dies, or if `fault` sees something
/// in it, given the last step that was bad and what the program did next.
pub fn survives<'a>(
    case: &Evidence<'a>,
    bad: BadInput,
    advice: &str,
    fault: impl Fn(&'a Heard, usize, Next) -> Option<Sighting>,
) -> Stage {
    case.up_to(Budget::Once, Experiment::Bad(bad))?;
    let typed = |heard: &'a Heard| Some((heard, *heard.bad_steps().last()?));
    let runs = || case.runs_of(Experiment::Bad(bad)).filter_map(typed);
    case.weigh(runs().filter_map(|(heard, step)| {
        // A program that takes a bad level may crash only when it needs the level's rules.
        let last = if let BadInput::Level(_) = bad { heard.last() } else { step };
        match case.next(heard, last) {
            Next::Dies => Some(Sighting { advice: advice.to_owned(), ..runs::death(heard)? }),
            next => fault(heard, step, next),
        }
    }))?;
    if runs().any(|(heard, step)| case.next(heard, step) != Next::Dies) {
        return Ok(());
    }
    case.up_to(Budget::Few, Experiment::Bad(bad))?;
    unknown("The checker could not see what the program does with bad input.")
}

pub fn not_a_number(case: &Evidence) -> Finding {
    let later = case.first_games().any(|game| game.misses() > 0).then_some(BadInput::LaterWord);
    for bad in [BadInput::Word, BadInput::Blank].into_iter().chain(later) {
        let advice = "Check that the input is a number every time, and ask again if it is not.";
        survives(case, bad, advice, |heard, step, next| {
            let typed = heard.run.steps[step].input.line().filter(|line| !line.is_empty())?;
            if let Some(praise) = case.win_at(heard, step) {
                let seen = saw(format!("Typing {typed} wins the game."), advice);
                return Some(seen.at_sentence(heard, praise));
            }
            if let Some(feedback) = case.feedback_at(heard, step) {
                let seen = saw(format!("{typed} is called too high or too low."), advice);
                return Some(seen.at_sentence(heard, feedback));
            }
            // A game with no more attempts may have ended for that reason.
            let spent = heard.bad_steps().len() + heard.guesses().count();
            let reopens = next == Next::Reopens && heard.answers_to(step).next().is_some();
            let ends =
                (reopens || matches!(next, Next::Exits | Next::AsksToPlay)) && heard.last() == step;
            let seen = saw(format!("Typing {typed} ends the game."), advice).at(heard, step, None);
            (ends && case.limit().is_none_or(|limit| limit > spent)).then_some(seen)
        })?;
    }
    scenario::hold(case, Check::NotANumber)?;
    later.map_or(Ok(()), |later| leaves_the_game_as_it_was(case, Experiment::Bad(later)))?;
    let is_usual = |turn: &Turn| case.turns().any(|it| it.is_miss() && it.sounds_like(turn));
    let goes_on = |game: &Game| game.is_played() || game.turns.iter().any(is_usual);
    if !case.games_of(Experiment::Bad(BadInput::Word)).any(goes_on) {
        return unknown("The checker could not tell whether the game goes on after abc.");
    }
    // An assignment that wants an answer to a number out of range may want one to a word too.
    let wants_answers = case.assignment.requires(Check::OutOfRange);
    let silence = case.runs_of(Experiment::Bad(BadInput::Word)).find_map(unanswered);
    case.ask_the_teacher(Check::NotANumber, silence.filter(|_| wants_answers))?;
    Ok("The game goes on after abc.".to_owned())
}

fn unanswered(heard: &Heard) -> Option<Sighting> {
    let step = *heard.bad_steps().first().filter(|&&step| heard.only_asks_again(step))?;
    let seen = "The game goes on after abc, but does not say what was wrong with it.";
    Some(saw(seen, "Say that a number is needed.").at(heard, step, None))
}

fn leaves_the_game_as_it_was(case: &Evidence, experiment: Experiment) -> Stage {
    // In a game that cannot be won, one secret leaves no candidate either.
    let is_steady = case.has_won() && case.gives_directions() && case.is_consistent();
    // Only a game that runs to its limit shows the count.
    let is_shown =
        case.limit().is_none() || case.games_of(experiment).any(|it| it.end == End::Lost);
    let budget = if is_shown { Budget::Few } else { Budget::Dozen };
    case.each_up_to(budget, is_steady.then_some(experiment))?;
    case.weigh(case.games_of(experiment).filter_map(|game| {
        let word = *game.heard.bad_steps().first().filter(|&&step| step < game.last_step())?;
        let limit = case.limit().filter(|_| game.is_countable());
        let is_lost = game.end == End::Lost && game.mishap.is_none();
        let seen = match limit {
            _ if game.clash().is_some() && is_steady => "the game has another secret",
            Some(limit) if game.misses() >= limit => "the game allows more attempts than before",
            Some(limit) if is_lost && game.turns.len() + 1 == limit => "an attempt is gone",
            _ => return None,
        };
        let advice = "Only ask again, and leave the secret and the count as they are.";
        let seen = lacking(format!("After abc is typed, {seen}."), advice);
        Some(seen.at(game.heard, word, None).at_last_turn(game))
    }))
}

pub fn end_of_input<'a>(case: &Evidence<'a>) -> Finding {
    case.up_to(Budget::Once, Experiment::EndOfInput)?;
    let typed = |heard: &'a Heard| Some((heard, heard.step_of(|input| *input == Input::CtrlD)?));
    let runs = || case.runs_of(Experiment::EndOfInput).filter_map(typed);
    case.weigh(runs().filter_map(|(heard, step)| {
        let goes_on = matches!(heard.run.state, State::Waiting | State::Flooded | State::Spinning);
        let seen = "The program keeps going after its input has ended.";
        goes_on.then(|| saw(seen, "Leave when a read fails.").at(heard, step, None))
    }))?;
    if runs().any(|(heard, _)| matches!(heard.run.state, State::Exited(_) | State::Killed(_))) {
        return Ok("The program stops when its input ends.".to_owned());
    }
    unknown("The checker could not tell what happens when the input ends.")
}
