//! All that a finding depends on, apart from the submission: the assignment, and the flags.

use std::time::Duration;

use crate::assignment::Assignment;
use crate::check::{Confinement, Settings};
use crate::engine::Range;

const USUAL_TIMEOUT: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Brief {
    pub name: String,
    pub text: String,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub answers: Vec<String>,
    pub thorough: bool,
    pub timeout: Option<u32>,
    pub by_silence: bool,
}

impl Brief {
    pub fn assignment(&self) -> Result<Assignment, String> {
        let mut assignment = Assignment::read(&self.name, &self.text)?;
        if self.min.or(self.max).is_some() {
            let range = assignment.range.unwrap_or(Range::USUAL).changed(self.min, self.max);
            assignment.range = Some(range.map_err(|why| format!("{why}; check --min and --max"))?);
        }
        if !self.answers.is_empty() {
            assignment.answers.clone_from(&self.answers);
        }
        Ok(assignment)
    }

    pub fn settings(&self, confinement: Option<Confinement>) -> Settings {
        let timeout = Duration::from_secs(self.timeout.unwrap_or(USUAL_TIMEOUT).into());
        let time_allowed = timeout * if self.thorough { 90 } else { 12 };
        let time_to_spare = if self.thorough { time_allowed } else { timeout };
        Settings { timeout, time_allowed, time_to_spare, by_silence: self.by_silence, confinement }
    }

    /// Whether the findings are the same under both, whatever the assignment's file is called.
    pub fn agrees_with(&self, other: &Self) -> bool {
        *other == Self { name: other.name.clone(), ..self.clone() }
    }
}
