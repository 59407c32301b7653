//! `guess seed`: what a seed is, shown with real secrets.

use std::io;

use super::Console;
use crate::engine::{Range, Secrets, Seed};
use crate::play::words;

pub fn run(console: &Console, seed: &Seed, range: Range) -> io::Result<()> {
    let (min, max) = (range.min(), range.max());
    let next = seed.next();
    let secrets = |seed| {
        let mut secrets = Secrets::new(seed);
        [(); 5].map(|()| secrets.draw(range).to_string()).join(", ")
    };
    console.say(format_args!(
        "\
A computer works out its \"random\" numbers from a starting number: the seed.
The same seed always gives the same numbers. The first secrets from {range}:

  seed {seed}:        {first}
  seed {seed} again:  {again}
  seed {next}:        {other}

Use a seed to replay a game, to find a bug, or to compare your program with
this one. Python draws the same secrets:

  import random
  random.seed({seed})
  print([random.randint({min}, {max}) for _ in range(5)])

Whoever knows the seed knows every secret, and a small seed is soon found by
trying them all. So a seed is no good for real secrets such as passwords:
for those, Python has the secrets module. Without --seed, this game asks the
operating system for numbers that nobody can predict.",
        range = words::range(range),
        first = secrets(seed),
        again = secrets(seed),
        other = secrets(&next),
    ))
}
