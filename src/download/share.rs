//! One student's part of a download.

use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::listing::{File, SUBMISSION, shed};
use super::why::Why;
use crate::check::Piece;
use crate::check::build::{Student, Submission, Withheld, Work};
use crate::text::{printable, quoted};

const MOST_FILES: usize = 5_000;

pub struct Share<'a> {
    pub student: Student,
    /// The file or folder that the row stands for, unless a platform has said whose files are whose.
    pub entry: Option<Entry<'a>>,
    /// Each with the path that it has for the student.
    pub files: Vec<(PathBuf, &'a File)>,
    pub withheld: Vec<(&'a File, Why)>,
}

impl<'a> Share<'a> {
    pub fn new(student: Student) -> Self {
        Self { student, entry: None, files: Vec::new(), withheld: Vec::new() }
    }

    /// All of `entry`, under its own name.
    pub fn of(entry: &Entry<'a>) -> Self {
        let mut share =
            Self { entry: Some(entry.clone()), ..Self::new(Student::named(&entry.title())) };
        share.add(entry, &entry.piece.name());
        share
    }

    /// Adds `entry` under this `name`.
    pub fn add(&mut self, entry: &Entry<'a>, name: &str) {
        for &file in &entry.files {
            let inside = file.piece.to.iter().skip(entry.path().iter().count());
            match &file.why {
                Some(why) => self.withheld.push((file, why.clone())),
                None => self.files.push((Path::new(name).iter().chain(inside).collect(), file)),
            }
        }
    }

    pub fn withhold(&mut self, entry: &Entry<'a>, why: &Why) {
        self.withheld.extend(entry.files.iter().map(|&file| (file, why.clone())));
    }

    /// Withholds the largest files, if all together are too large.
    pub fn fit(&mut self) {
        for (_, large) in shed(self.files.clone(), |(_, file)| file.size, SUBMISSION) {
            self.files.retain(|(_, file)| file.piece != large.piece);
            self.withheld.push((large, Why::TooLarge));
        }
    }

    pub fn submission(&self) -> Submission {
        // A folder that holds everything is only a wrapper.
        let holds_all = |folder: &&Path| {
            self.files.iter().all(|(path, _)| path.starts_with(folder) && path != folder)
        };
        let wrapper = self.files.first().and_then(|(path, _)| path.ancestors().find(holds_all));
        let piece = |(path, file): &(PathBuf, &File)| {
            let to =
                PathBuf::from_iter(path.iter().skip(wrapper.map_or(0, |it| it.iter().count())));
            match file.source.as_ref().filter(|source| source.file != file.piece) {
                Some(pasted) => {
                    Piece { to: to.with_extension("txt"), from: pasted.file.from.clone() }
                }
                None => Piece { to, from: file.piece.from.clone() },
            }
        };
        let work = match self.files.len() {
            ..=MOST_FILES => Work::Files(self.files.iter().map(piece).collect()),
            _ => Work::Refused(format!(
                "The submission was not opened. It holds more than {MOST_FILES} files."
            )),
        };
        let mut submission = Submission::new(self.student.clone(), work);
        for (file, why) in self.withheld.iter().filter(|(_, why)| why.may_hide_work()) {
            let name = Some(file.piece.name()).filter(|name| !name.is_empty());
            let subject = name.as_deref().map_or("The download".to_owned(), quoted);
            let sentence = printable(&format!("{subject} {why}."));
            if submission.label.note.is_empty() && !why.is_routine() && *why != Why::Disputed {
                submission.label.note = format!("Left out: {sentence}");
            }
            submission
                .withheld
                .push(Withheld { name: file.piece.name().into_owned(), why: sentence });
        }
        submission
    }
}
