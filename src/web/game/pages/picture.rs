//! Why halving wins, drawn from the games of a round.

use std::collections::HashMap;

use maud::{Markup, html};

use super::number_line;
use crate::engine::review::Aim;
use crate::engine::{Position, Status};
use crate::play::{odds, words};
use crate::text::{count, grouped};
use crate::web::game::lesson::{Entrant, Figures, Round};

const GROUPS: [(Aim, &str); 3] = [
    (Aim::Middle, "Halved: always the middle"),
    (Aim::NearTheMiddle, "Roughly halved"),
    (Aim::Elsewhere, "The rest"),
];
/// The table of rounds has room for so many.
const MOST_ROUNDS: usize = 4;
const MOST_BARS: u32 = 12;
/// First guesses that are nearer than this part of the line share a pile.
const PILES: f64 = 40.0;

pub fn of(round: &Round, all: &[Round]) -> Markup {
    let finished = round.finished(None);
    let shown = all.iter().take(round.number.max(MOST_ROUNDS));
    html! {
        div.picture {
            section.card { (first_guesses(round)) }
            section.card { (histogram(round, &finished)) }
            section.card { table {
                thead { tr { th { "Who" } th { "Wins" } th { "Mean guesses" } } }
                tbody {
                    @for (aim, who) in GROUPS { tr { td { (who) } (figures(round, Some(aim))) } }
                    }
            } p.facts {
                "A loss counts as " (count(round.guesses_for_a_loss(), "guess")) "."
                @if let left_out @ 1.. = round.entries.len() - finished.len() { " Left out: " (left_out) " unfinished." }
            } }
            section.card { (rounds(shown.skip(round.number.saturating_sub(MOST_ROUNDS)))) }
        }
    }
}

/// The most guesses that halving takes, with any hint that the round gives.
fn halving_needs(round: &Round) -> u32 {
    Position::opening(round.choice.rules).attempts_to_be_sure()
}

fn figures(round: &Round, aim: Option<Aim>) -> Markup {
    let Figures { games, wins, mean } = round.figures(aim);
    html! { td { (wins) " of " (games) } td { (mean.map_or("–".to_owned(), |it| format!("{it:.1}"))) } }
}

fn first_guesses(round: &Round) -> Markup {
    let (rules, range) = (round.choice.rules, round.choice.rules.range());
    let best = Position::opening(rules).best_guesses();
    let guesses = Vec::from_iter(round.finished(None).iter().filter_map(|entry| entry.first_guess));
    let mut piles = HashMap::<_, u32>::new();
    let pile = |guess: i64| (number_line::centre(guess, range) / 100.0 * PILES) as u32;
    guesses.iter().for_each(|&guess| *piles.entry(pile(guess)).or_default() += 1);
    // A pile that is too tall for the picture is squeezed.
    let mut placed = HashMap::<_, u32>::new();
    let mut height = |guess| {
        let below = placed.entry(pile(guess)).and_modify(|below| *below += 1).or_default();
        100.0 * (f64::from(*below) + 0.6) / f64::from(piles[&pile(guess)].max(10) + 1)
    };
    let good = guesses.iter().filter(|guess| best.contains(guess)).count();
    html! {
        h2 { "First guesses" }
        div.line.dots aria-hidden="true" {
            svg {
                (number_line::band("best", *best.start(), *best.end(), range))
                @for &guess in &guesses {
                    circle.poor[!best.contains(&guess)] r="0.42em"
                        cx=(format!("{:.2}%", number_line::centre(guess, range)))
                        cy=(format!("{:.2}%", 100.0 - height(guess))) {}
                }
            }
            span { (grouped(range.min())) }
            span { (grouped(range.max())) }
        }
        p {
            (good) " of " (guesses.len()) " opened with a " (odds::best(rules)) " guess: "
            strong { (odds::run(&best, None)) } ", shaded."
        }
    }
}

fn histogram(round: &Round, finished: &[&Entrant]) -> Markup {
    let (range, needed) = (round.choice.rules.range(), halving_needs(round));
    let (won, lost): (Vec<&Entrant>, Vec<_>) =
        finished.iter().partition(|it| it.status == Status::Won);
    let most = won.iter().map(|entry| entry.guesses).max().unwrap_or(0).max(needed);
    // A bar ends where halving does, so none is partly within its reach.
    let width = most.div_ceil(MOST_BARS);
    let ends = (1..most + width).filter(|end| end % width == needed % width);
    let bar = |end: u32| {
        let start = (end + 1).saturating_sub(width).max(1);
        let players = won.iter().filter(|entry| (start..=end).contains(&entry.guesses)).count();
        let label = if start == end { end.to_string() } else { format!("{start}–{end}") };
        (label, players, end > needed)
    };
    let bars = Vec::from_iter(ends.map(bar).chain([("lost".to_owned(), lost.len(), true)]));
    let tallest = bars.iter().map(|&(_, players, _)| players).max().unwrap_or(0).max(1);
    let counting =
        grouped(range.size().div_ceil(2)) + if range.size().is_multiple_of(2) { ".5" } else { "" };
    html! {
        h2 { "Guesses taken" }
        ol.bars {
            @for (label, players, is_poor) in bars {
                @let height = 78 * players / tallest;
                li.poor[is_poor] {
                    svg role="img" aria-label=(count(players, "player")) {
                        rect y={ (100 - height) "%" } width="100%" height={ (height) "%" } {}
                        @if players > 0 { text x="50%" y={ (96 - height) "%" } { (players) } }
                    }
                    (label)
                }
            }
        }
        p {
            "Halving needs at most " strong { (needed) } @if needed < range.halvings() { ", with the hint" } ". Counting up takes "
            strong { (counting) } " on average. "
            @if let Some(doubt) = odds::doubt(round.choice.rules) {
                "With " (words::attempts(round.choice.rules.attempts())) ", " (doubt) "."
            }
        }
    }
}

fn rounds<'a>(all: impl Iterator<Item = &'a Round>) -> Markup {
    html! {
        table {
            thead { tr {
                th { "Round" } th { "Numbers" } th { "Halving needs" } th { "Wins" } th { "Mean guesses" }
            } }
            tbody {
                @for round in all {
                    @let range = round.choice.rules.range();
                    tr {
                        td { (round.number) }
                        td { (grouped(range.size())) }
                        td { strong { (halving_needs(round)) } }
                        (figures(round, None))
                    }
                }
            }
        }
    }
}
