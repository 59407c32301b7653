//! What best play can expect from some rules, whoever the host is.

use super::host::Host;
use super::rules::Rules;
use super::solver::Position;

/// The solver's figures for an opening, corrected for the host.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    pub rules: Rules,
    pub opening: Position,
}

impl Odds {
    pub fn of(rules: Rules) -> Self {
        Self { rules, opening: Position::opening(rules) }
    }

    pub fn candidates(self) -> u128 {
        self.rules.range().size()
    }

    /// How many of the candidates best play wins.
    pub fn winnable(self) -> u128 {
        self.against_host(self.opening.winnable())
    }

    /// How many it would win with this many attempts instead.
    pub fn winnable_in(self, attempts: u32) -> u128 {
        self.against_host(self.opening.winnable_in(attempts))
    }

    /// The mean count under best play. A devious host makes each game the longest.
    pub fn average(self) -> f64 {
        let longest = self.opening.attempts_to_be_sure();
        match (self.rules.host(), self.rules.attempts().limit()) {
            (Host::Fair, _) => self.opening.average(),
            (Host::Devious, Some(limit)) => longest.min(limit + 1).into(),
            (Host::Devious, None) => longest.into(),
        }
    }

    /// A devious host needs only one secret that escapes.
    fn against_host(self, winnable: u128) -> u128 {
        match self.rules.host() {
            Host::Devious if winnable < self.candidates() => 0,
            _ => winnable,
        }
    }
}
