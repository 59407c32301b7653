//! How one program says "too low" and "too high".
//!
//! A guess near the bottom of the range is nearly always too low, and one near the top too
//! high. So the words that tell their replies apart point in a direction, in any language.

use std::collections::{BTreeSet, HashMap};

use super::heard::Heard;
use super::opening::only;
use super::sentence::{Cue, Sentence};
use crate::check::experiment::{Experiment, PROBES, Plan};
use crate::check::recording::Question;
use crate::engine::Range;

/// Markers are used after this many pairs of replies, and may accuse after this many.
const PAIRS_TO_PLAY: u32 = 3;
const PAIRS_TO_ACCUSE: u32 = 20;

/// Where a reply sends the next guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Down,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Up, Self::Down];
}

/// Where a reply points, and the sentence that says so.
pub type Feedback<'a> = Option<(Way, &'a Sentence)>;

/// The reply to a low guess and the reply to a high one, each the first of its game.
type Pair<'a> = [Vec<&'a Sentence>; 2];

/// How often a marker was only in the low guess's reply, and only in the high one's.
type Counts = HashMap<Marker, [u32; 2]>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Marker {
    Word(String),
    /// Any of the words for high, or any of those for low.
    High,
    Low,
}

#[derive(Clone, Debug, Default)]
pub struct Directions {
    /// Whether plain words such as "too high" point the wrong way.
    pub is_reversed: bool,
    /// Whether they were heard for both ways, so that no others are needed.
    is_plain: bool,
    /// What all replies that point up have, and all that point down.
    markers: [Vec<Marker>; 2],
    pairs: u32,
}

impl Directions {
    /// Learns from the probes among `runs`, but not from guesses outside the `enforced` range.
    pub(super) fn learn(runs: &[&Heard], enforced: Option<Range>) -> Self {
        // One secret at an end can spoil all the probes up to a wait, so a wait starts afresh.
        let start = runs.iter().rposition(|it| it.run.purpose == Experiment::Later(Plan::Probe));
        let mut probes = runs[start.unwrap_or(0)..].to_vec();
        probes.retain(|heard| heard.run.purpose.is_probe());
        let kind = probes.last().map(|heard| heard.run.purpose.plan());
        probes.retain(|heard| Some(heard.run.purpose.plan()) == kind);
        // Such a secret can also blur markers that the first probes had shown.
        let all = Self::from_pairs(&pairs(&probes, enforced));
        if all.has_markers() || all.is_plain || probes.len() <= PROBES {
            return all;
        }
        Self::from_pairs(&pairs(&probes[..PROBES], enforced))
    }

    fn from_pairs(pairs: &[Pair]) -> Self {
        let plainly = |ways| {
            let said = |pair: &&Pair| pair.each_ref().map(|reply| plain(reply).map(|(way, _)| way));
            pairs.iter().filter(|pair| said(pair) == ways).count()
        };
        let straight = plainly([Some(Way::Up), Some(Way::Down)]);
        let reversed = plainly([Some(Way::Down), Some(Way::Up)]);

        let mut counts = Counts::new();
        for pair in pairs {
            let [low, high] = pair.each_ref().map(|reply| markers(reply));
            for marker in low.symmetric_difference(&high) {
                let side = usize::from(high.contains(marker));
                counts.entry(marker.clone()).or_default()[side] += 1;
            }
        }
        let [(up, ups), (down, downs)] = [0, 1].map(|side| best_markers(&counts, side));
        // Small talk that is chosen at random favours one side now and then, but not so often.
        let (agreed, all) = (ups.min(downs), pairs.len() as u32);
        let is_usual = agreed >= (3 * all).div_ceil(5).clamp(PAIRS_TO_PLAY, 2 * PAIRS_TO_PLAY);
        Self {
            is_reversed: reversed >= 2 && reversed > 2 * straight,
            is_plain: straight + reversed > 0,
            markers: if is_usual { [up, down] } else { Default::default() },
            pairs: agreed,
        }
    }

