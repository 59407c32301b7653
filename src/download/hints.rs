//! What is known before a download is opened.

use std::path::{Path, PathBuf};

use glob::Pattern;

use crate::submission::Student;
use crate::text::printable;

/// A way to ask which paths exist.
pub type Exists<'a> = &'a dyn Fn(&Path) -> bool;
/// Whether a path is one of the results of an earlier run.
pub type IsResults = fn(&Path, Exists) -> bool;

pub struct Hints<'a> {
    /// The file that the assignment asks for.
    pub file: Option<&'a str>,
    /// These match the paths that are one student each, if the teacher has said so.
    pub students: Vec<Pattern>,
    /// Where the results are to go.
    pub out: Option<PathBuf>,
    pub is_results: IsResults,
    /// Who is in the results that are being updated.
    pub roll: Vec<Student>,
}

impl Hints<'_> {
    /// Whether a student in the results goes by this `name` alone.
    pub fn knows(&self, name: &str) -> bool {
        let name = printable(name);
        self.roll.iter().any(|student| student.platform.is_none() && student.own_name() == name)
    }
}
