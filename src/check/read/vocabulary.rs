//! One program's own wording, learned from games in which the truth is known.

use foldhash::HashSet;

use super::directions::{Directions, plain_way};
use super::game::{End, Game, Next};
use super::heard::Heard;
use super::opening::only;
use super::prompt::{LARGEST_MENU, NO_SIGN, Prompt};
use super::sentence::{Id, Sentence};
use super::turn::Turn;
use super::words::Cue;
use crate::engine::Range;

type Sentences = HashSet<Id>;

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub(super) directions: Directions,
    /// Whether any reply has pointed a way.
    pub(super) gives_directions: bool,
    /// The range that the program names when it refuses a guess.
    pub(super) range: Option<Range>,
    /// The most wrong guesses that a game has gone on after.
    pub(super) survived: usize,
    /// Whether a loss is followed by something other than a prompt for a guess.
    stops_after_a_loss: bool,
    /// The prompts at which a number was taken as a guess.
    prompts: Sentences,
    /// What stands in their place, in a program that has no words for it.
    signs: Sentences,
    /// What a first wrong guess draws, and what the first two do.
    first_replies: Sentences,
    usual: Sentences,
    /// All that was said on a certain win, and on a certain loss.
    in_wins: Sentences,
    in_losses: Sentences,
    /// The first words of wins that no loss has.
    for_wins: Sentences,
    /// What every loss says, and no win should.
    for_losses: Sentences,
    /// The questions that follow a win.
    after_wins: Sentences,
    /// What is said again of the opening, when a new game begins unasked.
    restart: Sentences,
}

impl Vocabulary {
    /// What can be learned without knowing where games end.
    pub(super) fn new(runs: &[&Heard]) -> Self {
        let range = enforced_range(runs);
        let directions = Directions::learn(runs, range);
        let gives_directions = runs.iter().any(|heard| {
            heard.guesses().any(|(_, at)| directions.read(&heard.reply(at)).is_some())
        });
        Self { directions, gives_directions, range, ..Self::default() }
    }

    /// What `games` show, when they are read with this vocabulary.
    pub(super) fn learn(self, games: &[&Game]) -> Self {
        let Self { directions, gives_directions, range, in_wins, .. } = self;
        let mut learned = Self { directions, gives_directions, range, ..Self::default() };
        games.iter().for_each(|game| learned.learn_play(game));
        let losses = losses(games, &in_wins);
        learned.in_losses = losses.iter().flat_map(|turn| ids(&turn.news)).collect();
        games.iter().for_each(|game| learned.learn_win(game));
        let hidden_wins = Vec::from_iter(games.iter().filter_map(|game| learned.hidden_win(game)));
        learned.for_wins.extend(hidden_wins);

        let is_in_every_loss = |said: &&&Sentence| losses.iter().all(|it| said.is_among(&it.news));
        let is_in_no_win = |id| !learned.in_wins.is_empty() && !learned.in_wins.contains(id);
        let shared = losses.iter().take(1).flat_map(|turn| &turn.news).filter(is_in_every_loss);
        let own = shared.filter(|said| said.has(Cue::Lost) || is_in_no_win(&said.id));
        learned.for_losses = own.map(|said| said.id).collect();
        learned
    }

    fn learn_play(&mut self, game: &Game) {
        let answered = game.turns.iter().filter(|turn| turn.is_sure()).map(|turn| turn.step - 1);
        let steps = answered.chain([game.opening.last_step()]);
        let prompts = steps.filter_map(|step| game.heard.prompt(step).own_sentence());
        self.prompts.extend(prompts.map(|said| said.id));

        let is_counted = |turn: &&Turn| turn.is_miss() && turn.is_possible();
        let early = game.turns.iter().take(2).filter(is_counted);
        for turn in early.filter(|turn| game.opening.range.contains(turn.guess)) {
            self.usual.extend(ids(&turn.said));
            if turn.step == game.turns[0].step {
                self.first_replies.extend(ids(&turn.said));
            }
            let sign = game.heard.prompt(turn.last_step).sign();
            self.signs.extend(sign.filter(|&sign| sign != NO_SIGN || !game.asks_again(turn)));
        }
        if game.is_first() {
            self.survived = self.survived.max(game.turns.iter().filter(is_counted).count());
        }
        let goes_on_unasked = game.is_over() && game.next.may_take_a_guess();
        let is_plain_end = |turn: &&Turn| goes_on_unasked && !turn.is_sure();
        if let Some(turn) =
            game.turns.last().filter(is_plain_end).filter(|_| self.restart.is_empty())
        {
            let repeated = game.opening.banner().filter(|said| said.is_among(&turn.news));
            self.restart = repeated.map(|said| said.id).collect();
        }
        self.stops_after_a_loss |=
            matches!((game.end, game.next), (End::Lost, Next::Exits | Next::AsksToPlay));
    }

