//! `runs`: the program starts, asks something, and survives ordinary play.

use super::finding::{Finding, Sighting, Trouble, doubt, lacking, saw};
use super::proof::weigh_odds;
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{Answer, Evidence, Game, Heard};
use crate::check::recording::{Basis, Input, Question, State};

const GIVE_ANSWERS: &str = "Give the answers to its first questions with --answer.";
const GUESSES_ITSELF: &str =
    "The program seems to do the guessing itself, and the checker plays no such game.";
const CHECK_ALONE: &str =
    "Run it yourself. If it was stopped, and you trust it, check it alone with --no-confine.";
const INSTALL: &str = "Install what is missing, or give the command that starts it after --.";

/// Questions to which any good number is a fair answer. A level may be the top of the range.
const NUMBERS: [Question; 4] = [Question::Seed, Question::Min, Question::Max, Question::Level];

pub fn runs(case: &Evidence) -> Finding {
    let Some(last) = case.runs.last() else {
        return Err(Trouble::Needs(vec![Experiment::Play(Plan::Probe)]));
    };
    let missing = |heard: &&Heard| {
        let missing = heard.crash.as_ref()?.missing.as_ref()?;
        let hint = "If that is a file of yours, give it together with the game.";
        let seen = format!("The program needs something that is not here: {missing}. {hint}");
        Some(doubt(seen, INSTALL).at_end(heard))
    };
    let hindrance = prevented(case).or_else(|| case.runs.iter().find_map(missing));
    hindrance.map_or(Ok(()), Sighting::unknown)?;
    // If only some launches end at once, that is for `random` to say.
    let is_played = is_played(case);
    let suspects = case.runs.iter().filter(|it| !(it.has_exited() && is_played));
    case.weigh(suspects.filter_map(|it| death(it).filter(|_| is_ordinary(case, it))))?;
    if !is_played {
        if let Some((game, turn)) = case.stray_guess() {
            let seen =
                "Between guesses the program asks something that the checker does not understand.";
            return doubt(seen, "Play it yourself.").at(game.heard, turn.step, None).unknown();
        } else if case.runs.iter().any(|heard| heard.does_the_guessing()) {
            return doubt(GUESSES_ITSELF, "Play it yourself.").at_end(last).unknown();
        }
        weigh_odds(0.0, case.runs.iter().filter_map(|heard| wants_no_guess(case, heard)))?;
        let refusals = case.all.iter().filter_map(refused_level);
        weigh_odds(0.0, refusals.filter(|_| !case.assignment.levels.is_empty()))?;
        return obstacle(last).at_end(last).unknown();
    }
    case.play(Budget::Once, &[Plan::Win, Plan::Creep])?;
    Ok("It starts, and no ordinary game crashed it.".to_owned())
}

/// A run in which every question was understood, and none was for a guess.
fn wants_no_guess(case: &Evidence, heard: &Heard) -> Option<Sighting> {
    let (answers, is_laid_down) = (&case.assignment.answers, case.assignment.is_an_exercise());
    let is_understood = |it: Answer| match it.question {
        Question::Unknown | Question::Menu | Question::Guess => false,
        // Somebody else chose this answer, or it may have been a guess after all.
        _ if answers.iter().any(|given| given == it.text) => false,
        _ => is_laid_down || it.number().is_none(),
    };
    let last = heard.answers().last().filter(|_| heard.guesses().next().is_none())?;
    // A name that is asked for again and again may only be the wrong kind of name.
    let is_stuck = heard.run.state == State::Waiting && last.question != Question::Name;
    let is_clear = is_laid_down || last.question == Question::YesOrNo;
    let advice = "Check the tests of the answers, and the condition of the guessing loop.";
    let seen = lacking("The program never asks for a guess.", advice).at(heard, 1, None);
    let has_stopped = heard.has_exited() || is_stuck;
    (is_clear && has_stopped && heard.answers().all(is_understood)).then_some(seen)
}

pub fn refused_level(heard: &Heard) -> Option<Sighting> {
    let answer = heard.answers().find(|it| it.question == Question::Level)?;
    let seen = format!("The program offers {}, but asks again when that is typed.", answer.text);
    let seen = saw(seen, "Check the test of the level.").at(heard, answer.step, None);
    (answer.basis == Basis::Invited && heard.asks_again(answer.step)).then_some(seen)
}

/// A run that was ended from outside, which may be behind any fault that shows.
pub fn prevented(case: &Evidence) -> Option<Sighting> {
    case.runs.iter().find_map(|heard| {
        let State::Prevented(why) = &heard.run.state else { return None };
        let has_started = heard.run.steps.iter().any(|step| !step.output.is_empty());
        Some(doubt(why, if has_started { CHECK_ALONE } else { INSTALL }).at_end(heard))
    })
}

