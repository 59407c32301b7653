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
        *if way == Way::Up { &mut self.up } else { &mut self.down } += 1;
    }
}

/// The reply to a guess near one end of the range.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Where the secret should lie.
    pub way: Way,
    /// Its sentences, unless it was an ending.
    pub feedback: Option<BTreeSet<String>>,
    pub won: bool,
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
    /// All probes, and those of them that were learned from.
    probes: Seen,
    replies: Seen,
    distrusts_other_words: bool,
    lucky_wins: Seen,
    clauses: HashMap<String, Seen>,
    words: HashMap<String, Seen>,
    /// How often plain words pointed the right way, and how often the wrong way.
    plain: [Seen; 2],
    cheers: BTreeSet<String>,
    /// What was said at the end of games known to be won, and known to be lost.
    pub wins: BTreeSet<String>,
    pub losses: Option<BTreeSet<String>>,
}

impl Lexicon {
    /// Learns from probes of a program whose last words before a guess were `opening`.
    pub fn new(samples: &[Sample], opening: &str) -> Self {
        let replies =
            || samples.iter().filter_map(|sample| Some((sample.way, sample.feedback.as_ref()?)));
        // Words of the opening in only some replies mean a win and a new round.
        let mut banner = clauses(opening);
        banner.retain(|clause| {
            !clause.split_whitespace().any(words::is_directional)
                && replies().any(|(_, reply)| !reply.contains(clause))
        });
        let mut lexicon = Self::default();
        for (way, reply) in
            replies().filter(|(_, reply)| !banner.iter().any(|clause| reply.contains(clause)))
        {
            lexicon.learn(way, reply);
        }
        for sample in samples {
            lexicon.probes.add(sample.way);
            if sample.won {
                lexicon.lucky_wins.add(sample.way);
            }
        }
        lexicon
    }

    fn learn(&mut self, way: Way, clauses: &BTreeSet<String>) {
        let all_words: BTreeSet<&str> =
            clauses.iter().flat_map(|clause| clause.split_whitespace()).collect();
        self.replies.add(way);
        for word in all_words {
            self.words.entry(word.to_owned()).or_default().add(way);
        }
        if let Some(said) = plain_way(clauses.iter()) {
            self.plain[usize::from(said != way)].add(way);
        }
        for clause in clauses {
            self.clauses.entry(clause.clone()).or_default().add(way);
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

    /// Whether both directions have words that are known to speak of direction. Other
    /// wording might be a refusal that one end of the range happened to draw.
    pub fn is_directional(&self) -> bool {
        self.is_plain() || self.has_direction_words()
    }

    /// Whether plain words are usual at one end at least.
    pub fn is_half_plain(&self) -> bool {
        let is_usual =
            |seen: &Seen, way| seen.count(way) >= 2 && 2 * seen.count(way) > self.probes.count(way);
        self.plain.iter().any(|seen| is_usual(seen, Way::Up) || is_usual(seen, Way::Down))
    }

    /// From now on, only words that speak of direction count as feedback.
    pub fn distrust_other_words(&mut self) {
        self.distrusts_other_words = true;
    }

    /// Whether replies can be expected to show a direction.
    pub fn is_usable(&self) -> bool {
        let marks = |way| {
            let mut all = self.words.values().chain(self.clauses.values());
            all.any(|&seen| self.usual_way(seen) == Some(way))
        };
        self.is_directional() || self.is_half_plain() || marks(Way::Up) && marks(Way::Down)
    }

    pub fn read(&self, reply: &str) -> Reading {
        let clauses = clauses(reply);
        let plain = plain_way(clauses.iter())
            .map(|way| if self.is_reversed() { way.opposite() } else { way });
        let sure = plain
            .or_else(|| words::only(clauses.iter().filter_map(|clause| self.pointing(clause))))
            .or_else(|| {
                words::only(clauses.iter().filter_map(|clause| self.learned(&self.clauses, clause)))
            });
        let all_words = clauses.iter().flat_map(|clause| clause.split_whitespace());
        Reading {
            way: sure.or_else(|| {
                words::only(all_words.filter_map(|word| self.learned(&self.words, word)))
            }),
            is_sure: sure.is_some(),
            news: clauses.iter().filter(|clause| !self.is_feedback(clause)).cloned().collect(),
        }
    }

    fn has_direction_words(&self) -> bool {
        let known = || self.words.iter().filter(|(word, _)| words::is_directional(word));
        [Way::Up, Way::Down].iter().all(|&way| known().any(|(_, seen)| seen.way() == Some(way)))
    }

    /// The way that words such as "higher" point in this program.
    fn pointing(&self, clause: &str) -> Option<Way> {
        let directional = clause.split_whitespace().filter(|word| words::is_directional(word));
        let way = words::only(directional.filter_map(|word| self.words.get(word)?.way()));
        way.filter(|_| !words::has(clause, "score|scores|no more|used up|give up|is up|s up"))
    }

    /// The way of something said in most replies at one end. A win on the
    /// very end of the range can be heard twice, but hardly most times.
    fn usual_way(&self, seen: Seen) -> Option<Way> {
        seen.way().filter(|&way| 2 * seen.count(way) > self.replies.count(way))
    }

    /// The way that `key` has been found to point. Where feedback has words of its
    /// own, a stray "Try again" is not feedback.
    fn learned(&self, known: &HashMap<String, Seen>, key: &str) -> Option<Way> {
        let seen =
            known.get(key).filter(|_| !self.is_directional() && !self.distrusts_other_words)?;
        self.usual_way(*seen)
    }

    /// Only what was said every time counts. Otherwise a few wins at one end would
    /// make the start of a new round look like feedback.
    fn is_feedback(&self, clause: &str) -> bool {
        let always = |seen: &Seen, way| seen.count(way) >= self.replies.count(way).max(2);
        self.clauses
            .get(clause)
            .is_some_and(|seen| always(seen, Way::Up) || always(seen, Way::Down))
            || self.learned(&self.clauses, clause).is_some()
            || words::plain_way(clause).or(self.pointing(clause)).is_some()
            || words::has(clause, "left|remaining") && words::has(clause, "#")
    }

    /// Whether every sentence of `reply` was also said to an ordinary wrong guess.
    pub fn knows_all_of(&self, reply: &str) -> bool {
        clauses(reply).iter().all(|clause| self.clauses.contains_key(clause))
    }

    /// The end where guesses that should have been wrong won more than once.
    pub fn suspiciously_lucky(&self) -> Option<Way> {
        [Way::Up, Way::Down].into_iter().find(|&way| self.lucky_wins.count(way) >= 2)
    }

    /// Learns from a reply that is known to have been a win.
    pub fn learn_win(&mut self, reply: &str) {
        let mut news = clauses(reply);
        news.retain(|clause| !self.is_feedback(clause));
        self.cheers.extend(news.first().cloned());
        self.wins.extend(news);
    }

    /// Whether wins have begun with this sentence, and losses have not had it. What
    /// follows it, such as a goodbye or the next prompt, proves nothing.
    pub fn is_cheer(&self, clause: &str) -> bool {
        self.cheers.contains(clause)
            && self.losses.as_ref().is_none_or(|lost| !lost.contains(clause))
    }

    /// Whether a win is known to sound different from a loss.
    pub fn has_cheers(&self) -> bool {
        self.cheers.iter().any(|clause| self.is_cheer(clause))
    }
}

fn plain_way<'a>(clauses: impl Iterator<Item = &'a String>) -> Option<Way> {
    words::only(clauses.filter_map(|clause| words::plain_way(clause)))
}