    fn learn_win(&mut self, game: &Game) {
        // A win on the last attempt teaches nothing, since it may wrongly sound like a loss too.
        let is_early = game.is_first() && game.turns.len() <= self.survived;
        let teaches = match game.end {
            End::Won => is_early || self.survived == 0,
            End::Unclear => is_early,
            _ => false,
        };
        let Some(turn) = game.turns.last().filter(|turn| teaches && turn.is_possible()) else {
            return;
        };
        self.in_wins.extend(ids(&turn.news));
        if matches!(game.next, Next::AsksToPlay | Next::Reopens | Next::Waits) {
            self.after_wins.extend(game.last_prompt().sentence().map(|said| said.id));
        }
        let own = turn.news.iter().filter(|said| !self.in_losses.contains(&said.id));
        // What comes before the praise may be said after any guess.
        let own = own.min_by_key(|said| !said.has(Cue::Won));
        let own = own.filter(|said| game.is_won() && !self.is_parting(said));
        self.for_wins.extend(own.map(|said| said.id));
    }

    /// The first words of a win that did not end its game. It shows when a guess that drew no
    /// feedback turns out to be the secret.
    fn hidden_win(&self, game: &Game) -> Option<Id> {
        // Until a loss has been heard, the end of a game may be one.
        let may_be_a_loss = game.is_over() && self.in_losses.is_empty();
        if game.is_won() || may_be_a_loss || !self.gives_directions {
            return None;
        }
        let left = game.left()?;
        let loss = game.turns.last()?.news.iter().filter(|said| self.in_losses.contains(&said.id));
        let revealed = Vec::from_iter(loss.flat_map(|said| &said.numbers));
        let is_the_secret = |guess| left.count() == 1 || revealed.contains(&&guess);
        let right = (game.turns.iter().filter(|turn| turn.way().is_none()))
            .filter(|turn| left.contains(turn.guess) && game.opening.is_well_inside(turn.guess))
            .find(|turn| is_the_secret(turn.guess))?;
        let words = right.news.first().filter(|said| !said.has(Cue::Lost))?;
        (!self.in_losses.contains(&words.id)).then_some(words.id)
    }

    pub(super) fn is_prompt(&self, sentence: &Sentence) -> bool {
        self.prompts.contains(&sentence.id)
    }

    pub(super) fn is_sign(&self, prompt: Prompt) -> bool {
        prompt.sign().is_some_and(|sign| self.signs.contains(&sign))
    }

    /// Whether it is no part of ordinary feedback.
    pub(super) fn is_news(&self, sentence: &Sentence) -> bool {
        if self.is_usual(sentence) || self.is_prompt(sentence) {
            return false;
        }
        let is_routine = plain_way(sentence).is_some() || sentence.has(Cue::Left);
        !is_routine || sentence.names_an_end()
    }

    /// Whether wins are followed by this prompt, which is not one for a guess.
    pub(super) fn follows_a_win(&self, prompt: &Sentence) -> bool {
        self.after_wins.contains(&prompt.id)
    }

    /// Whether a sentence of the opening is known not to come with every turn.
    pub(super) fn is_banner(&self, sentence: &Sentence) -> bool {
        !self.first_replies.is_empty() && !self.first_replies.contains(&sentence.id)
    }

    /// Whether `turn` has the usual words for a miss, and not those with which games begin anew.
    pub(super) fn is_an_ordinary_miss(&self, turn: &Turn) -> bool {
        let is_usual =
            |said: &&Sentence| self.first_replies.contains(&said.id) && !self.is_prompt(said);
        let sounds_usual = !self.gives_directions && turn.said.first().is_some_and(is_usual);
        let may_restart = !self.stops_after_a_loss && has_all(&turn.said, &self.restart);
        (turn.is_sure() || sounds_usual) && !may_restart
    }

