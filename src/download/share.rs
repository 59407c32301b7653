//! One student's part of a download.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::listing::{File, SUBMISSION, shed};
use super::node::Node;
use super::why::Why;
use crate::submission::{Handing, Piece, Student, Submission, Withheld, Work};
use crate::text::printable;

const MOST_FILES: usize = 5_000;
const LONGEST_NAME: usize = 255;

pub struct Share<'a> {
    pub student: Student,
    /// The file or folder that the row stands for, unless a platform has said whose files are whose.
    pub node: Option<Node<'a>>,
    /// Each with the path that it has for the student.
    pub files: Vec<(PathBuf, &'a File)>,
    pub withheld: Vec<(&'a File, Why)>,
}

impl<'a> Share<'a> {
    pub fn new(student: Student) -> Self {
        Self { student, node: None, files: Vec::new(), withheld: Vec::new() }
    }

    /// All of `node`, under its own name.
    pub fn of(node: &Node<'a>) -> Self {
        let mut share = Self::new(Student::named(&node.title()));
        share.node = Some(node.clone());
        share.add(node, &node.piece.name());
        share
    }

    /// Adds `node` under this `name`.
    pub fn add(&mut self, node: &Node<'a>, name: &str) {
        for &file in &node.files {
            let inside = file.piece.to.iter().skip(node.path().iter().count());
            match &file.why {
                Some(why) => self.withheld.push((file, why.clone())),
                None => self.files.push((Path::new(name).iter().chain(inside).collect(), file)),
            }
        }
    }

    pub fn withhold(&mut self, node: &Node<'a>, why: &Why) {
        self.withheld.extend(node.files.iter().map(|&file| (file, why.clone())));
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
        let depth = wrapper.map_or(0, |it| it.iter().count());
        let piece = |(path, file): &(PathBuf, &File)| {
            let to = PathBuf::from_iter(path.iter().skip(depth).map(shortened));
            match file.source.as_ref().filter(|source| source.file != file.piece) {
                Some(pasted) => Piece { to: to.with_extension("txt"), ..pasted.file.clone() },
                None => Piece { to, ..file.piece.clone() },
            }
        };
        let why = format!("The submission was not opened. It holds more than {MOST_FILES} files.");
        let handing = match self.files.len() {
            ..=MOST_FILES => Handing::Files(self.files.iter().map(piece).collect()),
            _ => Handing::Refused(why),
        };
        let mut work = Work::from(handing);
        for (file, why) in self.withheld.iter().filter(|(_, why)| why.may_hide_work()) {
            let sentence = printable(&why.sentence(&file.piece.name()));
            if work.note.is_empty() && !why.is_routine() && *why != Why::Disputed {
                work.note = format!("Left out: {sentence}");
            }
            work.withheld.push(Withheld { name: file.piece.name().into_owned(), why: sentence });
        }
        Submission { student: self.student.clone(), work }
    }
}

/// A zip can hold a longer name than a folder can. Both of its ends are kept.
fn shortened(name: &OsStr) -> OsString {
    let text = name.to_string_lossy();
    if name.len() <= LONGEST_NAME {
        return name.to_owned();
    }
    let (start, end) = (text.floor_char_boundary(100), text.ceil_char_boundary(text.len() - 100));
    format!("{}…{}", &text[..start], &text[end..]).into()
}
