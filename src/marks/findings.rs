//! What the checker found in a class.

use super::brief::Brief;
use super::handed::Handed;
use crate::check::report::Report;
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
