//! `wording` and `score-file`: what a program prints and writes.

use std::fs;

use super::out_of_time;
use super::replay::{Next, finished_game};
use crate::check::game::End;
use crate::check::opening::{self, PLAYER};
use crate::check::plan::Plan;
use crate::check::questions;
use crate::check::report::{Finding, join};
use crate::check::scratch::LARGEST_FILE;
use crate::check::session::State;
use crate::check::tester::{Tester, Visit};
use crate::engine::Range;
use crate::text::encoding::Encoding;
use crate::text::{printable, quoted};

pub fn wording(tester: &mut Tester) -> Finding {
    let assignment = tester.assignment;
    if assignment.phrases.is_empty() && assignment.trials.is_empty() {
        return Finding::unknown("The assignment lists no phrases.");
    }
    let missing = |tester: &Tester| {
        let runs = tester.games.iter().map(|game| game.transcript.as_str());
        let heard = squeeze(&runs.chain([tester.overheard.as_str()]).collect::<String>());
        assignment.phrases.iter().find(|phrase| !heard.contains(&squeeze(phrase)))
    };
    if missing(tester).is_some() {
        // One game with both kinds of feedback, and one with a goodbye, leave no phrase unasked for.
        let range = tester.games.first().map_or(Range::USUAL, |game| game.setup.range);
        let ends = Plan::Only(range.min(), range.max());
        let whole = [ends, ends, Plan::Win].map(|plan| to_the_end(tester, plan));
        if let Some(phrase) = missing(tester) {
            let phrase = printable(phrase);
            return match (whole, tester.games.iter().find(|game| game.end == End::Won)) {
                ([Some((ends, _)), _, Some((last, true))], Some(won)) => Finding::fault(
                    format!(
                        "\"{phrase}\" is missing from these runs. Copy it exactly, capitals and punctuation too."
                    ),
                    &join(&[ends, won.transcript.clone(), last]),
                ),
                _ => Finding::unknown(format!(
                    "\"{phrase}\" was not seen, but no run was played to its end."
                )),
            };
        }
    }
    for trial in &assignment.trials {
        let Ok(mut session) = tester.launch() else {
            return out_of_time();
        };
        let range = assignment.range.unwrap_or(Range::USUAL);
        let answers: Vec<_> = trial
            .answers
            .iter()
            .map(|answer| opening::fill(answer, range, tester.seed(), "easy"))
            .collect();
        answers.iter().for_each(|answer| session.send(answer));
        if !squeeze(&session.transcript()).contains(&squeeze(&trial.expect)) {
            let detail = format!(
                "After the answers {}, the program should print \"{}\".",
                quoted(&answers.join(", ")),
                printable(&trial.expect)
            );
            return Finding::fault(detail, &session.transcript());
        }
    }
    Finding::fine("Every required phrase appears.")
}

/// Plays a game and declines another. Gives the transcript, and whether the program ended.
fn to_the_end(tester: &mut Tester, plan: Plan) -> Option<(String, bool)> {
    let mut visit = tester.visit()?;
    tester.play(&mut visit, plan);
    let has_ended = decline(tester, &mut visit);
    tester.overheard += &visit.session.transcript();
    Some((visit.session.transcript(), has_ended))
}

/// Says no until the program ends, and tells whether it did.
fn decline(tester: &Tester, visit: &mut Visit) -> bool {
    for _ in 0..3 {
        let answer = match Next::of(&visit.session.reply, &visit.setup) {
            Next::AsksToPlay => {
                questions::yes_or_no(false, &visit.session.reply.text).swap_remove(0)
            }
            Next::Waits => String::new(),
            Next::Stops | Next::AsksForAGuess => break,
        };
        tester.guess(&mut visit.session, &answer);
    }
    matches!(visit.session.reply.state, State::Exited | State::Crashed)
}

fn squeeze(text: &str) -> String {
    text.split_whitespace().collect()
}

pub fn score_file(tester: &mut Tester) -> Finding {
    // Some programs save only wins, and some only on leaving.
    let Some((mut visit, game)) = finished_game(tester) else {
        return out_of_time();
    };
    let has_ended = decline(tester, &mut visit);
    let mut small = tester.scratch.written().filter(|&(_, length)| length <= LARGEST_FILE);
    if let Some((path, _)) =
        small.find(|(path, _)| holds_the_name(&fs::read(path).unwrap_or_default()))
    {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        return Finding::fine(format!("{} holds the player's name.", printable(&file)));
    }
    let transcript = visit.session.transcript();
    let knew_every_question =
        tester.manner.unknown_questions == 0 && tester.assignment.answers.is_empty();
    let detail = match (game.end == End::Won && has_ended, transcript.contains(PLAYER)) {
        (true, true) => "After a win, no file in the program's folder holds the player's name.",
        (true, false) if knew_every_question => "The program asks for no name, so it saves none.",
        _ => {
            return Finding::unknown(
                "No run was won under a known name and played to its end. Write {name} in the answer that is the name.",
            );
        }
    };
    Finding::absent(detail, &transcript)
}

fn holds_the_name(bytes: &[u8]) -> bool {
    let text = Encoding::detect(bytes).decode_all(bytes).unwrap_or_default()
        + &String::from_utf8_lossy(bytes);
    text.to_lowercase().contains(&PLAYER.to_lowercase())
}
