//! The submissions that a `guess check` command names, and `--list`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use glob::Pattern;

use super::args::{CheckArgs, Format};
use super::failure::Failure;
use crate::assignment::Assignment;
use crate::check;
use crate::download::{self, Download, Hints, Why};
use crate::results::{self, Batch};
use crate::submission::{Handing, Setback, Student, Submission};
use crate::terminal::look::{FAINT, STRONG};
use crate::terminal::table::{Align, table};
use crate::terminal::{Console, Stop, warn};
use crate::text::{count, printable};

/// A warning names no more files than this.
const MOST_WARNINGS: usize = 10;

pub struct Class {
    pub submissions: Vec<Submission>,
    /// Their files are needed for as long as the submissions are.
    downloads: Vec<Download>,
}

impl Class {
    pub fn gather(args: &CheckArgs, assignment: &Assignment) -> Result<Self, Failure> {
        check::has_room().map_err(|error| no_room(&error))?;
        let is_one_student = args.format == Format::Gradescope;
        let students = if is_one_student { &[".".to_owned()] } else { &args.students[..] };
        let hints = Hints {
            file: assignment.file.as_deref(),
            students: students.iter().map(|text| glob(text)).collect::<Result<_, _>>()?,
            out: args.out.as_ref().and_then(|folder| fs::canonicalize(folder).ok()),
            is_results: results::is_part,
            roll: args.updated().map(Batch::roll).transpose()?.unwrap_or_default(),
        };
        let paths = args.programs.iter().map(|path| &**path);
        let (downloads, files): (Vec<_>, Vec<_>) = paths.partition(|path| Download::is_one(path));
        let mut submissions = match files.iter().find(|path| !path.is_file()) {
            None => download::named(&files, &hints),
            // Gradescope takes a missing report for a broken autograder.
            Some(path) if is_one_student && files.len() == 1 => {
                let student = Student::named(&path.to_string_lossy());
                vec![Submission { work: Handing::Missing(student.name.clone()).into(), student }]
            }
            Some(path) => {
                return Err(usage(format!("{} is not a file or a folder", path.display())));
            }
        };
        submissions.extend(download::command(&args.command, hints.is_results));

        let read = |path: &Path| read(path, &hints);
        let mut downloads = Result::<Vec<_>, _>::from_iter(downloads.into_iter().map(read))?;
        let handed_in = downloads.iter_mut().flat_map(|download| download.submissions.drain(..));
        submissions.extend(handed_in);
        let needs_none = args.updated().is_some() && args.programs.is_empty();
        let why = match submissions.len() {
            0 if needs_none => None,
            0 if !args.students.is_empty() => Some("no path in the download matches --students"),
            0 => Some("no submission was found"),
            2.. if is_one_student => Some("the gradescope format is for one program at a time"),
            2.. if args.record.is_some() => Some("--record is for one program at a time"),
            _ => None,
        };
        why.map_or(Ok(Self { submissions, downloads }), |why| Err(usage(why)))
    }

    fn left_out(&self) -> impl Iterator<Item = &(PathBuf, Why)> {
        self.downloads.iter().flat_map(|download| &download.left_out)
    }

    /// Says what the teacher should know before anything runs.
    pub fn warn(&self) {
        let mut notable =
            self.left_out().filter(|(path, why)| !why.is_routine() && path.file_name().is_some());
        for (path, why) in notable.by_ref().take(MOST_WARNINGS) {
            warn(printable(&format!("left out: {} {why}", path.display())));
        }
        if let more @ 1.. = notable.count() {
            warn(format_args!("left out: {more} more, which --list names"));
        }
    }

    pub fn list(&self, console: &Console, assignment: &Assignment) -> Result<(), Failure> {
        let look = console.look;
        let mut rows = vec![["Student", "Id", "Game", "Note"].map(|text| look.paint(FAINT, text))];
        let wanted = self.submissions.iter().take_while(|_| !check::is_cancelled());
        for Submission { student, work } in wanted {
            let (file, note) = match work.find_the_game(assignment.file.as_deref()) {
                Ok(found) => (found.game.name(), found.note),
                Err(Setback::NoProgram(what)) => (String::new(), format!("No program: {what}.")),
                Err(Setback::Unknown { why, .. }) => (String::new(), why),
                Err(Setback::Broken(_)) => Default::default(),
            };
            rows.push([student.name.clone(), student.id.clone(), file, note]);
        }
        if check::is_cancelled() {
            return Err(Stop::Interrupted.into());
        }
        console.say(table(look, &[Align::Left; 4], &rows))?;
        console.say(format_args!("\n{}", count(self.submissions.len(), "student")))?;
        let row = |(path, why): &(PathBuf, Why)| {
            [printable(&path.to_string_lossy()), printable(&why.to_string())]
        };
        let left_out = Vec::from_iter(self.left_out().map(row));
        if !left_out.is_empty() {
            let table = table(look, &[Align::Left; 2], &left_out);
            console.say(format_args!("\n{}\n{table}", look.paint(STRONG, "Left out")))?;
        }
        Ok(())
    }
}

fn glob(text: &str) -> Result<Pattern, Failure> {
    let plain = text.strip_prefix("./").unwrap_or(text).trim_end_matches('/');
    Pattern::new(plain).map_err(|error| usage(format!("--students {text}: {}", error.msg)))
}

fn read(path: &Path, hints: &Hints) -> Result<Download, Failure> {
    Download::read(path, hints).map_err(|error| match error {
        download::Error::Unclear(question) => Failure::Usage(question),
        _ if check::is_cancelled() => Stop::Interrupted.into(),
        download::Error::Io(error) if error.raw_os_error().is_some() => no_room(&error),
        download::Error::Io(error) => usage(format!("cannot read {}: {error}", path.display())),
    })
}

fn no_room(error: &io::Error) -> Failure {
    let folder = env::temp_dir().display().to_string();
    let advice = "make room there, or name another in TMPDIR";
    usage(format!("cannot write to the temporary folder {folder}: {error}; {advice}"))
}

fn usage(message: impl AsRef<str>) -> Failure {
    Failure::Usage(printable(message.as_ref()))
}