    pub(super) fn read<'a>(&self, reply: &[&'a Sentence]) -> Feedback<'a> {
        match plain(reply) {
            Some((Way::Up, sentence)) if self.is_reversed => Some((Way::Down, sentence)),
            Some((Way::Down, sentence)) if self.is_reversed => Some((Way::Up, sentence)),
            Some(found) => Some(found),
            None => {
                let by_words = self.by_markers(reply, |_| true).filter(|_| !self.is_plain);
                let by_kind = || self.by_markers(reply, is_directional).filter(|_| self.is_known());
                by_words.or_else(by_kind)
            }
        }
    }

    /// Whether any wording has been learned.
    pub fn has_markers(&self) -> bool {
        !self.markers[0].is_empty()
    }

    /// Whether both ways have words that are known to speak of direction.
    pub fn is_known(&self) -> bool {
        self.is_plain || self.markers.iter().all(|markers| markers.iter().any(is_directional))
    }

    /// Whether the ways rest on learned markers alone.
    pub fn is_learned(&self) -> bool {
        self.has_markers() && !self.is_known()
    }

    /// Whether the markers have been heard too often to be chance.
    pub fn is_certain(&self) -> bool {
        self.pairs >= PAIRS_TO_ACCUSE
    }

    /// The way whose `wanted` markers are all in `reply`; of two, the one that is complete first.
    /// Small talk may be among them by chance, and it comes early.
    fn by_markers<'a>(&self, reply: &[&'a Sentence], wanted: fn(&Marker) -> bool) -> Feedback<'a> {
        let places = self.markers.each_ref().map(|markers| {
            let place = |marker| reply.iter().position(|sentence| has(sentence, marker));
            let places = markers.iter().filter(|marker| wanted(marker)).map(place);
            Option::<Vec<_>>::from_iter(places)?.into_iter().max()
        });
        match places {
            [Some(up), down] if down.is_none_or(|down| up < down) => Some((Way::Up, reply[up])),
            [up, Some(down)] if up != Some(down) => Some((Way::Down, reply[down])),
            _ => None,
        }
    }
}

/// The replies to the probes' first guesses, a low one beside a high one.
fn pairs<'a>(probes: &[&'a Heard], enforced: Option<Range>) -> Vec<Pair<'a>> {
    let first = |&heard: &&'a Heard| heard.guesses().next().map(|(guess, at)| (heard, guess, at));
    let mut firsts = Vec::from_iter(probes.iter().filter_map(first));
    let lowest = firsts.iter().map(|&(_, guess, _)| guess).min();
    // In some programs every game ends at once, and then there is nothing else to go by.
    if firsts.iter().any(|&(heard, _, at)| may_be_feedback(heard, at)) {
        firsts.retain(|&(heard, _, at)| may_be_feedback(heard, at));
    }
    firsts.retain(|&(_, guess, _)| enforced.is_none_or(|range| range.contains(guess)));
    let replies = |is_low: bool| {
        let is_on_side = move |guess: i64| (Some(guess.saturating_sub(1)) <= lowest) == is_low;
        let side = firsts.iter().rev().filter(move |(_, guess, _)| is_on_side(*guess));
        side.map(|&(heard, _, at)| heard.reply(at))
    };
    replies(true).zip(replies(false)).map(Pair::from).collect()
}

/// Praise, an exit, a new choice or the opening again is no feedback to the guess at `step`.
fn may_be_feedback(heard: &Heard, step: usize) -> bool {
    let (asked, last) = (heard.prompt_id(step - 1), heard.after_asides(step));
    let goes_on = match heard.question(last) {
        Some(Question::YesOrNo | Question::Menu) => heard.prompt_id(last) == asked,
        question => question.is_some(),
    };
    let is_banner =
        |said: &Sentence| matches!(heard.said(step - 1), [it, _, ..] if said.ends_like(it));
    goes_on && !heard.said(step).iter().any(|said| said.has(Cue::Won) || is_banner(said))
}

/// The way that `sentence` points beyond doubt, if it is honest.
pub fn plain_way(sentence: &Sentence) -> Option<Way> {
    let cues = [(Cue::TooLow, Way::Up), (Cue::TooHigh, Way::Down)];
    only(cues.into_iter().filter(|&(cue, _)| sentence.has(cue)).map(|(_, way)| way))
}

fn plain<'a>(reply: &[&'a Sentence]) -> Feedback<'a> {
    let way = only(reply.iter().filter_map(|sentence| plain_way(sentence)))?;
    Some((way, reply.iter().find(|sentence| plain_way(sentence).is_some())?))
}

/// The markers that one side nearly always has alone, and how often.
fn best_markers(counts: &Counts, side: usize) -> (Vec<Marker>, u32) {
    let lead = |own: u32, other: u32| if own > 4 * other { own - other } else { 0 };
    let score = |count: &[u32; 2]| lead(count[side], count[1 - side]);
    let most = counts.values().map(score).max().unwrap_or(0);
    let best = counts.iter().filter(|(_, count)| score(count) == most);
    (best.map(|(marker, _)| marker.clone()).collect(), most)
}

fn markers(reply: &[&Sentence]) -> BTreeSet<Marker> {
    let words = reply.iter().flat_map(|sentence| sentence.words());
    let is_said = |marker: &Marker| reply.iter().any(|sentence| has(sentence, marker));
    let kinds = [Marker::High, Marker::Low].into_iter().filter(is_said);
    words.map(|word| Marker::Word(word.to_owned())).chain(kinds).collect()
}

fn has(sentence: &Sentence, marker: &Marker) -> bool {
    match marker {
        Marker::Word(word) => sentence.words().any(|said| said == word),
        Marker::High => sentence.has(Cue::High),
        Marker::Low => sentence.has(Cue::Low),
    }
}

fn is_directional(marker: &Marker) -> bool {
    matches!(marker, Marker::High | Marker::Low)
}
