//! What a program says while a game goes on.

use foldhash::HashSet;

use crate::check::read::directions::{Directions, Way, plain_way};
use crate::check::read::game::Game;
use crate::check::read::heard::Heard;
use crate::check::read::opening::{Opening, only};
use crate::check::read::prompt::{LARGEST_MENU, NO_SIGN, Prompt};
use crate::check::read::sentence::{Cue, Id, Sentence, ids};
use crate::check::read::turn::Turn;
use crate::engine::Range;

#[derive(Clone, Debug, Default)]
pub struct Play {
    pub directions: Directions,
    /// Whether any reply has pointed a way.
    pub gives_directions: bool,
    /// The range that the program names when it refuses a guess.
    pub range: Option<Range>,
    /// The most wrong guesses that a game has gone on after.
    pub survived: usize,
    /// The prompts at which a number was taken as a guess.
    prompts: HashSet<Id>,
    /// What stands in their place, in a program that has no words for it.
    signs: HashSet<Id>,
    /// What a first wrong guess draws, and what the first two do.
    first_replies: HashSet<Id>,
    usual: HashSet<Id>,
    /// The feedback to any wrong guess in the range.
    feedback: HashSet<Id>,
}

impl Play {
    pub fn new(runs: &[&Heard]) -> Self {
        let range = enforced_range(runs);
        let directions = Directions::learn(runs, range);
        let mut replies = runs.iter().flat_map(|it| it.guesses().map(|(_, at)| it.reply(at)));
        let gives_directions = replies.any(|reply| directions.read(&reply).is_some());
        let usual = false_alarms(runs, &directions).unwrap_or_default();
        Self { directions, gives_directions, range, usual, ..Self::default() }
    }

    /// All that rests on where games end is learned afresh.
    pub fn learn(self, games: &[&Game]) -> Self {
        let Self { directions, gives_directions, range, .. } = self;
        let mut play = Self { directions, gives_directions, range, ..Self::default() };
        for game in games {
            play.learn_prompts(game);
            play.learn_misses(game);
        }
        play
    }

    fn learn_prompts(&mut self, game: &Game) {
        let answered = game.turns.iter().filter(|turn| turn.is_sure()).map(|turn| turn.step - 1);
        let steps = answered.chain([game.opening.last_step()]);
        let prompts = steps.filter_map(|step| game.heard.prompt(step).own_sentence());
        self.prompts.extend(prompts.map(|said| said.id));
    }

    fn learn_misses(&mut self, game: &Game) {
        let is_counted = |turn: &&Turn| turn.is_miss() && turn.is_possible();
        let early = game.turns.iter().take(2).filter(is_counted);
        for turn in early.filter(|turn| is_in_range(game, turn)) {
            self.usual.extend(ids(&turn.said));
            if turn.step == game.turns[0].step {
                self.first_replies.extend(ids(&turn.said));
            }
            let sign = game.heard.prompt(turn.last_step).sign();
            self.signs.extend(sign.filter(|&sign| sign != NO_SIGN || !game.asks_again(turn)));
        }
        let inside =
            game.turns.iter().filter(|turn| is_counted(turn) && game.opening.allows(turn.guess));
        self.feedback.extend(inside.filter_map(|turn| turn.feedback).map(|(_, said)| said.id));
        if game.is_first() {
            self.survived = self.survived.max(game.turns.iter().filter(is_counted).count());
        }
    }

    pub fn is_prompt(&self, sentence: &Sentence) -> bool {
        self.prompts.contains(&sentence.id)
    }

    pub fn is_sign(&self, prompt: Prompt) -> bool {
        prompt.sign().is_some_and(|sign| self.signs.contains(&sign))
    }

    /// Whether it is no part of ordinary feedback.
    pub fn is_news(&self, sentence: &Sentence) -> bool {
        if self.usual.contains(&sentence.id) || self.is_prompt(sentence) {
            return false;
        }
        let is_routine = plain_way(sentence).is_some() || sentence.has(Cue::Left);
        !is_routine || sentence.names_an_end()
    }

    /// Whether a sentence of the opening is known not to come with every turn.
    pub fn is_banner(&self, sentence: &Sentence) -> bool {
        !self.first_replies.is_empty() && !self.first_replies.contains(&sentence.id)
    }

    /// Whether wrong guesses are known to draw `sentence`.
    pub fn is_for_misses(&self, sentence: &Sentence) -> bool {
        self.usual.contains(&sentence.id) || self.feedback.contains(&sentence.id)
    }

    /// For a program that gives no direction: whether `turn` begins as first misses do.
    pub fn sounds_like_a_miss(&self, turn: &Turn) -> bool {
        let first = turn.said.first().filter(|said| !self.is_prompt(said));
        !self.gives_directions && first.is_some_and(|said| self.first_replies.contains(&said.id))
    }
}

/// A range that is only assumed says nothing once the secret is shown to lie above it.
fn is_in_range(game: &Game, turn: &Turn) -> bool {
    let Opening { stated, range, .. } = game.opening;
    let left = game.left().filter(|_| stated.is_none() && game.is_bounded());
    range.contains(turn.guess) || left.is_some_and(|left| left.lowest() > range.max())
}

/// The range that is named to every first guess that is well above it. One that ends right
/// beside the guess may be feedback, and one that is named only now and then is a hint.
fn enforced_range(runs: &[&Heard]) -> Option<Range> {
    let first = |heard: &&Heard| {
        let (guess, at) = heard.guesses().next()?;
        Some((guess, Vec::from_iter(heard.said(at).iter().flat_map(Sentence::ranges))))
    };
    let firsts = Vec::from_iter(runs.iter().filter_map(first));
    let is_above = |guess: i64, range: &Range| guess > range.max().saturating_add(1);
    let named = firsts.iter().flat_map(|(guess, all)| all.iter().filter(|it| is_above(*guess, it)));
    let range = only(named).filter(|it| it.size() > LARGEST_MENU && matches!(it.min(), 0 | 1))?;
    let mut above = firsts.iter().filter(|(guess, _)| is_above(*guess, range));
    above.all(|(_, named)| named.contains(range)).then_some(*range)
}

/// The words of a loss that follow a first miss, before the same question. They end no game while
/// one secret still fits the answers that come next; `None` once none does.
fn false_alarms(runs: &[&Heard], directions: &Directions) -> Option<HashSet<Id>> {
    let mut alarms = HashSet::default();
    for heard in runs {
        let missed = heard.guesses().take(3).take_while(|&(_, at)| heard.asks_again(at));
        let answered = |(guess, at)| Some((guess, at, directions.read(&heard.reply(at))?.0));
        let ways = Vec::from_iter(missed.map_while(answered));
        let called = |way| ways.iter().filter(move |it| it.2 == way).map(|it| it.0);
        if called(Way::Up).any(|low| called(Way::Down).any(|high| low >= high)) {
            return None;
        }
        let first = ways.first().map_or(&[][..], |&(_, at, _)| heard.said(at));
        alarms.extend(first.iter().filter(|said| said.has(Cue::Lost)).map(|said| said.id));
    }
    Some(alarms)
}
