//! `guess check`: from flags to reports to an exit code.

use std::fs;
use std::io::{self, Write};
use std::mem::take;
use std::num::NonZeroU32;
use std::path::Path;
use std::process::ExitCode;

use super::args::{CheckArgs, Format};
use super::class::Class;
use super::failure::Failure;
use super::json::print_json;
use super::{checklist, formats, marks, signals};
use crate::assignment::Assignment;
use crate::check::report::{Report, Verdict};
use crate::check::{self, Confinement, Recording};
use crate::marks::{Handed, Marked, Row};
use crate::results::{Answers, Batch, Brief, Error, Mode, Results};
use crate::submission::{Student, Submission, absolute};
use crate::terminal::look::Look;
use crate::terminal::{Console, Stop, warn};
use crate::text::{count, printable};

pub fn run(args: CheckArgs, look: Look) -> Result<ExitCode, Failure> {
    if let Some(name) = &args.print_assignment {
        let text = Assignment::text(name).map_err(Failure::Usage)?;
        text.lines().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?;
        return Ok(ExitCode::SUCCESS);
    }
    let (brief, console) = (brief(&args)?, Console::new(look));
    let assignment = brief.assignment().map_err(Failure::Usage)?;
    if args.explain.is_some() {
        checklist::explain(&console, &assignment)?;
        return Ok(ExitCode::SUCCESS);
    }
    assignment.loose_ends().iter().for_each(|it| warn(format_args!("{}: {it}", assignment.name)));
    signals::on_stop(check::cancel);
    if args.list {
        Class::gather(&args, &assignment)?.list(&console, &assignment)?;
        return Ok(ExitCode::SUCCESS);
    }
    let job = Job { args: &args, brief: &brief, assignment: &assignment };
    let results = args.out.as_ref().map(|folder| job.check_into(folder)).transpose()?;
    let unstored = match (&results, &args.replay) {
        (Some(_), _) => Vec::new(),
        (None, Some(path)) => vec![replay(path, &assignment)?],
        (None, None) => {
            let class = job.class()?;
            let confinement = job.confinement(class.submissions.len())?;
            let reports = job.play(&class.submissions, confinement, |_, _| {})?;
            class.submissions.into_iter().map(|it| it.student).zip(reports).collect()
        }
    };
    let row = |(student, report)| Row { student, handed: Handed::default(), report };
    let unstored = Vec::from_iter(unstored.into_iter().map(row));
    let mut class = results.as_ref().map(Results::class).unwrap_or_default();
    class.extend(unstored.iter().map(|row| Marked::new(row, &assignment)));
    let shown = match (args.format, &results) {
        (Format::Text, Some(results)) => marks::show(&console, results),
        (Format::Text, None) => checklist::show(&console, &class),
        (Format::Json, _) => print_json(formats::json(&class)),
        (Format::Csv, _) => write!(io::stdout(), "{}", formats::csv(&class)),
        (Format::Gradescope, _) => class.iter().map(formats::gradescope).try_for_each(print_json),
    };
    match shown {
        // A script that reads only the first line still needs the verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    Ok(match class.iter().map(|marked| marked.report.verdict()).max() {
        Some(Verdict::Fail) => 1.into(),
        Some(Verdict::Unknown) => 3.into(),
        _ => ExitCode::SUCCESS,
    })
}

/// An update takes from the results whatever the flags leave out, unless they name an assignment.
fn brief(args: &CheckArgs) -> Result<Brief, Failure> {
    let last = args.updated().map(Batch::last_brief).transpose()?.flatten();
    let last = last.map(|last| with_flags(last, args));
    if let (Some(last), Some(folder), None) = (&last, &args.out, &args.assignment) {
        if Assignment::text(&last.name).is_ok_and(|text| text != last.text) {
            let (name, kept) = (&last.name, folder.join("assignment.toml").display().to_string());
            let advice = format!("to apply the change, add --assignment {name}");
            warn(format_args!("{name} has changed, but {kept} is the one that counts; {advice}"));
        }
        return Ok(last.clone());
    }
    let name = args.assignment.clone().or(args.explain.clone()).unwrap_or("any".to_owned());
    let text = Assignment::text(&name).map_err(Failure::Usage)?;
    let brief = with_flags(Brief { name, text, ..Brief::default() }, args);
    if last.is_some_and(|last| !brief.agrees_with(&Brief { text: brief.text.clone(), ..last })) {
        warn(
            "with --assignment, the last check's flags (such as --answer or --max) do not carry over; give them again if you need them",
        );
    }
    Ok(brief)
}

