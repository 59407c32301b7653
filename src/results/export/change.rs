//! What an upload changes in one row.
//!
//! A row is sent only if something in it changes. What `guess` did not put there stays, unless the
//! teacher says otherwise.

use super::layout::Layout;
use super::moodle;
use super::remark::Remark;
use super::sheet::number;
use crate::marks::Marked;
use crate::results::stored::Sent;
use crate::text::{html, trim};

/// Whose the content of a cell is, beside what `guess` would put there now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Same,
    /// Empty, or from an earlier export.
    Ours,
    Foreign,
}

pub struct Change {
    pub grade: f64,
    pub old_grade: Cell,
    pub old_comment: Cell,
    pub remarks: Vec<Remark>,
}

impl Change {
    pub fn of(cells: &[String], layout: &Layout, marked: Marked, sent: &Sent) -> Self {
        let scaled = layout.max * marked.total().number() / marked.out_of().number();
        let is_capped = scaled > layout.max && !layout.platform.takes_more_than_max;
        let grade = if is_capped { layout.max } else { (scaled * 100.0).round() / 100.0 };
        let old = trim(&cells[layout.grade]);
        let is = |grade: &f64| number(old) == Some(*grade);
        let old_grade = Cell::new(is(&grade), old.is_empty() || sent.grades.iter().any(is));
        let old = layout.comment.map(|column| gist(&cells[column]));
        let new = gist(marked.comment());
        let is_ours = |old: &String| old.is_empty() || sent.comments.contains(old);
        let old_comment = old.map_or(Cell::Same, |old| Cell::new(old == new, is_ours(&old)));
        let has_a_comment = !marked.comment().is_empty();
        let remarks = [
            is_capped.then_some(Remark::Capped),
            (has_a_comment && layout.comment.is_none()).then_some(Remark::NoColumn),
            (has_a_comment && old_comment == Cell::Foreign).then_some(Remark::OtherComment),
        ];
        Self { grade, old_grade, old_comment, remarks: remarks.into_iter().flatten().collect() }
    }

    pub fn is_needed(&self) -> bool {
        self.old_grade != Cell::Same || self.old_comment == Cell::Ours
    }

    /// Also notes what is `sent`, so that a later export knows it again.
    pub fn write(&self, cells: &mut [String], layout: &Layout, marked: Marked, sent: &mut Sent) {
        cells[layout.grade] = format!("{:.2}", self.grade);
        layout.comment.iter().for_each(|&column| cells[column] = moodle::comment(marked.comment()));
        sent.grades.extend((!sent.grades.contains(&self.grade)).then_some(self.grade));
        sent.comments.insert(gist(marked.comment()));
    }
}

impl Cell {
    fn new(is_the_same: bool, is_ours: bool) -> Self {
        match (is_the_same, is_ours) {
            (true, _) => Self::Same,
            (_, true) => Self::Ours,
            _ => Self::Foreign,
        }
    }
}

/// What is left of a comment, however Moodle has stripped its HTML and wrapped its lines.
fn gist(comment: &str) -> String {
    html::text(&comment.replace("<br>", "").replace('<', "&lt;")).replace(char::is_whitespace, "")
}
