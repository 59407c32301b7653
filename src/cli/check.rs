//! `guess check`: from flags to reports to an exit code.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use super::args::{CheckArgs, Format};
use super::class::Class;
use super::failure::Failure;
use super::json::print_json;
use super::{checklist, signals};
use crate::check::report::{Report, Verdict, formats, name, results};
use crate::check::{self, Assignment, Recording, Settings};
use crate::engine::Range;
use crate::terminal::look::Look;
use crate::terminal::{Console, Stop};
use crate::text::printable;

pub fn run(args: CheckArgs, look: Look) -> Result<ExitCode, Failure> {
    if let Some(name) = &args.print_assignment {
        let text = Assignment::text(name).map_err(Failure::Usage)?;
        text.lines().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?;
        return Ok(ExitCode::SUCCESS);
    }
    let assignment = assignment(&args)?;
    signals::on_stop(check::cancel);
    if args.list {
        Class::gather(&args, &assignment)?.list(&Console::new(look), &assignment)?;
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(folder) = &args.out {
        // A refusal must not come only after the whole class has been played.
        results::replaceable(folder).map_err(Failure::Usage)?;
    }
    let reports = match &args.replay {
        Some(path) => vec![replay(path, &assignment)?],
        None => play(&args, &assignment)?,
    };
    if let Some(folder) = &args.out {
        results::write(folder, &reports, &assignment)
            .map_err(|error| cannot("write", folder, error))?;
    }
    match show(&reports, &args, &assignment, look) {
        // A script that reads only the first line still needs the verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    Ok(match reports.iter().map(|report| report.verdict).max() {
        Some(Verdict::Fail) => 1.into(),
        Some(Verdict::Unknown) => 3.into(),
        _ => ExitCode::SUCCESS,
    })
}

fn play(args: &CheckArgs, assignment: &Assignment) -> Result<Vec<Report>, Failure> {
    let class = Class::gather(args, assignment)?;
    class.warn(args);
    let submissions = &class.submissions;
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).map_err(|error| cannot("write", folder, error))?;
    }
    let timeout = Duration::from_secs(args.timeout.get().into());
    let time_allowed = timeout * if args.thorough { 90 } else { 12 };
    let settings = Settings { timeout, time_allowed, by_silence: args.by_silence };
    let (all, mut done, mut recorded) = (submissions.len(), 0, Ok(()));
    let progress = |report: &Report, recording: &Recording| {
        done += 1;
        if all > 1 {
            let _ = writeln!(
                io::stderr(),
                "[{done}/{all}] {}: {}",
                report.label.program,
                name(report.verdict)
            );
        }
        if let Some(path) = &args.record {
            recorded =
                fs::write(path, recording.to_text()).map_err(|error| cannot("write", path, error));
        }
    };
    let reports =
        check::check_all(submissions, assignment, settings, progress).ok_or(Stop::Interrupted)?;
    recorded.map(|()| reports)
}

fn replay(path: &Path, assignment: &Assignment) -> Result<Report, Failure> {
    let text = fs::read_to_string(path).map_err(|error| cannot("read", path, error))?;
    let recording = Recording::from_text(&text).map_err(|error| cannot("read", path, error))?;
    Ok(check::replay(&printable(&path.to_string_lossy()), recording, assignment))
}

fn cannot(verb: &str, path: &Path, error: impl Display) -> Failure {
    Failure::Usage(printable(&format!("cannot {verb} {}: {error}", path.display())))
}

fn show(
    reports: &[Report],
    args: &CheckArgs,
    assignment: &Assignment,
    look: Look,
) -> io::Result<()> {
    match args.format {
        Format::Text => match &args.out {
            Some(folder) => checklist::show_written(&Console::new(look), reports, folder),
            None => checklist::show(&Console::new(look), reports, assignment),
        },
        Format::Json => print_json(&serde_json::json!({ "programs": reports })),
        Format::Csv => write!(io::stdout(), "{}", formats::csv(reports)),
        Format::Gradescope => {
            reports.iter().try_for_each(|report| print_json(&formats::gradescope(report)))
        }
    }
}

fn assignment(args: &CheckArgs) -> Result<Assignment, Failure> {
    let mut assignment = Assignment::load(&args.assignment).map_err(Failure::Usage)?;
    if args.range != Default::default() {
        assignment.range = Some(args.range.within(assignment.range.unwrap_or(Range::USUAL))?);
    }
    if !args.answer.is_empty() {
        assignment.answers.clone_from(&args.answer);
    }
    assignment.thorough = args.thorough;
    Ok(assignment)
}
