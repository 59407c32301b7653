//! Short texts that stand for values. Decisions store them, so how they are made must not change.

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::assignment::Category;
use crate::check::report::Item;

/// The checks, in the order in which a decision's `about` counts them.
const CHECKS: &str = "win feedback random secret-hidden attempts out-of-range not-a-number replay \
    wording seeded score-file end-of-input runs opening hint leaderboard";

/// The same in every release, for the same JSON.
pub fn digest(value: &impl Serialize) -> String {
    let sum = Sha256::digest(serde_json::to_vec(value).unwrap_or_default());
    sum.iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}

/// What a decision's `about` is, for this work, these findings and this `rubric`.
pub fn basis(work: &str, items: &[Item], rubric: &[Category]) -> String {
    let counting = items.iter().filter(|item| item.counts());
    let mut checks =
        Vec::from_iter(counting.map(|it| (it.id.to_string(), it.verdict.name(), it.worth)));
    checks.sort_by_cached_key(|(id, ..)| CHECKS.split(' ').position(|known| known == id));
    digest(&(work, checks, Vec::from_iter(rubric.iter().map(|it| (&it.name, it.points, it.bonus)))))
}
