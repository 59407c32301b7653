//! `guess scores` and `guess stats`.

use std::io;

use super::console::Console;
use super::look::{FAINT, Look, STRONG};
use super::table::{self, Align, table};
use crate::play::scores::{board_cells, more, nobody_yet};
use crate::play::words;
use crate::scores::stats::{LevelStats, Stats};
use crate::scores::{Board, Order};
use crate::text::{capital, count};

pub const HOW_TO_START: &str = "Run guess to play.";

/// The `advice` follows the news that nobody is ranked yet.
pub fn boards(console: &Console, boards: &[Board], order: Order, advice: &str) -> io::Result<()> {
    let only_level = boards.first().filter(|_| boards.len() == 1).map(|board| board.level);
    let boards = boards.iter().filter(|board| !board.entries.is_empty());
    let parts: Vec<String> = boards.map(|each| board(console.look, each, order)).collect();
    if parts.is_empty() {
        return console.say(format!("{} {advice}", nobody_yet(order, only_level)).trim_end());
    }
    console.say(parts.join("\n\n"))
}

fn board(look: Look, board: &Board, order: Order) -> String {
    let (mut headings, mut rows) = board_cells(board);
    rows.insert(0, headings.iter().map(|heading| look.paint(FAINT, heading)).collect());
    let mut aligns = vec![Align::Right; headings.len()];
    aligns[1] = Align::Left;
    let mut text = table(look, &aligns, &rows);
    // A narrow terminal loses the least telling columns, and then the ends of long names.
    let excess = |text: &str| {
        let widest = text.lines().map(table::width).max()?;
        widest.checked_sub(look.width()?).filter(|&excess| excess > 0)
    };
    let last = if order == Order::Mean { "Score" } else { "Mean" };
    for spare in ["Guesses", "Skill", "Games", last] {
        if let Some(column) = headings.iter().position(|&heading| heading == spare)
            && excess(&text).is_some()
        {
            headings.remove(column);
            aligns.remove(column);
            rows.iter_mut().for_each(|row| _ = row.remove(column));
            text = table(look, &aligns, &rows);
        }
    }
    if let Some(excess) = excess(&text) {
        let widest = rows.iter().map(|row| table::width(&row[1])).max().unwrap_or(0);
        let room = widest.saturating_sub(excess);
        rows.iter_mut().skip(1).for_each(|row| row[1] = table::shorten(&row[1], room));
        text = table(look, &aligns, &rows);
    }
    text.extend(more(board).map(|rest| format!("\n  {rest}; guess scores --top N shows them")));
    format!("{}\n{text}", look.paint(STRONG, capital(board.level)))
}

pub fn stats(console: &Console, stats: &Stats) -> io::Result<()> {
    let Some(name) = &stats.name else {
        return console.say(format_args!("No games yet. {HOW_TO_START}"));
    };
    if stats.levels.is_empty() {
        return console.say(format_args!("No games yet for {name}. {HOW_TO_START}"));
    }
    let mut parts = Vec::from_iter(stats.levels.iter().map(|each| level(console.look, name, each)));
    let trendless = stats.levels.iter().filter(|each| each.skill.is_none());
    let trendless = words::list(trendless.map(|each| each.level.to_owned()).collect());
    if !trendless.is_empty() {
        parts.push(format!("There are too few games to show a trend in skill on {trendless}."));
    }
    console.say(parts.join("\n\n"))
}

fn level(look: Look, name: &str, stats: &LevelStats) -> String {
    let mut games = count(stats.games, "game");
    if stats.practice > 0 {
        games += &format!(" ({} practice)", stats.practice);
    }
    let mut lines = vec![
        look.paint(STRONG, format_args!("{name} on {}", stats.level)),
        look.join(&[games, format!("{} won ({:.0}%)", stats.wins, stats.win_rate * 100.0)]),
        format!("Winning streak: {} now, {} at best", stats.current_streak, stats.best_streak),
    ];
    lines.extend(stats.skill.map(|skill| {
        format!("Skill is {}: from {:.0} to {:.0}", skill.trend, skill.earlier, skill.recent)
    }));
    if let [only] = Vec::from_iter(stats.histogram.keys())[..] {
        let which = if stats.wins == 1 { "The win" } else { "Every win" };
        lines.push(format!("{which} took {}.", count(only, "guess")));
    } else if let Some(mean) = stats.mean_guesses {
        let most = stats.histogram.values().copied().max().unwrap_or(0);
        let cells = look.width().unwrap_or(0).saturating_sub(28).min(30);
        let rows = stats.histogram.iter().map(|(&guesses, &wins)| {
            [count(guesses, "guess"), count(wins, "win"), look.bar(wins.into(), most.into(), cells)]
        });
        lines.push(format!("A win takes {mean:.1} guesses on average:"));
        lines.push(table(look, &[Align::Left; 3], &rows.collect::<Vec<_>>()));
    }
    lines.join("\n")
}