fn with_flags(mut brief: Brief, args: &CheckArgs) -> Brief {
    (brief.min, brief.max) = (args.range.min.or(brief.min), args.range.max.or(brief.max));
    brief.timeout = args.timeout.map(NonZeroU32::get).or(brief.timeout);
    brief.thorough |= args.thorough;
    brief.by_silence |= args.by_silence;
    if !args.answer.is_empty() {
        brief.answers.clone_from(&args.answer);
    }
    brief
}

struct Job<'a> {
    args: &'a CheckArgs,
    brief: &'a Brief,
    assignment: &'a Assignment,
}

impl Job<'_> {
    fn class(&self) -> Result<Class, Failure> {
        Class::gather(self.args, self.assignment).inspect(|class| class.warn())
    }

    /// For a class of so many `students`. One alone is most likely the user's own.
    fn confinement(&self, students: usize) -> Result<Option<Confinement>, Failure> {
        let args = self.args;
        let private = args.programs.iter().chain(&args.out).map(|path| absolute(path));
        let harm = "read and change your files, and use the network";
        if args.no_confine {
            warn(format_args!("the programs are not confined: they can {harm}"));
            return Ok(None);
        }
        let confinement = Confinement::new(private);
        if confinement.is_none() && (students > 1 || args.confine) {
            return Err(Failure::Usage(format!(
                "this system cannot confine the programs, so nothing was run: they could {harm}. Use Linux 5.13 or later with Landlock or, if you trust them all, give --no-confine"
            )));
        } else if confinement.is_none() {
            warn(format_args!(
                "this system cannot confine the program, so it is not confined: it can {harm}"
            ));
        }
        Ok(confinement)
    }

    fn check_into(&self, folder: &Path) -> Result<Results, Failure> {
        let mut class = self.class()?;
        let mode = if self.args.updated().is_some() { Mode::Update } else { Mode::Afresh };
        let earlier = if mode == Mode::Update { Batch::roll(folder)?.len() } else { 0 };
        let confinement = self.confinement(class.submissions.len().max(earlier))?;
        let CheckArgs { same, namesake, keep, remove, .. } = self.args;
        let [same, namesake, keep, remove] = [same, namesake, keep, remove].map(Clone::clone);
        let answers = Answers { same, namesake, keep, remove };
        let given = take(&mut class.submissions);
        let (mut batch, wanted) = Batch::begin(folder, mode, self.brief.clone(), given, &answers)?;
        let tell = |what: &str, names: &[String]| {
            if !names.is_empty() {
                warn(format_args!("{what}: {}", names.join("; ")));
            }
        };
        tell("left out, since it is older than the work that is kept", &batch.news.outdated);
        tell("removed", &batch.news.removed);
        if mode == Mode::Update {
            tell("new", &batch.news.added);
            tell("changed", &batch.news.changed);
            let (all, name) = (count(batch.students(), "student"), &self.assignment.name);
            warn(format_args!("checking {} of {all} as \"{name}\"", wanted.len()));
        }
        let advice = "the results are as they were; to carry on, add --update to the same command";
        let played = self.play(&wanted, confinement, |place, report| batch.note(place, report));
        played.inspect_err(|_| warn(advice))?;
        Ok(batch.finish()?)
    }

    /// Tells `done` of each report, by its place among the `submissions`.
    fn play(
        &self,
        submissions: &[Submission],
        confinement: Option<Confinement>,
        mut done: impl FnMut(usize, &Report) + Send,
    ) -> Result<Vec<Report>, Failure> {
        let settings = self.brief.settings(confinement);
        let (all, mut finished, mut recorded) = (submissions.len(), 0, Ok(()));
        let progress = |place: usize, report: &Report, recording: &Recording| {
            done(place, report);
            finished += 1;
            if all > 1 {
                let (program, verdict) = (&submissions[place].student.program, report.verdict());
                let _ = writeln!(io::stderr(), "[{finished}/{all}] {program}: {}", verdict.name());
            }
            if let Some(path) = &self.args.record {
                recorded =
                    fs::write(path, recording.to_text()).map_err(Error::cannot("write", path));
            }
        };
        let works = Vec::from_iter(submissions.iter().map(|it| &it.work));
        let reports = check::check_all(&works, self.assignment, &settings, progress);
        Ok(recorded.map(|()| reports)?.ok_or(Stop::Interrupted)?)
    }
}

fn replay(path: &Path, assignment: &Assignment) -> Result<(Student, Report), Failure> {
    let read = || Recording::from_text(&fs::read_to_string(path)?).map_err(io::Error::other);
    let recording = read().map_err(Error::cannot("read", path))?;
    Ok((Student::named(&path.to_string_lossy()), check::replay(recording, assignment)))
}
