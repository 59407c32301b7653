//! `guess odds`: what best play can expect.

use std::io;

use super::console::Console;
use super::game;
use super::look::{Look, STRONG};
use super::table::{Align, table};
use crate::engine::odds::Odds;
use crate::play::{Choice, odds};
use crate::text::count;

/// Fewer attempts than the chart's last this many win less than 1%.
const CHART_ROWS: u32 = 8;

pub fn show(console: &Console, choice: Choice) -> io::Result<()> {
    console.say(game::headline(console.look, choice) + "\n")?;
    for line in odds::explanation(choice.rules) {
        console.say(line)?;
    }
    let hedge = odds::hedge(choice.rules, " (at least)");
    console.say(format_args!("\nChance to win by attempts{hedge}:"))?;
    console.say(chart(console.look, Odds::of(choice.rules)))
}

fn chart(look: Look, odds: Odds) -> String {
    let sure = odds.opening.attempts_to_be_sure();
    let limit = odds.rules.attempts().limit();
    let shown = (1..=sure).filter(|&n| n + CHART_ROWS > sure || Some(n) == limit);
    let chance = |attempts| odds::chance(odds.winnable_in(attempts), odds.candidates());
    let labels = shown.clone().map(|attempts| chance(attempts).len()).max().unwrap_or(0) + 18;
    let cells = look.width().unwrap_or(0).saturating_sub(labels).min(40);
    let row = |attempts| {
        let label = count(attempts, "attempt");
        let label = if Some(attempts) == limit { look.paint(STRONG, label) } else { label };
        [label, chance(attempts), look.bar(odds.winnable_in(attempts), odds.candidates(), cells)]
    };
    table(look, &[Align::Left, Align::Right, Align::Left], &Vec::from_iter(shown.map(row)))
}
