//! `replay`: yes starts a new game and no exits. Also looks at a second game's secret.

use super::out_of_time;
use super::random::{DOUBT, chance_of_one, join, wait_for_the_clock, was_not};
use crate::check::ending::wants_a_guess;
use crate::check::game::{End, Game};
use crate::check::opening::{self, Setup};
use crate::check::plan::Plan;
use crate::check::questions::{self, Question};
use crate::check::report::Finding;
use crate::check::session::{Session, State};
use crate::check::tester::{Tester, Visit};
use crate::check::words;

/// Proof that the game after a game has the same secret.
#[derive(Debug)]
pub struct SameSecret {
    /// If the program never spoke of a new game, the first just did not end.
    pub was_announced: bool,
    pub transcript: String,
}

pub fn replay(tester: &mut Tester) -> Finding {
    let Some((visit, game)) = finished_game(tester) else {
        return out_of_time();
    };
    let (reply, transcript) = (visit.session.reply.clone(), visit.session.transcript());
    if reply.state != State::Waiting {
        return Finding::absent(
            "The program ends without offering another game.",
            &transcript,
        );
    }
    if wants_a_guess(&reply) {
        return match tester.lexicon.knows_all_of(words::last_line(&reply.text))
            || game.setup.latest.contains(words::last_line(&reply.text))
        {
            true => Finding::absent(
                "The program goes on without asking whether to play again.",
                &transcript,
            ),
            false => Finding::unknown(
                "After the game the program asked a question that the checker does not know.",
            ),
        };
    }
    let mut first = Some(visit);
    for yes in [true, false] {
        if let Some(finding) = answer_is_wrong(tester, first.take(), yes, &reply.text) {
            return finding;
        }
    }
    Finding::fine("Yes starts a new game, and no exits.")
}

/// Tries every spelling before it blames the program.
fn answer_is_wrong(
    tester: &mut Tester,
    mut ready: Option<Visit>,
    yes: bool,
    question: &str,
) -> Option<Finding> {
    let (mut proof, mut all_proved) = (None, true);
    for answer in questions::yes_or_no(yes, question) {
        let Some(mut visit) = ready.take().or_else(|| Some(finished_game(tester)?.0)) else {
            return Some(out_of_time());
        };
        tester.guess(&mut visit.session, &answer);
        let has_exited = matches!(visit.session.reply.state, State::Exited | State::Crashed);
        let plays = (yes || wants_a_guess(&visit.session.reply)) && plays_again(tester, &mut visit);
        tester.overheard += &visit.session.transcript();
        if if yes { plays } else { has_exited } {
            return None;
        }
        all_proved &= proof.is_some() || if yes { has_exited } else { plays };
        proof.get_or_insert(visit.session.transcript());
    }
    let is_about_playing = words::has(&words::shape(question), "again|another|replay|continue");
    let detail = match yes {
        true => "Answering yes does not start a new game. Put the whole game inside a loop.",
        false => {
            "Answering no starts another game. Check the comparison: answer == \"y\" or \"yes\" is always true."
        }
    };
    Some(match proof.filter(|_| all_proved && is_about_playing) {
        Some(transcript) => Finding::fault(detail, &transcript),
        None => Finding::unknown("The checker could not follow the question after the game."),
    })
}

/// Whether the program now takes guesses and answers them.
fn plays_again(tester: &mut Tester, visit: &mut Visit) -> bool {
    reopen(tester, visit).is_some() && {
        let game = tester.play(visit, Plan::Creep(1));
        game.survived() > 0 || matches!(game.end, End::Won | End::Lost)
    }
}

/// Answers any questions before a second game.
fn reopen(tester: &Tester, visit: &mut Visit) -> Option<()> {
    let manner = opening::Manner {
        unknown_questions: 0,
        ..tester.manner
    };
    let second = opening::open(
        &mut visit.session,
        tester.assignment,
        &[],
        manner,
        tester.seed() + 500_000,
    )?;
    let first = &visit.setup;
    let (range, range_is_stated) = if second.range_is_stated {
        (second.range, true)
    } else {
        (
            first.range,
            first.range_is_stated && second.asked.is_empty(),
        )
    };
    visit.setup = Setup {
        range,
        range_is_stated,
        seed: None,
        is_second: true,
        ..second
    };
    Some(())
}

/// A run whose first game is over: won, if games can be won.
pub fn finished_game(tester: &mut Tester) -> Option<(Visit, Game)> {
    let can_win = tester.games.iter().any(|game| game.end == End::Won);
    for _ in 0..if can_win { 300 } else { 4 } {
        let mut visit = tester.visit()?;
        let game = tester.play(&mut visit, Plan::Win);
        if game.end == End::Won || game.end == End::Lost && !can_win {
            return Some((visit, game));
        }
    }
    None
}

/// A run whose first game lasted a second, so that a clock would give a new secret.
fn slow_game(tester: &mut Tester) -> Option<(Visit, Game)> {
    let mut visit = tester.visit()?;
    wait_for_the_clock();
    let game = tester.play(&mut visit, Plan::Win);
    Some((visit, game))
}

/// Plays second games until one has a new secret, or coincidence is out of the question.
pub fn second_games(tester: &mut Tester) -> Option<SameSecret> {
    let (mut chance, mut proof, mut was_announced) = (1.0, Vec::new(), false);
    for round in 0..30 {
        let (mut visit, first) = if round == 0 {
            finished_game(tester)?
        } else {
            slow_game(tester)?
        };
        // Whether a win ends the game can be seen only after a win.
        let Some(secret) = first
            .secret()
            .filter(|_| round == 0 || was_announced || first.end == End::Won)
        else {
            continue;
        };
        was_announced |= start_another(&mut visit.session, &first)?;
        reopen(tester, &mut visit)?;
        let second = tester.play(&mut visit, Plan::Try(secret));
        if was_not(&second, secret) {
            return None;
        }
        if round > 0 && second.secret() == Some(secret) {
            chance *= chance_of_one(&first);
            proof.push(second.transcript);
        }
        if chance < DOUBT * 0.999 {
            // With a secret that never changes at all, `random` has said enough.
            let varies = tester.games.iter().any(|game| was_not(game, secret));
            return varies.then(|| SameSecret {
                was_announced,
                transcript: join(&proof),
            });
        }
    }
    None
}

/// Gets a second game going, and tells whether the program spoke of one.
fn start_another(session: &mut Session, first: &Game) -> Option<bool> {
    let text = session.reply.text.clone();
    if wants_a_guess(&session.reply) {
        let opening = words::clauses(&first.setup.text);
        let news = &first.turns.last()?.reading.news;
        let starts_anew = |clause: &String| {
            opening.contains(clause) || words::has(clause, "new|again|another|next|round")
        };
        return Some(first.end == End::Lost || news.iter().any(starts_anew));
    }
    if Question::at_end_of(&text) == Some(Question::YesOrNo) {
        session.send(questions::yes_or_no(true, &text).first()?);
    }
    Some(true)
}
