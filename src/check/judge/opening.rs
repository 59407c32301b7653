//! `opening`: the questions that the assignment names are asked, and obeyed.

use super::bad_input::survives;
use super::finding::{Finding, Sighting, Stage, all_of, doubt, lacking, saw, unknown};
use super::obedience::{LETS_A_NO_THROUGH, Outcome, is_obeyed};
use super::proof::weigh_odds;
use super::scenario;
use crate::assignment::{Asked, Check};
use crate::check::experiment::{BadInput, Experiment, FIRST_PLAYER};
use crate::check::read::{Answer, Evidence, Game, Heard, Next, Sentence};
use crate::check::recording::{Basis, Input, Question};

pub fn opening(case: &Evidence) -> Finding {
    takes_the_yes_it_invites(case)?;
    let parts = all_of(case.assignment.questions.iter().map(|asked| match asked {
        Asked::Ready => obeys_a_no(case).map(|()| "whether to play, and leaves on a no"),
        Asked::Name => asks(case, Question::Name, "a name").map(|()| "for a name"),
        Asked::Seed => asks(case, Question::Seed, "a seed").map(|()| "for a seed"),
        Asked::Level => level(case).map(|()| "for a level, and survives an unknown one"),
        Asked::Bounds => bounds(case).map(|()| "for the bounds, again and again if they are bad"),
    }));
    let seen = all_of([parts, scenario::hold(case, Check::Opening).map(|()| Vec::new())])?.concat();
    if !seen.is_empty() {
        Ok(format!("It asks {}.", seen.join("; it asks ")))
    } else if case.assignment.scenarios.iter().any(|it| it.check == Check::Opening) {
        Ok("Each answer to its first question is taken or refused as it should be.".to_owned())
    } else {
        unknown("The assignment names no opening questions.")
    }
}

/// If the game is reached only by a yes of the checker's own making, the invited one has failed.
fn takes_the_yes_it_invites(case: &Evidence) -> Stage {
    let is_a_yes = |it: &Answer, basis| (it.question, it.basis) == (Question::YesOrNo, basis);
    let Some((heard, own)) = case.answers().find(|(_, it)| is_a_yes(it, Basis::Blind)) else {
        return Ok(());
    };
    let (prompt, id) = (heard.prompt(own.step - 1), heard.prompt_id(own.step - 1));
    let failed = case.all.iter().filter(|_| prompt.invites_to_play()).filter_map(|heard| {
        let mut invited = heard.answers().filter(|it| is_a_yes(it, Basis::Invited));
        let Answer { step, text, .. } = invited.find(|it| heard.prompt_id(it.step - 1) == id)?;
        let seen = format!("The question invites {text}, but that does not start a game.");
        let seen = saw(seen, "Check the test of the answer.").at(heard, step, None);
        (heard.last() == step && heard.has_exited() || heard.asks_again(step)).then_some(seen)
    });
    weigh_odds(0.0, failed)
}

/// Whether `question`, which is for `what`, comes before a game. A name may come after it.
pub fn asks(case: &Evidence, question: Question, what: &str) -> Stage {
    // An assignment's answers are typed whatever is asked, so they show nothing by themselves.
    let mut answers = case.answers().filter(|(_, answer)| answer.question == question);
    let is_asked = answers.any(|(heard, it)| heard.question(it.step - 1) != Some(Question::Guess));
    let name = Input::Aside(FIRST_PLAYER.to_owned());
    let takes_a_name = |heard: &&Heard| heard.step_of(|input| *input == name).is_some();
    let is_asked_later = question == Question::Name && case.runs.iter().any(takes_a_name);
    if is_asked || is_asked_later {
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
    case.weigh(case.in_games(offers_another_too_soon))?;
    let outcome = |heard: &Heard| {
        let step = heard.step_of(|input| matches!(input, Input::Decision(..)))?;
        let typed = heard.run.steps[step].input.line()?;
        let seen = format!("Answering {typed} to the first question starts a game all the same.");
        let seen = saw(seen, LETS_A_NO_THROUGH).at(heard, step, None);
        Some(Outcome::of_a_no(heard, case.games_in(heard), seen))
    };
    let spellings = heard.prompt(answer.step - 1).decisions(false).len();
    let decline = |spelling| Experiment::Decline { spelling };
    is_obeyed(case, spellings, true, decline, outcome).map(drop)
}

/// A yes that leads straight to the question that follows games.
fn offers_another_too_soon(game: &Game) -> Option<Sighting> {
    let is_the_last = |step| game.heard.prompt_id(step) == game.heard.prompt_id(game.last_step());
    let mut yeses = game.opening.answers().filter(|it| it.question == Question::YesOrNo);
    let (first, second) = (yeses.next()?, yeses.next()?);
    let is_too_soon = is_the_last(second.step - 1) && !is_the_last(first.step - 1);
    let seen = "After the first yes the program offers another game, though none has been played.";
    let seen = saw(seen, "Play a game first.").at(game.heard, second.step, None);
    (is_too_soon && game.last_prompt().asks_to_replay()).then_some(seen)
}

fn level(case: &Evidence) -> Stage {
    asks(case, Question::Level, "a level")?;
    let advice = "Check the answer against the levels, and ask again if it is none of them.";
    let numbers = numbers_beside_the_menu(case).map(Some);
    let unknown = Vec::from_iter([None].into_iter().chain(numbers).map(BadInput::Level));
    unknown.iter().try_for_each(|&bad| survives(case, bad, advice, |_, _, _| None))?;
    // A program may give every unknown answer a level, but one that refuses some has a gap.
    let runs = || unknown.iter().flat_map(|&bad| case.runs_of(Experiment::Bad(bad)));
    let refuses = |heard: &Heard| heard.bad_steps().into_iter().any(|it| heard.asks_again(it));
    let taken = runs().filter_map(|heard| taken_for_a_level(case, heard, advice));
    if runs().any(refuses) { case.weigh(taken) } else { Ok(()) }
}

/// The menu of levels, if 1 chooses the first of them.
pub fn numbered_menu<'a>(case: &Evidence<'a>) -> Option<&'a [Sentence]> {
    let (heard, first) = case.answer_to([Question::Level; 2])?;
    let is_taken = first.number() == Some(1) && !heard.asks_again(first.step);
    (is_taken && case.assignment.levels.len() > 1).then(|| heard.said(first.step - 1))
}

