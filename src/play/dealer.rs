//! Where secrets come from: a seed, or the operating system.

use std::io;

use crate::engine::{Game, Rules, Secrets, Seed};

/// Starts games.
#[derive(Debug)]
pub enum Dealer {
    /// Every game takes the next secret of one run.
    Seeded(Secrets),
    /// Every game gets fresh entropy, so no secret says anything about the next.
    Random,
}

impl Dealer {
    pub fn new(seed: Option<&Seed>) -> Self {
        seed.map_or(Self::Random, |seed| Self::Seeded(Secrets::new(seed)))
    }

    pub fn deal(&mut self, rules: Rules) -> io::Result<Game> {
        Ok(match self {
            Self::Seeded(secrets) => Game::new(rules, secrets),
            Self::Random => Game::new(rules, &mut dice(None)?),
        })
    }
}

/// The draws of `seed`, or else ones that nobody can predict.
pub fn dice(seed: Option<&Seed>) -> io::Result<Secrets> {
    let Some(seed) = seed else { return Ok(Secrets::new(&Seed::from_bytes(&entropy()?))) };
    Ok(Secrets::new(seed))
}

/// 128 bits that nobody can predict.
pub fn entropy() -> io::Result<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| io::Error::other(format!("the system gave no random numbers: {error}")))?;
    Ok(bytes)
}
