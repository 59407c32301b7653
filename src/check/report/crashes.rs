//! What an error message means, from the table in `crashes.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::check::judge::Sighting;
use crate::text::pattern;

#[derive(Deserialize)]
struct Crash {
    sign: String,
    means: String,
    advice: String,
}

#[derive(Deserialize)]
struct Table {
    crash: Vec<Crash>,
}

#[expect(clippy::expect_used, reason = "the table is part of the program, and a test reads it")]
static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("crashes.toml")).expect("a valid table"));

/// With what its `error` means and what to try, if that is a common one.
pub fn explained(sighting: Sighting, error: &str) -> Sighting {
    let known = TABLE.crash.iter().find(|crash| pattern(&crash.sign).is_match(error));
    let Some(crash) = known else { return sighting };
    let seen = format!("{} {}", sighting.seen, crash.means);
    Sighting { seen, advice: crash.advice.clone(), ..sighting }
}