/// Whether a game has been found, and has survived a guess.
pub fn is_played(case: &Evidence) -> bool {
    let has_ended = |game: &Game| game.is_over() && case.assignment.is_an_exercise();
    let has_answered = |game: &Game| game.is_played() || game.turns.len() > 1 || has_ended(game);
    case.is_playable() && case.first_games().any(has_answered) && case.stray_guess().is_none()
}

/// Whether ordinary runs take seconds each to be seen to loop.
pub fn is_costly(case: &Evidence) -> bool {
    case.runs.iter().any(|heard| heard.run.state == State::Spinning && is_ordinary(case, heard))
}

/// How the program broke, if it did.
pub fn death(heard: &Heard) -> Option<Sighting> {
    let step = heard.last_alive();
    let when = match heard.run.steps[step].input.line() {
        None if step == 0 => "before it asks anything".to_owned(),
        None => "when its input ends".to_owned(),
        Some(line) if line.is_empty() => "after Enter is pressed".to_owned(),
        Some(line) => format!("after {line} is typed"),
    };
    let read = "Check that every loop reads new input, or changes what it tests.";
    let (what, advice) = match (&heard.crash, &heard.run.state) {
        (Some(crash), _) => (format!("crashes {when}: {}", crash.error), ""),
        (_, State::Flooded) => (format!("prints without end {when}"), read),
        (_, State::Spinning) => (format!("goes into a silent, endless loop {when}"), read),
        (_, State::Exited(_)) if step == 0 && heard.said(0).is_empty() => {
            let advice = "Check that the file holds your game, and that something calls it.";
            ("ends at once, and prints nothing".to_owned(), advice)
        }
        (_, State::Exited(_)) if step == 0 => ("ends before it asks anything".to_owned(), ""),
        _ => return None,
    };
    let stop = if what.ends_with(['.', '?', '!']) { "" } else { "." };
    Some(saw(format!("The program {what}{stop}"), advice).at_end(heard))
}

/// Whether all that the checker typed in a run was what the program asked for.
fn is_ordinary(case: &Evidence, heard: &Heard) -> bool {
    let (games, is_playable) = (case.games_in(heard), case.is_playable());
    let spins = heard.run.state == State::Spinning;
    // If other answers got further, these were not, however plainly they were asked for.
    let is_further = |other: &Heard| {
        let is_known = |step| heard.prompt_id(step) == other.prompt_id(other.last());
        other.run.state == State::Waiting && !(0..heard.last_alive()).any(is_known)
    };
    let is_dead_end = is_playable || spins || !case.all.iter().any(is_further);
    (0..=heard.last_alive()).all(|step| match &heard.run.steps[step].input {
        Input::Launch | Input::Aside(_) => true,
        // Answers that have led to feedback were good ones.
        Input::Answer(..) if case.gives_directions() && !games.is_empty() => true,
        Input::Answer(_, _, Basis::Invited) => is_dead_end,
        // An answer that the checker filled in, and no person spelled out.
        Input::Answer(question, text, Basis::Given) if !case.assignment.answers.contains(text) => {
            let Some(asked) = heard.question(step - 1) else { return false };
            let are_numbers = NUMBERS.contains(&asked) && NUMBERS.contains(question);
            let fits = asked == *question || are_numbers && case.assignment.is_an_exercise();
            is_dead_end && fits
        }
        Input::Guess(_) if is_playable => games.iter().any(|game| is_a_fair_guess(game, step)),
        // No question, known or not, is a reason to stop reading.
        Input::Guess(_) => spins && step == heard.last(),
        Input::Decision(yes, text) => {
            heard.prompt(step - 1).decisions(*yes).contains(&(text.clone(), Basis::Invited))
        }
        Input::Answer(..) | Input::Nonsense(_) | Input::Step(_) | Input::CtrlD => false,
    })
}

fn is_a_fair_guess(game: &Game, step: usize) -> bool {
    // Where no range is given, a huge guess may be more than the program can hold.
    let is_small = |guess| game.opening.stated.is_some() || (1..=10_000).contains(&guess);
    let mut turns = game.turns.iter().take_while(|turn| turn.is_miss() || turn.step >= step);
    let guess = turns.find(|turn| turn.step == step).map(|turn| turn.guess);
    guess.is_some_and(|guess| game.opening.allows(guess) && is_small(guess))
}

/// Why no game could be played, where that need not be the program's fault.
fn obstacle(heard: &Heard) -> Sighting {
    if heard.run.state == State::TimedOut {
        let seen = "The program neither asked for input nor ended in time.";
        return doubt(seen, "If it is only slow, raise --timeout.");
    }
    let seen = match heard.run.state {
        State::Waiting => "The checker found no prompt that takes a guess and gives feedback.",
        _ => "The program ended before the checker could play.",
    };
    doubt(death(heard).map_or(seen.to_owned(), |death| death.seen), GIVE_ANSWERS)
}
