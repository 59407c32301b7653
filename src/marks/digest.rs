//! A short text that stands for a value.

use serde::Serialize;
use sha2::{Digest, Sha256};

/// The same in every release, for the same JSON.
pub fn digest(value: &impl Serialize) -> String {
    let sum = Sha256::digest(serde_json::to_vec(value).unwrap_or_default());
    sum.iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
