//! What an error message means, from the table in `crashes.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::text::pattern;

#[derive(Deserialize)]
pub struct Crash {
    sign: String,
    pub means: String,
    pub advice: String,
}

#[derive(Deserialize)]
struct Table {
    crash: Vec<Crash>,
}

#[expect(clippy::expect_used, reason = "the table is part of the program, and a test reads it")]
static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("crashes.toml")).expect("a valid table"));

pub fn explain(error: &str) -> Option<&'static Crash> {
    TABLE.crash.iter().find(|crash| pattern(&crash.sign).is_match(error))
}
