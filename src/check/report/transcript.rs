//! The part of a run that shows a finding, as a terminal would have shown it.

use std::fmt;

use crate::check::judge::Sighting;
use crate::check::read::Heard;
use crate::check::recording::{Input, Run};
use crate::text::{count, printable};

/// The lines that are kept before a telling one, and after it.
const BEFORE: usize = 8;
const AFTER: usize = 2;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript(pub Vec<Line>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub is_telling: bool,
}

impl Transcript {
    /// A message, whose first line is the telling one.
    pub fn quoting(lines: &[String]) -> Self {
        let line = |(place, text): (usize, &String)| Line {
            text: printable(&text.replace('\t', " ")).chars().take(LONGEST_LINE).collect(),
            is_telling: place == 0,
        };
        Self(lines.iter().enumerate().map(line).collect())
    }

    pub fn of(sighting: &Sighting, runs: &[Heard]) -> Self {
        let Some(heard) = sighting.run.and_then(|run| runs.get(run)) else {
            return Self::default();
        };
        let mut lines = screen(&heard.run, |step, line| sighting.spots.contains(&(step, line)));
        lines.retain(|line| line.is_telling || !line.text.trim().is_empty());
        if lines.iter().all(|line| line.text.trim().is_empty()) {
            return Self::default();
        }
        let telling: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].is_telling).collect();
        let is_near =
            |at: usize| telling.iter().any(|&mark| at + BEFORE >= mark && at <= mark + AFTER);
        let (mut kept, mut skipped) = (Vec::new(), 0);
        for (at, line) in lines.into_iter().enumerate() {
            if !is_near(at) {
                skipped += 1;
                continue;
            }
            if skipped > 0 {
                let text = format!("({} left out)", count(std::mem::take(&mut skipped), "line"));
                kept.push(Line { text, is_telling: false });
            }
            let text = line.text.trim_end().chars().take(LONGEST_LINE).collect();
            kept.push(Line { text, ..line });
        }
        Self(kept)
    }
}

/// The whole run, with what was typed behind its prompt.
fn screen(run: &Run, is_marked: impl Fn(usize, Option<usize>) -> bool) -> Vec<Line> {
    let (mut lines, mut open) = (Vec::new(), Line::default());
    for (place, step) in run.steps.iter().enumerate() {
        open.is_telling |= is_marked(place, None);
        if step.input != Input::Launch {
            let typed = step.input.line().unwrap_or("(Ctrl-D: end of input)".to_owned());
            open.text += &printable(&typed);
            lines.push(std::mem::take(&mut open));
        }
        for (number, text) in step.output.split('\n').enumerate() {
            if number > 0 {
                lines.push(std::mem::take(&mut open));
            }
            open.text += &printable(text);
            open.is_telling |= is_marked(place, Some(number));
        }
    }
    lines.push(open);
    lines
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |line: &Line| line.text.clone() + if line.is_telling { "   <--" } else { "" };
        f.write_str(&self.0.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
