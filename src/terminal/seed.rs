//! `guess seed`: what a seed is, shown with real secrets.

use std::io::{self, Write};

use super::look::{self, Look};
use super::table::{Align, table};
use crate::engine::{Range, Secrets, Seed};
use crate::play::words;

pub fn show(look: Look, seed: &Seed, range: Range) -> io::Result<()> {
    let paragraph = |text: &str| look::wrap(text, look.width().unwrap_or(78).min(78));
    let row = |seed: &Seed, remark| {
        let mut secrets = Secrets::new(seed);
        let secrets = [(); 5].map(|()| secrets.draw(range).to_string());
        [format!("seed {seed}{remark}:"), secrets.join(", ")]
    };
    let rows = [row(seed, ""), row(seed, " again"), row(&seed.next(), "")];
    let draw = format!("random.randint({}, {})", range.min(), range.max());
    let parts = [
        paragraph(&format!(
            "A computer works out its \"random\" numbers from a starting number: the seed. \
             The same seed always gives the same numbers. The first secrets from {}:",
            words::range(range)
        )),
        table(look, &[Align::Left; 2], &rows),
        paragraph(
            "Use a seed to replay a game, to find a bug, or to compare your program with this \
             one. Python draws the same secrets:",
        ),
        format!("import random\nrandom.seed({seed})\nprint([{draw} for _ in range(5)])"),
        paragraph(
            "Whoever knows the seed knows every secret, and a small seed is soon found by trying \
             them all. So a seed is no good for real secrets such as passwords: for those, Python \
             has the secrets module. Without --seed, this game asks the operating system for \
             numbers that nobody can predict.",
        ),
    ];
    writeln!(io::stdout(), "{}", parts.join("\n\n"))
}
