//! What is typed in each experiment. None of them passes a verdict.

use super::player::{Player, blank_run};
use crate::check::experiment::{BadInput, Experiment, Plan, SECOND_PLAYER};
use crate::check::read::{Game, Heard, Next};
use crate::check::recording::{Input, Question};

const WORD: &str = "abc";

/// Carries out the purpose of the player's run. A `Save` can add a run before it.
pub fn carry_out(player: &mut Player) -> Option<Heard> {
    player.send(Input::Launch);
    let purpose = player.heard.run.purpose;
    match purpose {
        Experiment::Decline { spelling } => decline(player, spelling),
        Experiment::Bad(bad) => bad_input(player, bad),
        Experiment::Scenario { .. } => {}
        _ if !player.open() => {}
        Experiment::Play(plan) | Experiment::Later(plan) => _ = player.play(plan),
        Experiment::Forced(_, first) => _ = player.play(Plan::Try(first)),
        Experiment::Seed(_) => _ = player.play(Plan::Win),
        Experiment::Level { .. } => _ = player.play(Plan::Creep),
        Experiment::Stray => _ = player.play(Plan::Stray),
        Experiment::Again { first, yes, spelling, second } => {
            in_a_row(player, &[(first, yes, spelling)], second);
        }
        Experiment::Series { yes, no } => {
            let lose = player.memory.limit.map_or(Plan::Win, |_| Plan::Creep);
            let games = [(lose, true, yes), (Plan::Win, true, yes), (lose, false, no)];
            in_a_row(player, &games, Plan::Once);
        }
        Experiment::EndOfInput => {
            // A terminal reports the end once for each Ctrl-D, where a pipe would for ever.
            for _ in 0..player.memory.limit.unwrap_or(0).min(20) + 5 {
                player.send(Input::CtrlD);
            }
        }
        Experiment::Save | Experiment::Return => return save_twice(player),
        Experiment::SaveMore => {
            in_a_row(player, &[(Plan::Win, true, 0)], Plan::Win);
            save(player);
        }
    }
    None
}

/// Plays each of the `games`, says its yes or no in its spelling, and then plays the `last`.
fn in_a_row(player: &mut Player, games: &[(Plan, bool, usize)], last: Plan) {
    let mut games = games.iter();
    if games.all(|&(plan, yes, spelling)| player.play(plan) && again(player, yes, spelling)) {
        player.play(last);
    }
}

/// Tells whether a new game has begun.
fn again(player: &mut Player, yes: bool, spelling: usize) -> bool {
    let is_asked = player.next().may_take_a_yes();
    if is_asked {
        player.decide(yes, spelling);
    }
    if !yes {
        player.leave();
    }
    // After a no, a menu is no new game, though it could lead to one.
    let goes_on = is_asked && matches!(player.next(), Next::AsksForAGuess | Next::Reopens);
    (yes || goes_on) && player.reopen()
}

fn decline(player: &mut Player, spelling: usize) {
    if player.open_until(&[Question::YesOrNo, Question::Menu]).is_some() {
        player.decide(false, spelling);
        player.pass_asides();
        if player.question() != Some(Question::YesOrNo) && player.open() {
            player.play(Plan::Once);
        }
    }
}

fn bad_input(player: &mut Player, bad: BadInput) {
    let Some(texts) = bad_texts(player, bad) else { return };
    let is_a_level = matches!(bad, BadInput::Level(_));
    let is_for_a_guess = matches!(bad, BadInput::Word | BadInput::LaterWord | BadInput::Blank);
    for text in texts {
        let has_words = player.prompt().sentence().is_some();
        if bad == BadInput::Bounds && has_words && player.next() == Next::AsksForAGuess {
            return;
        }
        player.send(Input::Nonsense(text));
        if is_for_a_guess {
            player.pass_asides();
            if !player.next().may_take_a_guess() {
                return;
            }
        } else if is_a_level && !player.heard.asks_again(player.heard.last()) {
            break;
        }
    }
    // A guess shows whether the game goes on, and whether it has the level's rules.
    match bad {
        BadInput::Word => _ = player.play(Plan::Once),
        BadInput::LaterWord => _ = player.play_on(0, Plan::Pinch),
        BadInput::Level(_) if player.next() == Next::AsksForAGuess => _ = player.play(Plan::Once),
        _ => {}
    }
}

/// Gets to the question for which `bad` is meant, and gives what to type there.
fn bad_texts(player: &mut Player, bad: BadInput) -> Option<Vec<String>> {
    let (min, max) = (player.wishes.range().min(), player.wishes.range().max());
    Some(match bad {
        // Bad twice over, whether the program asks for both bounds again or only for the upper.
        BadInput::Bounds => {
            player.open_until(&[Question::Min])?;
            [max, min, min, min].map(|bound| bound.to_string()).into()
        }
        BadInput::BoundsAsText => {
            player.open_until(&[Question::Min])?;
            vec!["5".to_owned(), "20".to_owned()]
        }
        BadInput::Blank => player.open().then(|| vec![String::new()])?,
        BadInput::Level(number) => {
            let good = player.open_until(&[Question::Level])?.line()?;
            let far_off = good.parse::<i64>().map_or("zzz", |_| "9");
            vec![number.map_or(far_off.to_owned(), |it| it.to_string()); 2]
        }
        BadInput::Word => player.open().then(|| vec![WORD.to_owned(); 2])?,
        BadInput::LaterWord => {
            let is_on = player.open() && !player.play(Plan::Narrow);
            // A reply that was not understood may have ended the game.
            let has_missed = player.games().last()?.turns.last()?.is_miss();
            (is_on && has_missed && player.next().may_take_a_guess())
                .then(|| vec![WORD.to_owned()])?
        }
    })
}

fn save_twice(player: &mut Player) -> Option<Heard> {
    player.play(Plan::Win);
    if !save(player) {
        return None;
    }
    let second = blank_run(Experiment::Return, &player.heard.run.route);
    let first = std::mem::replace(&mut player.heard, second);
    player.wishes.player = SECOND_PLAYER;
    player.forks.clear();
    player.send(Input::Launch);
    if player.open() {
        player.play(Plan::Win);
        save(player);
    }
    Some(first)
}

/// Some programs save only wins, and some only on leaving. Tells whether the game was
/// won and anything was written.
fn save(player: &mut Player) -> bool {
    if player.games().last().is_some_and(Game::is_over) {
        player.leave();
    }
    player.heard.run.files = player.session.files();
    let is_won = player.games().first().is_some_and(Game::is_won);
    is_won && !player.heard.run.files().is_empty()
}
