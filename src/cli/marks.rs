//! What a teacher is told about the results: after a check, by `guess mark` and by `guess export`.

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::Path;
use std::process;

use super::args::ExportArgs;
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
    let mut notices = String::new();
    for &marked in class.iter().filter(|marked| marked.status() != Status::Done) {
        let own = pages::notices(marked);
        if !own.is_empty() {
            notices += &format!("{}: {}\n", marked.student.program, own.join(" "));
        }
    }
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
    let (progress, next) = (progress(&class), look.paint(STRONG, next));
    console.say(format_args!("\n{progress} To decide, comment or overrule: {next}"))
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
    let permit = if no_confine { Ok(None) } else { confinement.map(Some).ok_or(unable) };
    signals::on_stop(check::cancel);
    marking::serve(server, results, permit);
    Err(Stop::Interrupted.into())
}

pub fn export(args: &ExportArgs, look: Look) -> Result<(), Failure> {
    signals::on_stop(|| process::exit(signals::exit_code().into()));
    let (mut results, console) = (Results::open(&args.results)?, Console::new(look));
    let export = export::export(&mut results, &args.sheet, args.column.as_deref(), &args.replace)?;
    tell_notices(&console, &results)?;
    let (layout, filled) = (&export.layout, export.rows.concat().len());
    let (rows, max) = (count(layout.people.len(), "row"), layout.max);
    let column = printable(&export.sheet.headings[layout.grade]);
    console.say(format_args!("Filled in {filled} of {rows} under \"{column}\", out of {max}."))?;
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
