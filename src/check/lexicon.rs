//! One program's own wording, learned from guesses whose right answer is known.

use std::collections::{BTreeSet, HashMap};

use super::words::{self, Way, clauses};

/// How often something was said to a guess that was too low, and to one too high.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    up: u32,
    down: u32,
}

impl Seen {
    /// A majority decides, because now and then the secret is beyond a probe.
    fn way(self) -> Option<Way> {
        match (self.up, self.down) {
            (up @ 2.., down) if up > 2 * down => Some(Way::Up),
            (up, down @ 2..) if down > 2 * up => Some(Way::Down),
            _ => None,
        }
    }

    fn count(self, way: Way) -> u32 {
        if way == Way::Up { self.up } else { self.down }
    }

    fn add(&mut self, way: Way) {
        *if way == Way::Up {
            &mut self.up
        } else {
            &mut self.down
        } += 1;
    }
}

/// What one reply says.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub way: Option<Way>,
    /// Whether `way` rests on more than a likeness of words.
    pub is_sure: bool,
    /// The sentences that are no part of ordinary feedback.
    pub news: BTreeSet<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    replies: Seen,
    clauses: HashMap<String, Seen>,
    words: HashMap<String, Seen>,
    /// How often plain words pointed the right way, and how often the wrong way.
    plain: [Seen; 2],
    /// What was said at the end of games known to be won, and known to be lost.
    pub wins: BTreeSet<String>,
    pub losses: Option<BTreeSet<String>>,
}

impl Lexicon {
    /// Learns from the reply to a guess after which the secret lies `way`.
    pub fn learn(&mut self, way: Way, reply: &str) {
        let clauses: BTreeSet<String> = clauses(reply).into_iter().collect();
        let all_words: BTreeSet<&str> = clauses
            .iter()
            .flat_map(|clause| clause.split_whitespace())
            .collect();
        self.replies.add(way);
        for word in all_words {
            self.words.entry(word.to_owned()).or_default().add(way);
        }
        if let Some(said) = plain_way(clauses.iter()) {
            self.plain[usize::from(said != way)].add(way);
        }
        for clause in clauses {
            self.clauses.entry(clause).or_default().add(way);
        }
    }

    /// Whether plain words such as "too high" were wrong at both ends of the range.
    pub fn is_reversed(&self) -> bool {
        let [right, wrong] = self.plain;
        wrong.up > right.up && wrong.down > right.down
    }

    /// Whether plain words have been heard twice at each end.
    pub fn is_plain(&self) -> bool {
        self.plain.iter().any(|seen| seen.up >= 2 && seen.down >= 2)
    }

    /// Whether the feedback is in words that are known to speak of direction. Other
    /// wording might be a refusal that one end of the range happened to draw.
    pub fn is_directional(&self) -> bool {
        self.plain.iter().any(|seen| seen.up + seen.down > 0) || self.has_direction_words()
    }

    /// Whether replies can be expected to show a direction.
    pub fn is_usable(&self) -> bool {
        let marks = |way| {
            let mut all = self.words.values().chain(self.clauses.values());
            all.any(|&seen| self.usual_way(seen) == Some(way))
        };
        self.is_directional() || marks(Way::Up) && marks(Way::Down)
    }

    pub fn read(&self, reply: &str) -> Reading {
        let clauses = clauses(reply);
        let learned = |known: &HashMap<String, Seen>, key: &str| {
            // Where feedback has words of its own, a stray "Try again" is not feedback.
            let seen = known
                .get(key)
                .filter(|_| !self.is_plain() && !self.has_direction_words());
            self.usual_way(*seen?)
        };
        let plain = plain_way(clauses.iter()).map(|way| {
            if self.is_reversed() {
                way.opposite()
            } else {
                way
            }
        });
        let sure = plain
            .or_else(|| words::only(clauses.iter().filter_map(|clause| self.pointing(clause))))
            .or_else(|| {
                words::only(
                    clauses
                        .iter()
                        .filter_map(|clause| learned(&self.clauses, clause)),
                )
            });
        let all_words = clauses.iter().flat_map(|clause| clause.split_whitespace());
        Reading {
            way: sure
                .or_else(|| words::only(all_words.filter_map(|word| learned(&self.words, word)))),
            is_sure: sure.is_some(),
            news: clauses
                .iter()
                .filter(|clause| !self.is_feedback(clause))
                .cloned()
                .collect(),
        }
    }

    fn has_direction_words(&self) -> bool {
        let known = || {
            self.words
                .iter()
                .filter(|(word, _)| words::is_directional(word))
        };
        [Way::Up, Way::Down]
            .iter()
            .all(|&way| known().any(|(_, seen)| seen.way() == Some(way)))
    }

    /// The way that words such as "higher" point in this program.
    fn pointing(&self, clause: &str) -> Option<Way> {
        let directional = clause
            .split_whitespace()
            .filter(|word| words::is_directional(word));
        let way = words::only(directional.filter_map(|word| self.words.get(word)?.way()));
        way.filter(|_| !words::has(clause, "score|scores|no more|used up|give up|is up|s up"))
    }

    /// The way of something said in most replies at one end. A win on the
    /// very end of the range can be heard twice, but hardly most times.
    fn usual_way(&self, seen: Seen) -> Option<Way> {
        seen.way()
            .filter(|&way| 2 * seen.count(way) > self.replies.count(way))
    }

    fn is_feedback(&self, clause: &str) -> bool {
        let is_usual = |seen: &Seen| {
            [Way::Up, Way::Down]
                .iter()
                .any(|&way| seen.count(way) >= 2 && 2 * seen.count(way) > self.replies.count(way))
        };
        self.clauses.get(clause).is_some_and(is_usual)
            || words::plain_way(clause).or(self.pointing(clause)).is_some()
            || words::has(clause, "left|remaining") && words::has(clause, "#")
    }

    /// Whether every sentence of `reply` was also said to an ordinary wrong guess.
    pub fn knows_all_of(&self, reply: &str) -> bool {
        clauses(reply)
            .iter()
            .all(|clause| self.clauses.contains_key(clause))
    }

    /// The sentences that only wins have had.
    pub fn signs_of_a_win(&self) -> impl Iterator<Item = &String> {
        self.wins.iter().filter(|clause| {
            self.losses
                .as_ref()
                .is_none_or(|lost| !lost.contains(*clause))
        })
    }
}

fn plain_way<'a>(clauses: impl Iterator<Item = &'a String>) -> Option<Way> {
    words::only(clauses.filter_map(|clause| words::plain_way(clause)))
}
