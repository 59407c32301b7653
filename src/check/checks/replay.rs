//! `replay`: yes starts a new game and no exits. Also looks at a second game's secret.

use super::out_of_time;
use super::random::{wait_for_the_clock, was_not};
use crate::check::ending::wants_a_guess;
use crate::check::game::{End, Game};
use crate::check::opening::{self, Manner, Setup};
use crate::check::plan::Plan;
use crate::check::questions::{self, Question};
use crate::check::report::{DOUBT, Finding, join};
use crate::check::session::{Reply, State};
use crate::check::tester::{Tester, Visit};
use crate::check::words;

/// Proof that the game after a game has the same secret.
#[derive(Debug)]
pub struct SameSecret {
    /// If the program never spoke of a new game, the first just did not end.
    pub was_announced: bool,
    pub transcript: String,
}

/// What a program does once a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Stops,
    AsksToPlay,
    AsksForAGuess,
    /// Perhaps it waits for Enter, so that its window stays open.
    Waits,
}

impl Next {
    pub fn of(reply: &Reply, setup: &Setup) -> Self {
        let prompt = |text| words::shape(words::last_line(text));
        if reply.state != State::Waiting {
            Self::Stops
        } else if matches!(
            Question::at_end_of(&reply.text),
            Some(Question::YesOrNo | Question::Menu)
        ) {
            Self::AsksToPlay
        } else if prompt(&reply.text) == prompt(&setup.latest) {
            Self::AsksForAGuess
        } else if is_about_playing(words::last_line(&reply.text)) {
            Self::AsksToPlay
        } else {
            Self::Waits
        }
    }
}

fn is_about_playing(text: &str) -> bool {
    words::has(&words::shape(text), "again|another|replay|continue|more|keep playing")
}

pub fn replay(tester: &mut Tester, second_games: Option<&SameSecret>) -> Finding {
    if second_games.is_some_and(|same| !same.was_announced) {
        return Finding::unknown("A win does not end the game; mend that first.");
    }
    let Some((mut visit, _)) = finished_game(tester) else {
        return out_of_time();
    };
    let reply = visit.session.reply.clone();
    let next = Next::of(&reply, &visit.setup);
    if next == Next::AsksToPlay {
        drop(visit);
        let trouble =
            [true, false].into_iter().find_map(|yes| answer_is_wrong(tester, yes, &reply.text));
        return trouble.unwrap_or_else(|| Finding::fine("Yes starts a new game, and no exits."));
    }
    if next == Next::Stops {
        return Finding::absent(
            "The program ends without offering another game.",
            &visit.session.transcript(),
        );
    }
    if wants_a_guess(&reply) && plays_again(tester, &mut visit) {
        return Finding::absent(
            "The program goes on without asking whether to play again.",
            &visit.session.transcript(),
        );
    }
    Finding::unknown("After the game the program asked a question that the checker does not know.")
}

/// Tries every spelling before it blames the program.
fn answer_is_wrong(tester: &mut Tester, yes: bool, question: &str) -> Option<Finding> {
    let mut proofs = Vec::new();
    for answer in questions::yes_or_no(yes, question) {
        let Some((mut visit, _)) = finished_game(tester) else {
            return Some(out_of_time());
        };
        let said = tester.guess(&mut visit.session, &answer);
        let is_over_at_once = match Next::of(&visit.session.reply, &visit.setup) {
            Next::Stops => true,
            Next::AsksToPlay => words::clauses(&said).iter().any(|clause| words::says_lost(clause)),
            _ => false,
        };
        let transcript = visit.session.transcript();
        let plays = !is_over_at_once
            && (yes || wants_a_guess(&visit.session.reply))
            && plays_again(tester, &mut visit);
        tester.overheard += &visit.session.transcript();
        // What `plays_again` typed also gets past a last "press Enter".
        let has_ended =
            matches!(visit.session.reply.state, State::Exited | State::Crashed) && !plays;
        if yes && plays || !yes && has_ended {
            return None;
        }
        proofs.push(if yes {
            is_over_at_once.then_some(transcript)
        } else {
            plays.then(|| visit.session.transcript())
        });
    }
    let may_ask_to_stop = words::has(&words::shape(words::last_line(question)), "quit|exit|stop");
    let detail = if yes {
        "Answering yes does not start a new game. Put the whole game inside the loop, the count of attempts too."
    } else {
        "Answering no starts another game. Check the comparison: answer == \"y\" or \"yes\" is always true."
    };
    Some(match proofs.swap_remove(0).filter(|_| is_about_playing(question) && !may_ask_to_stop) {
        Some(transcript) => Finding::fault(detail, &transcript),
        None => Finding::unknown("The checker could not follow the question after the game."),
    })
}

