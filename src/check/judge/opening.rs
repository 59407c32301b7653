//! `opening`: the questions that the assignment names are asked, and obeyed.

use super::bad_input::survives;
use super::finding::{Finding, Sighting, Stage, doubt, saw, unknown};
use super::obedience::{LETS_A_NO_THROUGH, Outcome, is_obeyed};
use super::wording;
use crate::assignment::Asked;
use crate::check::experiment::{BadInput, Experiment, FIRST_PLAYER};
use crate::check::read::{Answer, Evidence, Game, Heard, Next};
use crate::check::recording::{Input, Question};
use crate::text::quoted;

pub fn opening(case: &Evidence) -> Finding {
    let mut seen = Vec::new();
    for asked in &case.assignment.questions {
        seen.push(match asked {
            Asked::Ready => obeys_a_no(case).map(|()| "whether to play, and leaves on a no"),
            Asked::Name => asks(case, Question::Name, "a name").map(|()| "for a name"),
            Asked::Seed => asks(case, Question::Seed, "a seed").map(|()| "for a seed"),
            Asked::Level => level(case).map(|()| "for a level, and survives an unknown one"),
            Asked::Bounds => {
                bounds(case).map(|()| "for the bounds, again and again if they are bad")
            }
        }?);
    }
    if !case.assignment.refused.is_empty() {
        refuses_bad_answers(case)?;
        seen.push("its first question again after a bad answer");
    }
    if !case.assignment.accepted.is_empty() {
        accepts_good_answers(case)?;
        seen.push("for a guess after a good one");
    }
    match seen.is_empty() {
        true => unknown("The assignment names no opening questions."),
        false => Ok(format!("It asks {}.", seen.join("; it asks "))),
    }
}

/// Whether `question`, which is for `what`, comes before a game. A name may come after it.
pub fn asks(case: &Evidence, question: Question, what: &str) -> Stage {
    // An assignment's answers are typed whatever is asked, so they show nothing by themselves.
    let is_it = |(heard, answer): (&Heard, Answer)| {
        answer.question == question && heard.question(answer.step - 1) != Some(Question::Guess)
    };
    let name = Input::Aside(FIRST_PLAYER.to_owned());
    let takes_a_name = |heard: &&Heard| heard.step_of(|input| *input == name).is_some();
    let is_asked_later = question == Question::Name && case.runs.iter().any(takes_a_name);
    if is_asked_later || case.answers().any(is_it) {
        return Ok(());
    }
    let seen = format!("The program does not ask for {what}.");
    absent(case, saw(seen, "Ask for it before the first guess."))
}

/// A question is missing, unless it may be one that the checker did not understand.
fn absent(case: &Evidence, seen: Sighting) -> Stage {
    if let Some((heard, answer)) = case.answer_to([Question::Unknown, Question::Menu]) {
        let seen = "The checker does not know what one of the opening questions asks.";
        let remedy = "Give the answers with --answer, and write {name}, {level} or {seed} in them.";
        return doubt(seen, remedy).at(heard, answer.step, None).unknown();
    }
    case.weigh_absence(case.first_games().map(|Game { heard, opening, .. }| {
        seen.clone().at(heard, opening.last_step(), opening.prompt().map(|said| said.line))
    }))
}

fn obeys_a_no(case: &Evidence) -> Stage {
    let Some((heard, answer)) = case.answer_to([Question::YesOrNo, Question::Menu]) else {
        let seen = saw("The program starts without asking whether to play.", "Ask that first.");
        return absent(case, seen);
    };
    let outcome = |heard: &Heard| {
        let step = heard.step_of(|input| matches!(input, Input::Decision(..)))?;
        let typed = heard.run.steps[step].input.line()?;
        let seen = format!("Answering {typed} to the first question starts a game all the same.");
        let seen = saw(seen, LETS_A_NO_THROUGH).at(heard, step, None);
        Some(Outcome::of_a_no(heard, case.games_in(heard), seen))
    };
    let spellings = heard.prompt(answer.step - 1).decisions(false).len();
    let decline = |spelling| Experiment::Decline { spelling };
    is_obeyed(case, spellings, true, decline, outcome)?;

    let farewell = case.assignment.farewell.as_ref().filter(|_| !wording::has_the_farewell(case));
    farewell.map_or(Ok(()), |it| wording::follows_a_no(case, it, decline))
}

fn level(case: &Evidence) -> Stage {
    asks(case, Question::Level, "a level")?;
    let advice = "Check the answer against the levels, and ask again if it is none of them.";
    survives(case, BadInput::Level, advice, |_, _, _| None)
}

fn bounds(case: &Evidence) -> Stage {
    asks(case, Question::Min, "the lower bound")?;
    asks(case, Question::Max, "the upper bound")?;
    let advice = "Ask for both bounds again until the lower is below the upper.";
    survives(case, BadInput::Bounds, advice, |heard, _, next| match heard.bad_steps().len() {
        ..=2 => unrefused("A lower bound above the upper", heard, next, advice),
        _ => {
            let advice = "Keep asking until the lower bound is below the upper.";
            unrefused("A second bad pair, of equal bounds,", heard, next, advice)
        }
    })
}

fn refuses_bad_answers(case: &Evidence) -> Stage {
    let advice = "Ask in a loop, until the answer is a good one.";
    case.assignment.refused.iter().enumerate().try_for_each(|(place, answer)| {
        survives(case, BadInput::Refused(place), advice, |heard, step, next| {
            let what = format!("The answer {}", quoted(answer));
            unrefused(&what, heard, next, advice).filter(|_| !heard.asks_again(step))
        })
    })
}

fn accepts_good_answers(case: &Evidence) -> Stage {
    let advice = "That answer is allowed, and must start a game.";
    case.assignment.accepted.iter().enumerate().try_for_each(|(place, answer)| {
        survives(case, BadInput::Accepted(place), advice, |heard, step, next| {
            let seen = saw(format!("The answer {} is refused.", quoted(answer)), advice);
            (next == Next::Exits || heard.asks_again(step)).then(|| seen.at_end(heard))
        })
    })
}

fn unrefused(what: &str, heard: &Heard, next: Next, advice: &str) -> Option<Sighting> {
    match next {
        Next::AsksForAGuess => Some(saw(format!("{what} is accepted."), advice).at_end(heard)),
        Next::Exits => Some(saw(format!("{what} ends the program."), advice).at_end(heard)),
        _ => None,
    }
}
