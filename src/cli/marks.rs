//! What a teacher is told about the results: after a check, by `guess mark` and by `guess export`.

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::Path;
use std::process;

use super::failure::Failure;
use super::{checklist, serve, signals};
use crate::check::{self, Confinement};
use crate::marks::{Marked, Status, done, pages};
use crate::results::export::{self, Remark};
use crate::results::{CLASS_PAGE, FEEDBACK, MARKS, Results};
use crate::submission::absolute;
use crate::terminal::look::{Look, NOTICE, STRONG};
use crate::terminal::table::{Align, table};
use crate::terminal::{Console, Stop};
use crate::text::{count, printable, some};
use crate::web::marking;

/// The summary of a class, and where the rest is.
pub fn show(console: &Console, results: &Results) -> io::Result<()> {
    let (class, look) = (results.class(), console.look);
    console.say(format_args!("{}\n", checklist::summary(look, &class)))?;
    let notices = |marked: &Marked| {
        Some(format!(
            "{}: {}\n",
            marked.student.program,
            pages::notices(*marked).into_iter().reduce(|all, one| all + " " + &one)?
        ))
    };
    let notices = String::from_iter(
        class.iter().filter(|it| it.status() != Status::Done).filter_map(notices),
    );
    if !notices.is_empty() {
        console.tell(NOTICE, notices)?;
    }
    tell_notices(console, results)?;
    let file = |(name, what): (&str, &str)| {
        [printable(&results.path.join(name).to_string_lossy()), what.to_owned()]
    };
    let files = [
        (CLASS_PAGE, "Who needs you, and the commonest faults"),
        (MARKS, "The marks, for a spreadsheet"),
        (FEEDBACK, "A page to hand back to each student"),
    ];
    console.say(table(look, &[Align::Left; 2], &files.map(file)))?;
    let next = format!("guess mark {}", printable(&results.path.to_string_lossy()));
    console.say(format_args!(
        "\n{} To decide, comment or overrule: {}",
        progress(&class),
        look.paint(STRONG, next)
    ))
}

fn tell_notices(console: &Console, results: &Results) -> io::Result<()> {
    results.notices().iter().try_for_each(|notice| console.tell(NOTICE, printable(notice)))
}

fn progress(class: &[Marked]) -> String {
    format!("Done: {} of {}.", done(class), count(class.len(), "student"))
}

pub fn mark(folder: &Path, port: u16, no_confine: bool, look: Look) -> Result<(), Failure> {
    let results = Results::open(folder)?;
    let server = serve::listen((Ipv4Addr::LOCALHOST, port).into())?;
    // A wrapped link could not be clicked.
    writeln!(io::stdout(), "Mark at {}", server.key.link(&format!("http://{}/", server.address)))?;
    let saved = "Each decision is saved at once. Ctrl-C stops the server.";
    tell_notices(&Console::new(look), &results)?;
    Console::new(look).say(format_args!("{} {saved}", progress(&results.class())))?;
    let confinement = Confinement::new([absolute(folder)].into_iter());
    let unable =
        "This system cannot confine the copy. If you trust it, start guess mark with --no-confine.";
    signals::on_stop(check::cancel);
    marking::serve(
        server,
        results,
        if no_confine { Ok(None) } else { confinement.map(Some).ok_or(unable) },
    );
    Err(Stop::Interrupted.into())
}

pub fn export(
    folder: &Path,
    sheet: &Path,
    column: Option<&str>,
    replace: &[String],
    look: Look,
) -> Result<(), Failure> {
    signals::on_stop(|| process::exit(signals::exit_code().into()));
    let (mut results, console) = (Results::open(folder)?, Console::new(look));
    let export = export::export(&mut results, sheet, column, replace)?;
    tell_notices(&console, &results)?;
    let (layout, filled) = (&export.layout, export.rows.concat().len());
    let (rows, column) =
        (count(layout.people.len(), "row"), printable(&export.sheet.headings[layout.grade]));
    console.say(format_args!(
        "Filled in {filled} of {rows} under \"{column}\", out of {}.",
        layout.max
    ))?;
    layout.cautions.iter().try_for_each(|caution| console.tell(NOTICE, caution))?;
    for (remark, names) in &export.remarks {
        // Most students have the usual status, and their names would hide the others.
        let is_usual = matches!(remark, Remark::Status(_) | Remark::NoColumn | Remark::Unchanged)
            && 2 * names.len() > filled;
        let listed = if is_usual { some(names) } else { names.join("; ") };
        let heading = look.paint(NOTICE, printable(&format!("{remark}: {}", names.len())));
        console.say(format_args!("\n{heading}\n  {}", printable(&listed)))?;
    }
    if export.steps.is_empty() {
        return Ok(console.tell(STRONG, "\nThere is nothing to upload.")?);
    }
    console.tell(STRONG, format_args!("\nUpload to {}, in this order:", layout.platform.name))?;
    for (number, (file, place)) in (1..).zip(&export.steps) {
        console.say(format_args!("  {number}. {}: {place}.", printable(file)))?;
    }
    Ok(())
}
