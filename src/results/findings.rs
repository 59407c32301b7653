//! What the checker found in a class.

use super::brief::Brief;
use crate::marks::Row;

#[derive(Default)]
pub struct Findings {
    pub brief: Brief,
    pub rows: Vec<Row>,
}
