//! Format version 1: what each column holds, in both directions.

use std::str::FromStr;

use super::cells::Cells;
use super::name::{NameError, Names};
use super::row::{Record, Row, Step};
use super::time::When;
use crate::engine::Level;
use crate::text::number::Number;
use crate::text::sheet::{guard_name, unguard};
use crate::text::{self, quoted};

/// The columns of a new file, in order.
pub const HEADER: [&str; 11] = [
    "time", "name", "level", "result", "guesses", "score", "skill", "min", "max", "attempts",
    "practice",
];

/// In a file with no practice column, this word in a cell with no heading
/// keeps a practice game off the leaderboard.
const PRACTICE_MARK: &str = "practice";

/// Why a line is not a row.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Damage {
    #[error("it is over {} KiB long", text::lines::LIMIT / 1024)]
    TooLong,
    #[error("it has a stray quote")]
    StrayQuote,
    #[error("it has too few cells")]
    Torn,
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("its {0} is {1}")]
    Cell(&'static str, String),
}

/// Where one file keeps each column of [`HEADER`].
#[derive(Clone, Debug)]
pub struct Columns {
    places: [Option<usize>; HEADER.len()],
    /// The cells that reach the last column we know.
    needed: usize,
    /// The cells up to the last heading.
    headed: usize,
    /// All the header's cells.
    count: usize,
}

impl Columns {
    /// The columns of a new file.
    pub fn standard() -> Self {
        let count = HEADER.len();
        Self { places: std::array::from_fn(Some), needed: count, headed: count, count }
    }

    /// The columns that `header` names, if those that are needed are among them.
    pub fn find(header: Cells) -> Option<Self> {
        let place = |name: &str| {
            let is_name = |cell: &str| cell.trim_matches('"').eq_ignore_ascii_case(name);
            header.iter().position(is_name)
        };
        for needed in ["name", "level", "result", "score"] {
            place(needed)?;
        }
        let places = HEADER.map(place);
        let needed = places.into_iter().flatten().max()? + 1;
        let headed = (0..header.count()).rfind(|&index| !header.get(index).is_empty())? + 1;
        Some(Self { places, needed, headed, count: header.count() })
    }

    /// Reads a row, and its time with `when`. An optional cell that makes no sense is unknown.
    pub fn read(
        &self,
        cells: Cells,
        when: impl FnOnce(&str) -> When,
        names: &mut Names,
    ) -> Result<Row, Damage> {
        if cells.count() < self.needed {
            return Err(Damage::Torn);
        }
        let [time, name, level, result, guesses, score, skill, _, max, _, practice] =
            self.places.map(|place| place.map_or("", |index| cells.get(index)));
        let is_marked = (self.headed..cells.count()).any(|index| cells.get(index) == PRACTICE_MARK);
        let yes_or_no =
            |cell: &str| either(cell, &["yes", "y", "true", "1"], &["no", "", "n", "false", "0"]);
        let level = required("level", level, Level::named)?;
        // The rung follows from this cell, so on the ladder it must not be lost in silence.
        let is_needed = level == Level::Adaptive && !max.is_empty();
        let max = if is_needed { Some(required("max", max, number)?) } else { number(max) };
        Ok(Row {
            name: names.read(unguard(name))?,
            level,
            won: required("result", result, |cell| either(cell, &["won"], &["lost"]))?,
            score: required("score", score, number)?,
            practice: required("practice", practice, yes_or_no)? || is_marked,
            when: when(time),
            guesses: number(guesses),
            skill: number(skill),
            max,
            step: (self.needed..cells.count()).find_map(|index| Step::read(cells.get(index))),
        })
    }

    /// The cells for some [`values`]; columns that we do not know stay empty.
    pub fn write(&self, values: &[String]) -> Vec<String> {
        let mut cells = vec![String::new(); self.count];
        for (place, value) in self.places.into_iter().zip(values) {
            place.into_iter().for_each(|index| cells[index].clone_from(value));
        }
        let [.., practice] = self.places;
        if practice.is_none() && values.get(HEADER.len() - 1).is_some_and(|it| it == "yes") {
            cells.push(PRACTICE_MARK.to_owned());
        }
        cells.extend(values.iter().skip(HEADER.len()).cloned());
        cells
    }
}

/// The cells of a new file's row, and then any `step`.
pub fn values(record: &Record, step: Option<Step>) -> Vec<String> {
    let values = [
        format!("{:.0}", record.time),
        guard_name(record.name.to_string()),
        record.level.to_string(),
        if record.won { "won" } else { "lost" }.to_owned(),
        record.guesses.to_string(),
        record.score.to_string(),
        record.skill.to_string(),
        record.rules.range().min().to_string(),
        record.rules.range().max().to_string(),
        record.rules.attempts().to_string(),
        if record.practice { "yes" } else { "no" }.to_owned(),
    ];
    values.into_iter().chain(step.map(|step| step.to_string())).collect()
}

fn required<T>(column: &'static str, cell: &str, read: fn(&str) -> Option<T>) -> Result<T, Damage> {
    read(cell).ok_or_else(|| Damage::Cell(column, quoted(cell)))
}

fn either(cell: &str, yes: &[&str], no: &[&str]) -> Option<bool> {
    let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if among(no) { Some(false) } else { among(yes).then_some(true) }
}

/// A whole number as typed, or as a spreadsheet may respell it: `120,0`, `1.00E+06`.
fn number<T: FromStr + TryFrom<i128>>(cell: &str) -> Option<T> {
    cell.parse().ok().or_else(|| {
        if cell.contains(['e', 'E']) {
            return cell.replace(',', ".").parse::<f64>().ok()?.to_string().parse().ok();
        }
        let whole = cell.strip_suffix(",0").or(cell.strip_suffix(",00"));
        Number::read(whole.unwrap_or(cell)).ok()?.fit()
    })
}
