//! `guess liar`: the host may lie once.

use std::io;
use std::sync::Arc;

use super::console::{Console, Stop};
use super::look::{BAD, GOOD, NOTICE, STRONG};
use super::number_line::{self, Cell};
use super::table::{Align, table};
use crate::engine::liar::{Liar, Solver};
use crate::engine::{Attempts, Range, Seed, Status};
use crate::play::{dice, liar, words};

pub fn deal(range: Range, attempts: Option<Attempts>, seed: Option<&Seed>) -> io::Result<Liar> {
    Ok(Liar::new(range, attempts, Arc::new(Solver::new(range.size() as usize)), dice(seed)?))
}

pub fn games(console: &mut Console, mut game: Liar) -> Result<(), Stop> {
    loop {
        play(console, &mut game)?;
        review(console, &game)?;
        if !console.ask_to_play_again()? {
            return Ok(());
        }
        game = game.again();
    }
}

fn play(console: &mut Console, game: &mut Liar) -> Result<(), Stop> {
    let look = console.look;
    let headline =
        [look.paint(STRONG, "Liar"), look.range(game.range), words::attempts(game.attempts)];
    console.say(format_args!("{}\n{}\n{}", look.join(&headline), liar::RULES, liar::KINDS))?;
    let tip = "Type tip to see the guesses that keep the win sure.";
    let help = format!("{} {tip}", words::how_to_guess(game.range));
    while game.status() == Status::Playing {
        liar::warning(game).map_or(Ok(()), |warning| console.tell(NOTICE, warning))?;
        let left = game.left();
        let cell = |from, to| {
            let has = |numbers: &[i64]| numbers.iter().any(|&it| (from..=to).contains(&it.into()));
            match (has(&left.trusted), has(&left.doubted)) {
                (true, _) => Cell::Candidate,
                (_, true) => Cell::Doubted,
                _ => Cell::Out,
            }
        };
        let caption = liar::left(left, |range| look.range(range)).join(" ");
        console.say(format_args!("\n{}", number_line::above(look, game.range, cell, &caption)))?;
        let prompt = words::next_guess(game.attempts_used(), game.attempts);
        console.ask_for_a_guess(&prompt, &help, |typed| liar::play(game, typed))?;
        console.say(liar::news(game))?;
    }
    Ok(())
}

fn review(console: &Console, game: &Liar) -> io::Result<()> {
    let (look, [result, secret]) = (console.look, liar::ending(game).unwrap_or_default());
    console.tell(if game.status() == Status::Won { GOOD } else { BAD }, result)?;
    let rows = (1..).zip(game.turns()).map(|(number, turn)| {
        let (is_poor, verdict) = liar::verdict(turn, game);
        let verdict = if is_poor { look.paint(NOTICE, verdict) } else { verdict };
        [format!("{number}."), words::said(turn.answer), verdict]
    });
    let rows = table(look, &[Align::Right, Align::Left, Align::Left], &Vec::from_iter(rows));
    console.say(format_args!("{secret}\n\n{rows}\n"))
}
