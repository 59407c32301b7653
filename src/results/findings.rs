//! What the checker found in a class.

use super::brief::Brief;
use crate::assignment::Assignment;
use crate::check::report::Report;
use crate::marks::{Handed, Marked};
use crate::submission::Student;

#[derive(Default)]
pub struct Findings {
    pub brief: Brief,
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    pub student: Student,
    pub handed: Handed,
    pub report: Report,
}

impl Row {
    pub fn marked<'a>(&'a self, assignment: &'a Assignment) -> Marked<'a> {
        Marked::new(&self.student, &self.handed, &self.report, assignment)
    }
}
