//! `guess check`: from flags to reports to an exit code.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use super::args::{CheckArgs, Format};
use super::{Failure, checklist, print_json, signals};
use crate::check::report::{Report, Verdict, name};
use crate::check::{self, Assignment, Program, Settings, formats};
use crate::engine::Range;
use crate::terminal::look::Look;
use crate::terminal::{Console, Stop};

pub fn run(args: CheckArgs, look: Look) -> Result<ExitCode, Failure> {
    if let Some(name) = &args.print_assignment {
        let text = Assignment::text(name).map_err(Failure::Usage)?;
        text.lines()
            .try_for_each(|line| writeln!(io::stdout(), "{}", crate::text::printable(line)))?;
        return Ok(ExitCode::SUCCESS);
    }
    let (assignment, programs) = (assignment(&args)?, programs(&args)?);
    let settings = Settings {
        patience: Duration::from_secs(args.timeout.get().into()),
        thorough: args.thorough,
        by_silence: args.by_silence,
    };
    let progress = |done: usize, report: &Report| {
        if programs.len() > 1 {
            let (all, verdict) = (programs.len(), name(report.verdict));
            let _ = writeln!(io::stderr(), "[{done}/{all}] {}: {verdict}", report.program);
        }
    };
    signals::on_stop(check::cancel);
    let reports =
        check::check_all(&programs, &assignment, settings, progress).ok_or(Stop::Interrupted)?;

    match args.format {
        Format::Text => checklist::show(&Console::new(look), &reports)?,
        Format::Json => print_json(&serde_json::json!({ "programs": reports }))?,
        Format::Csv => write!(io::stdout(), "{}", formats::csv(&reports))?,
        Format::Gradescope => {
            reports.iter().try_for_each(|report| print_json(&formats::gradescope(report)))?
        }
    }
    Ok(match reports.iter().map(|report| report.verdict).max() {
        Some(Verdict::Fail) => 1.into(),
        Some(Verdict::Unknown) => 3.into(),
        _ => ExitCode::SUCCESS,
    })
}

fn assignment(args: &CheckArgs) -> Result<Assignment, Failure> {
    let mut assignment = Assignment::load(&args.assignment).map_err(Failure::Usage)?;
    if args.range != Default::default() {
        assignment.range = Some(args.range.within(assignment.range.unwrap_or(Range::USUAL))?);
    }
    if !args.answer.is_empty() {
        assignment.answers.clone_from(&args.answer);
    }
    Ok(assignment)
}

fn programs(args: &CheckArgs) -> Result<Vec<Program>, Failure> {
    let mut programs = Vec::new();
    for path in &args.programs {
        let program = Program::file(path);
        if !path.is_file() {
            return Err(Failure::Usage(format!("{} is not a file", program.name)));
        }
        programs.push(program);
    }
    programs
        .extend(args.command.split_first().map(|(runner, args)| Program::command(runner, args)));
    if args.format == Format::Gradescope && programs.len() > 1 {
        return Err(Failure::Usage(
            "the gradescope format is for one program at a time".to_owned(),
        ));
    }
    Ok(programs)
}