    /// Whether `sentence` is among the replies to the first wrong guesses.
    pub(super) fn is_usual(&self, sentence: &Sentence) -> bool {
        self.usual.contains(&sentence.id)
    }

    /// Whether it is known praise, which this program does not keep for its losses.
    pub(super) fn is_praise(&self, said: &Sentence) -> bool {
        let is_for_losses = self.in_losses.contains(&said.id) && !self.in_wins.contains(&said.id);
        said.has(Cue::Won) && !is_for_losses
    }

    pub(super) fn is_for_wins(&self, sentence: &Sentence) -> bool {
        self.for_wins.contains(&sentence.id)
    }

    pub(super) fn is_for_losses(&self, sentence: &Sentence) -> bool {
        self.for_losses.contains(&sentence.id)
    }

    /// Whether no new game can have begun with `turn`, unnoticed.
    pub(super) fn hides_no_end(&self, turn: &Turn) -> bool {
        let sounds_lost = turn.news.iter().any(|said| self.is_for_losses(said));
        turn.is_routine() || self.stops_after_a_loss && !sounds_lost
    }

    /// Whether `said` has all that this program's losses say.
    pub(super) fn is_a_loss(&self, said: &[&Sentence]) -> bool {
        has_all(said, &self.for_losses)
    }

    pub(super) fn knows_a_loss(&self) -> bool {
        !self.for_losses.is_empty()
    }

    /// Whether it is a goodbye or a question that follows any game.
    fn is_parting(&self, said: &Sentence) -> bool {
        let is_shared = self.in_wins.contains(&said.id) && self.in_losses.contains(&said.id);
        (is_shared || said.has(Cue::Again)) && !said.names_an_end()
    }

    /// Whether an ending has no words of its own: at most a goodbye that all endings have, and
    /// a menu that offers to play and then to quit.
    pub(super) fn is_wordless(&self, turn: &Turn) -> bool {
        let is_a_menu = |pair: &[&Sentence]| pair[0].has(Cue::Play) && pair[1].has(Cue::Quit);
        let is_an_item_number = |said: &Sentence| {
            let is_its_text = |other: &&Sentence| other.line == said.line && other.has_letters();
            !said.has_letters() && !said.numbers.is_empty() && turn.news.iter().any(is_its_text)
        };
        let news = Vec::from_iter(turn.news.iter().copied().filter(|it| !is_an_item_number(it)));
        let (words, menu) =
            news.split_at(news.windows(2).position(is_a_menu).unwrap_or(news.len()));
        words.iter().all(|said| self.is_parting(said))
            && !menu.iter().any(|said| said.names_an_end())
    }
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

/// The endings that must have been losses. If a program never lets that be seen, those
/// that say so after a guess that was unlikely to be right.
fn losses<'a>(games: &[&'a Game], in_wins: &Sentences) -> Vec<&'a Turn<'a>> {
    let endings = games.iter().filter_map(|game| {
        game.ending(End::Lost).filter(|turn| game.opening.range.contains(turn.guess))
    });
    let (certain, mut said): (Vec<&Turn>, Vec<&Turn>) = endings.partition(|turn| turn.is_wrong());
    said.retain(|turn| turn.news_of(Cue::Lost).is_some() && turn.left.count() > 8);
    // A faulty program praises a right last guess, and then says that the game is lost. So few
    // of these guesses are right that such praise is rare among them.
    let is_rare = |words: &Sentence| {
        8 * said.iter().filter(|turn| words.is_among(&turn.news)).count() < said.len()
    };
    let may_be_right = |turn: &Turn| {
        let mut before = turn.news.iter().take_while(|said| !said.has(Cue::Lost));
        let is_named = turn.news.iter().any(|said| said.numbers.contains(&turn.guess));
        is_named || before.any(|said| in_wins.contains(&said.id) || is_rare(said))
    };
    let wrong = Vec::from_iter(said.iter().copied().filter(|turn| !may_be_right(turn)));
    [certain, wrong, said].into_iter().find(|turns| !turns.is_empty()).unwrap_or_default()
}

/// `false` if nothing is `wanted`, since then nothing has been learned.
fn has_all(said: &[&Sentence], wanted: &Sentences) -> bool {
    !wanted.is_empty() && wanted.iter().all(|&id| ids(said).any(|said| said == id))
}

fn ids<'a>(sentences: &'a [&Sentence]) -> impl Iterator<Item = Id> + 'a {
    sentences.iter().map(|sentence| sentence.id)
}
