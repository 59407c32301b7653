//! The line of a student's code that a fault points at. Where that is unclear, there is none.

use crate::check::judge::{About, Sighting};
use crate::check::read::{Heard, only};
use crate::submission::{STRING, Source, run_name};
use crate::text::pattern;

const DRAW: &str = r"\b(rand(int|range|below)?|random(_range)?|choice|gen_range|Intn) *\(|nextInt *\( *[^ )]|RANDOM|\bshuf\b";
/// A secret that is not drawn at all.
const CONSTANT: &str = r"(?i)(secret|number|hidden|target|answer)\w* *:?= *\d+[ ;]*$";
const SAVING: &str = r#"open *\(.*["'][wa]\+?["']|new +FileWriter|(write|append)File|ofstream +\w"#;
const OUTPUT: &str = r"(?i)print|puts|cout|log|echo|input|write|question|prompt|read";
/// The parts of a string that do not come out as they are written.
const PLACEHOLDER: &str = r"\$?\{[^}]*\}|%[-\d.]*[a-z]+|\$\w+|\\(033|x1b)\[[\d;]*m|\\[nrt]|\\";

/// What a finding gives to look for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    /// The report of a crash, or a compiler's message.
    Error(String),
    Draw,
    Saving,
    /// A line of output.
    Printed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// The start of a sentence that says what the line is. It need not be the mistake.
    pub role: String,
}

/// A line without its comments, with the place of its file and its own number.
type Line<'a> = (usize, usize, &'a str);

impl Place {
    /// Such as "line 16 of guess.py".
    pub fn name(&self) -> String {
        format!("line {} of {}", self.line, self.file)
    }
}

impl Clue {
    /// The clues in a `sighting`, the most telling first.
    pub fn all(sighting: &Sighting, runs: &[Heard]) -> Vec<Self> {
        let Some(heard) = sighting.run.and_then(|run| runs.get(run)) else { return Vec::new() };
        let output = |step: usize| heard.run.steps.get(step).map_or("", |step| &step.output);
        let clue = |&(step, line): &(usize, Option<usize>)| match (&heard.crash, line) {
            _ if sighting.about == About::Nothing => None,
            _ if sighting.about == About::Draw => Some(Self::Draw),
            _ if sighting.about == About::Saving => Some(Self::Saving),
            (Some(crash), Some(_)) if (crash.step, crash.line) == (step, line) => {
                Some(Self::Error(output(step).to_owned()))
            }
            (_, Some(line)) => Some(Self::Printed(output(step).lines().nth(line)?.to_owned())),
            // What was typed stands for the question that it answered.
            (_, None) => {
                let mut before = output(step.checked_sub(1)?).lines();
                Some(Self::Printed(before.rfind(|it| it.contains(char::is_alphabetic))?.into()))
            }
        };
        sighting.spots.iter().rev().filter_map(clue).collect()
    }

    pub fn error(&mut self) -> Option<&mut String> {
        if let Self::Error(report) = self { Some(report) } else { None }
    }

    pub fn place(&self, code: &[Source]) -> Option<Place> {
        let saves = |line: &Line| pattern(SAVING).is_match(line.2);
        let ((source, line, _), role) = match self {
            Self::Error(report) => (frame(report, code)?, "The error is reported at"),
            Self::Draw => (draw(code)?, "The secret is set by"),
            Self::Saving => (only(lines(code).filter(saves))?, "The file is opened by"),
            Self::Printed(text) => match printers(text, code)[..] {
                [line] if pattern(OUTPUT).is_match(line.2) => (line, "This was printed by"),
                [line] => (line, "These words come from"),
                _ => return None,
            },
        };
        Some(Place { file: code[source].name(), line, role: role.to_owned() })
    }
}

fn lines(code: &[Source]) -> impl Iterator<Item = Line<'_>> {
    let numbered = code.iter().map(|source| (1..).zip(source.code.lines())).enumerate();
    numbered.flat_map(|(place, lines)| lines.map(move |(number, text)| (place, number, text)))
}

/// The innermost line of the student's own that an error `report` names.
fn frame<'a>(report: &str, code: &'a [Source]) -> Option<Line<'a>> {
    let mut frames = Vec::new();
    for (place, source) in code.iter().enumerate() {
        for (at, name) in report.match_indices(&run_name(source)) {
            let folder = report[..at].rsplit(['"', ' ', '(', '\n']).next().unwrap_or_default();
            // A library may have a file of the same name.
            let is_own = folder.is_empty() || folder.ends_with('/') && !folder.starts_with('/');
            let after =
                pattern(r#"^(?:", line |: line |: ?)(\d+)"#).captures(&report[at + name.len()..]);
            let number = after.and_then(|parts| parts[1].parse::<usize>().ok()).filter(|_| is_own);
            frames.extend(number.map(|number| (at, place, number)));
        }
    }
    // Only Python names the innermost last.
    let is_python = code.first()?.kind() == Some("py");
    frames.sort_unstable();
    let &(_, place, number) = if is_python { frames.last() } else { frames.first() }?;
    lines(code).filter(|line| line.0 == place).take(number).last()
}

/// Of several draws into one variable, the last is the one that counts.
fn draw(code: &[Source]) -> Option<Line<'_>> {
    let with = |sign| {
        let has_it = |line: &Line| pattern(sign).is_match(&pattern(STRING).replace_all(line.2, ""));
        Vec::from_iter(lines(code).filter(has_it))
    };
    let mut draws = with(DRAW);
    // A `choice` beside other draws picks a message.
    if draws.iter().any(|line| !line.2.contains("choice")) {
        draws.retain(|line| !line.2.contains("choice"));
    }
    let draws = if draws.is_empty() { with(CONSTANT) } else { draws };
    let variable = |line: &Line| Some(pattern(r"(\w+) *:?=").captures(line.2)?[1].to_owned());
    let kept = Vec::from_iter(draws.iter().copied().filter(|line| variable(line).is_some()));
    only(kept.iter().map(variable)).and(kept.last().copied()).or(only(draws))
}

/// The lines whose strings make up more of `text` than any other's, and a third of it at least.
pub fn printers<'a>(text: &str, code: &'a [Source]) -> Vec<Line<'a>> {
    let letters =
        |text: &str| text.chars().filter(|c| !c.is_whitespace() && !c.is_numeric()).count();
    let in_text = |string: &str| {
        let parts = |line| Vec::from_iter(pattern(PLACEHOLDER).split(line).map(str::trim));
        let lines = string[1..string.len() - 1].split("\\n").map(parts);
        let whole = lines.filter(|parts| parts.iter().all(|part| text.contains(part)));
        whole.map(|parts| letters(&parts.concat())).max().unwrap_or(0)
    };
    let strings = pattern(STRING);
    let share = |line| strings.find_iter(line).map(|it| in_text(it.as_str())).sum::<usize>();
    let shares = Vec::from_iter(lines(code).map(|line| (share(line.2).min(letters(text)), line)));
    let most = shares.iter().map(|(share, _)| *share).max();
    let most = most.filter(|&most| most > 1 && 3 * most >= letters(text));
    shares.into_iter().filter(|(share, _)| Some(*share) == most).map(|(_, line)| line).collect()
}