fn numbers_beside_the_menu(case: &Evidence) -> impl Iterator<Item = i64> {
    let (levels, menu) = (case.assignment.levels.len() as i64, numbered_menu(case));
    let is_unlisted = move |number: &i64| {
        menu.is_some_and(|menu| menu.iter().all(|said| !said.numbers.contains(number)))
    };
    [0, levels + 1].into_iter().filter(is_unlisted)
}

/// An unknown level after which a game begins with the usual words, and none about the mistake.
fn taken_for_a_level(case: &Evidence, heard: &Heard, advice: &str) -> Option<Sighting> {
    let step = *heard.bad_steps().last()?;
    let ordinary = case.games.iter().filter(|game| game.heard.bad_steps().is_empty());
    let usual = Vec::from_iter(ordinary.flat_map(|game| game.opening.sentences()));
    let is_silent = heard.said(step).iter().all(|said| said.is_among(&usual));
    let typed = heard.run.steps[step].input.line()?;
    let seen =
        saw(format!("The program refuses an unknown level, yet here it takes {typed}."), advice);
    (is_silent && case.next(heard, step) == Next::AsksForAGuess).then(|| seen.at(heard, step, None))
}

fn bounds(case: &Evidence) -> Stage {
    asks(case, Question::Min, "the lower bound")?;
    asks(case, Question::Max, "the upper bound")?;
    let advice = "Turn both bounds into numbers before they are compared.";
    survives(case, BadInput::BoundsAsText, advice, |heard, step, _| {
        let is_refused = matches!(heard.question(step), None | Some(Question::Min | Question::Max));
        is_refused.then(|| saw("The bounds 5 and 20 are refused.", advice).at_end(heard))
    })?;
    let advice = "Ask for both bounds again until the lower is below the upper.";
    survives(case, BadInput::Bounds, advice, |heard, _, next| match heard.bad_steps()[..] {
        [_] | [_, _] => unrefused("A lower bound above the upper", heard, next, advice),
        [_, upper, ..] if heard.only_asks_again(upper) => {
            let seen = "Bad bounds are asked for again without a word.";
            Some(lacking(seen, "Say what is wrong.").at(heard, upper, None))
        }
        _ => {
            let advice = "Keep asking until the lower bound is below the upper.";
            unrefused("A second bad pair, of equal bounds,", heard, next, advice)
        }
    })?;
    let half = case.runs_of(Experiment::Bad(BadInput::Bounds)).find_map(asks_for_one_bound);
    case.ask_the_teacher(Check::Opening, half)
}

fn asks_for_one_bound(heard: &Heard) -> Option<Sighting> {
    let [_, _, again, ..] = heard.bad_steps()[..] else { return None };
    let seen = saw("After bad bounds, only one of them is asked for again.", "Ask for both.");
    heard.asks_again(again).then(|| seen.at(heard, again, None))
}

fn unrefused(what: &str, heard: &Heard, next: Next, advice: &str) -> Option<Sighting> {
    match next {
        Next::AsksForAGuess => Some(saw(format!("{what} is accepted."), advice).at_end(heard)),
        Next::Exits => Some(saw(format!("{what} ends the program."), advice).at_end(heard)),
        _ => None,
    }
}