/// Whether the very next number is answered as a guess.
fn plays_again(tester: &mut Tester, visit: &mut Visit) -> bool {
    reopen(tester, visit).is_some() && {
        let game = tester.play(visit, Plan::Creep(1));
        game.turns.len() == 1
            && (game.turns[0].reading.is_sure || matches!(game.end, End::Won | End::Lost))
    }
}

/// Answers any questions before a second game.
fn reopen(tester: &Tester, visit: &mut Visit) -> Option<()> {
    let manner = Manner { unknown_questions: 0, ..tester.manner };
    let seed = tester.seed() + 500_000;
    let mut second = opening::open(&mut visit.session, tester.assignment, &[], manner, seed)?;
    if !second.range_is_stated {
        second.range = visit.setup.range;
        second.range_is_stated = visit.setup.range_is_stated && second.asked.is_empty();
    }
    visit.setup = Setup { seed: None, is_second: true, ..second };
    Some(())
}

/// A run whose first game is over: won, if games can be won, and if possible with
/// attempts to spare.
pub fn finished_game(tester: &mut Tester) -> Option<(Visit, Game)> {
    let limit = tester.limit;
    let is_early_win = |game: &Game| game.is_early_win(limit);
    let can_win_early = tester.games.iter().any(is_early_win);
    for _ in 0..if can_win_early { 300 } else { 4 } {
        let mut visit = tester.visit()?;
        let game = tester.play(&mut visit, Plan::Win);
        if is_early_win(&game) || !can_win_early && matches!(game.end, End::Won | End::Lost) {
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
    for round in 0..60 {
        let (mut visit, first) =
            if round == 0 { finished_game(tester)? } else { slow_game(tester)? };
        // Whether a win ends the game can be seen only after a win that leaves attempts.
        let tells = was_announced || first.is_early_win(tester.limit);
        let secret = match first.secret() {
            Some(secret) if round == 0 || tells => secret,
            None if round == 0 => return None,
            _ => continue,
        };
        was_announced |= start_another(&mut visit, &first)?;
        reopen(tester, &mut visit)?;
        let second = tester.play(&mut visit, Plan::Try(secret));
        if second.secret() != Some(secret) {
            return None;
        }
        if round > 0 {
            chance *= first.setup.chance_of_one();
            proof.push(second.transcript);
        }
        if chance < DOUBT {
            // With a secret that never changes at all, `random` has said enough.
            let varies = tester.games.iter().any(|game| was_not(game, secret));
            return varies.then(|| SameSecret { was_announced, transcript: join(&proof) });
        }
    }
    None
}

/// A game played by `plan` after a first one in the same run.
pub fn second_game(tester: &mut Tester, plan: Plan) -> Option<Game> {
    let (mut visit, first) = finished_game(tester)?;
    start_another(&mut visit, &first).filter(|&was_announced| was_announced)?;
    reopen(tester, &mut visit)?;
    Some(tester.play(&mut visit, plan))
}

/// Gets a second game going, and tells whether the program spoke of one.
fn start_another(visit: &mut Visit, first: &Game) -> Option<bool> {
    match Next::of(&visit.session.reply, &visit.setup) {
        Next::Stops => None,
        Next::AsksToPlay => {
            let yes = questions::yes_or_no(true, &visit.session.reply.text).swap_remove(0);
            visit.session.send(&yes);
            Some(true)
        }
        Next::AsksForAGuess | Next::Waits => {
            let opening = words::clauses(&first.setup.text);
            let starts_anew = |clause: &String| {
                opening.contains(clause) || words::has(clause, "new|again|another|next|round")
            };
            let news = &first.turns.last()?.reading.news;
            Some(
                first.end == End::Lost
                    || !wants_a_guess(&visit.session.reply)
                    || news.iter().any(starts_anew),
            )
        }
    }
}
