//! What `check.html` runs: one job, from a student's files to their feedback.
//!
//! The page puts the job and its files in a file system of their own, and takes the answer from there.

use std::error::Error;
use std::fs;
use std::process::ExitCode;

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::assignment::{Assignment, Points};
use crate::check::browser;
use crate::check::report::Report;
use crate::marks::{Handed, Marked, Row, pages};
use crate::submission::{Handing, Piece, Setback, Source, Student, Work};
use crate::text::{count, sentence, some};

#[derive(Deserialize)]
struct Job {
    /// A built-in one, or else the name of the file whose content is `/assignment`.
    assignment: String,
    /// The content of the first is `/0`, and so on. Pasted code has no name.
    files: Vec<String>,
}

/// Carries out the job in `/job`, and writes `/answer`.
#[must_use]
pub fn run() -> ExitCode {
    let answer = answer().unwrap_or_else(|why| json!({ "problem": sentence(why) }));
    fs::write("/answer", answer.to_string()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn answer() -> Result<Value, Box<dyn Error>> {
    let Job { assignment: name, files } = serde_json::from_slice(&fs::read("/job")?)?;
    let text = Assignment::text(if fs::exists("/assignment")? { "/assignment" } else { &name })?;
    let assignment = Assignment::read(&name, &text).map_err(|why| format!("in {why}"))?;
    if files.is_empty() {
        return Ok(json!({ "text": text, "html": explanation(&assignment).into_string() }));
    }
    let piece = |(place, name): (usize, &String)| piece(place, name, &assignment);
    let work = Work::from(Handing::Files(files.iter().enumerate().map(piece).collect()));
    let report = match work.find_the_game(assignment.file.as_deref()) {
        Ok(found) if found.game.kind() == Some("py") => {
            browser::check(&found, &assignment, "/made".as_ref())?
        }
        Err(setback @ Setback::NoProgram(_)) => Report::of_setback(setback, &assignment),
        _ => {
            let names = some(files.iter().map(|it| if it.is_empty() { "your code" } else { it }));
            return Err(format!("this page checks only Python, and found no Python game in {names}. For another language, use the command guess check").into());
        }
    };
    let row = Row { student: Student::default(), handed: Handed::default(), report };
    let marked = Marked::new(&row, &assignment);
    let code = Vec::from_iter(row.report.code.iter().map(|it| [&it.file, &it.text]));
    let mut mark = marked.score();
    let pending = marked.for_checks().pending;
    let by_hand = marked.undecided() - pending;
    for (points, why) in [(pending, "could not be tested"), (by_hand, "left to your teacher")] {
        if points > Points::ZERO {
            mark += &format!(", and {} {why}", count(points, "point"));
        }
    }
    Ok(json!({ "code": code, "mark": mark, "html": preview(marked).into_string() }))
}

/// Pasted code is taken for Python, unless it shows signs of another language.
fn piece(place: usize, name: &str, assignment: &Assignment) -> Piece {
    let named = |name: &str| Piece { from: format!("/{place}").into(), to: name.into() };
    let wanted = assignment.file.as_deref().filter(|it| it.ends_with(".py") && !it.contains('/'));
    match Source::read(&named("pasted.txt")) {
        _ if !name.is_empty() => named(name),
        Some(source) if source.kind() != Some("py") => source.file,
        _ => named(wanted.unwrap_or("game.py")),
    }
}

fn explanation(assignment: &Assignment) -> Markup {
    html! {
        @for (heading, lines) in assignment.explanation() {
            h2 { (heading) }
            ul { @for line in lines { li { (line) } } }
        }
    }
}

fn preview(marked: Marked) -> Markup {
    let left = marked.assignment.left_to_the_teacher();
    html! {
        p.notice {
            "This mark is a preview. Your teacher decides the real one."
            @if !left.is_empty() { " These are left to your teacher: " (left.join("; ")) "." }
        }
        (pages::feedback::content(marked, pages::coloured, None))
    }
}
