//! One program's own wording, learned from games in which the truth is known.

use foldhash::HashSet;

use super::directions::{Directions, plain_way};
use super::game::{End, Game, Next, Turn};
use super::heard::Heard;
use super::opening::only;
use super::prompt::{LARGEST_MENU, NO_SIGN, Prompt};
use super::sentence::{Id, Sentence};
use super::words::Cue;
use crate::engine::Range;

type Sentences = HashSet<Id>;

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub directions: Directions,
    /// Whether any reply has pointed a way.
    pub gives_directions: bool,
    /// The range that the program names when it refuses a guess.
    pub range: Option<Range>,
    /// The most wrong guesses that a game has gone on after.
    pub survived: usize,
    /// Whether a loss is followed by something other than a prompt for a guess.
    /// If so, no new round can hide among the turns of a game.
    pub stops_after_a_loss: bool,
    /// The prompts at which a number was taken as a guess.
    prompts: Sentences,
    /// What stands in their place, in a program that has no words for it.
    signs: Sentences,
    /// What a first wrong guess draws, and what the first two do.
    first_replies: Sentences,
    usual: Sentences,
    /// All that was said on a certain win, and on a certain loss.
    wins: Sentences,
    losses: Sentences,
    /// The questions that follow a win.
    closings: Sentences,
    /// The first words of wins that no loss has.
    cheers: Sentences,
    /// What every loss says, and no win should.
    laments: Sentences,
}

impl Vocabulary {
    /// What can be learned without knowing where games end.
    pub fn new(runs: &[(usize, &Heard)]) -> Self {
        let range = enforced_range(runs);
        let directions = Directions::learn(runs, range);
        let gives_directions = runs.iter().any(|(_, heard)| {
            heard.guesses().any(|(_, at)| directions.read(&heard.reply(at)).is_some())
        });
        Self { directions, gives_directions, range, ..Self::default() }
    }

    /// What `games` show, when they are read with this vocabulary.
    pub fn learn(&self, games: &[&Game]) -> Self {
        let (directions, gives_directions) = (self.directions.clone(), self.gives_directions);
        let mut learned =
            Self { directions, gives_directions, range: self.range, ..Self::default() };
        games.iter().for_each(|game| learned.learn_play(game));
        let losses = losses(games);
        learned.losses = losses.iter().flat_map(|turn| ids(&turn.news)).collect();
        games.iter().for_each(|game| learned.learn_win(game));
        let unwon = games.iter().filter(|game| game.end != End::Won);
        unwon.for_each(|game| learned.learn_hidden_win(game));

        let in_every_loss = |id| losses.iter().all(|turn| ids(&turn.news).any(|said| said == id));
        let laments = losses.iter().take(1).flat_map(|turn| &turn.news).filter(|said| {
            let is_not_for_wins = !learned.wins.is_empty() && !learned.wins.contains(&said.id);
            in_every_loss(said.id) && (said.has(Cue::Lost) || is_not_for_wins)
        });
        learned.laments = laments.map(|said| said.id).collect();
        learned
    }

    fn learn_play(&mut self, game: &Game) {
        self.prompts.extend(game.opening.prompt().map(|prompt| prompt.id));
        for (place, turn) in game.turns.iter().enumerate() {
            if turn.is_sure() {
                self.prompts
                    .extend(game.heard.prompt(turn.step - 1).own_sentence().map(|said| said.id));
            }
            let is_ordinary = turn.is_possible() && game.opening.range.contains(turn.guess);
            if turn.is_miss && is_ordinary && place < 2 {
                self.usual.extend(ids(&turn.said));
                let prompt = game.heard.prompt(turn.last_step);
                self.signs.extend(
                    prompt.sign().filter(|&sign| sign != NO_SIGN || !game.asks_again(turn)),
                );
                self.first_replies.extend(ids(&turn.said).filter(|_| place == 0));
            }
        }
        if is_on_usual_level(game) {
            let counted = game.turns.iter().filter(|turn| turn.is_miss && turn.is_possible());
            self.survived = self.survived.max(counted.count());
        }
        self.stops_after_a_loss |=
            game.end == End::Lost && matches!(game.next, Next::Exits | Next::AsksToPlay);
    }

    /// A win on the last attempt teaches nothing, since it may wrongly sound like a loss too.
    fn learn_win(&mut self, game: &Game) {
        let is_early = self.survived == 0 || self.has_attempts_after(game, game.turns.len());
        let ending =
            game.ending(End::Won).or(game.ending(End::Unclear).filter(|_| self.survived > 0));
        if let Some(turn) = ending.filter(|turn| is_early && turn.is_possible()) {
            self.wins.extend(ids(&turn.news));
            let prompt = game.heard.prompt(turn.last_step).sentence();
            self.closings.extend(
                prompt
                    .filter(|_| {
                        !matches!(game.next, Next::AsksForAGuess | Next::Exits | Next::Dies)
                    })
                    .map(|said| said.id),
            );
            let own = turn.news.iter().find(|said| !self.losses.contains(&said.id));
            self.cheers.extend(
                own.filter(|said| game.end == End::Won && !self.is_parting(said))
                    .map(|said| said.id),
            );
        }
    }

    /// A win that does not end the game shows when its guess turns out to be the secret.
    fn learn_hidden_win(&mut self, game: &Game) {
        let (Some(left), Some(last)) = (game.left(), game.turns.last()) else { return };
        let loss = last.news.iter().filter(|said| self.losses.contains(&said.id));
        let named: Vec<i64> = loss.flat_map(|said| said.numbers.iter().copied()).collect();
        let is_right = |turn: &&Turn| {
            let is_the_secret =
                left.contains(turn.guess) && (left.count() == 1 || named.contains(&turn.guess));
            is_the_secret && turn.way().is_none() && game.opening.is_well_inside(turn.guess)
        };
        let first_words = game.turns.iter().find(is_right).and_then(|turn| turn.news.first());
        let is_own = |said: &&&Sentence| !said.has(Cue::Lost) && !self.losses.contains(&said.id);
        let cheer = first_words
            .filter(is_own)
            .filter(|_| self.gives_directions && !(game.is_over() && self.losses.is_empty()));
        self.cheers.extend(cheer.map(|said| said.id));
    }

    /// Whether `game` could have gone on after so many wrong guesses.
    pub fn has_attempts_after(&self, game: &Game, guesses: usize) -> bool {
        is_on_usual_level(game) && guesses <= self.survived
    }

    pub fn is_prompt(&self, sentence: &Sentence) -> bool {
        self.prompts.contains(&sentence.id)
    }

    pub fn is_sign(&self, prompt: Prompt) -> bool {
        prompt.sign().is_some_and(|sign| self.signs.contains(&sign))
    }

    pub fn is_news(&self, sentence: &Sentence) -> bool {
        let is_routine = plain_way(sentence).is_some() || sentence.has(Cue::Left);
        let is_verdict = sentence.has(Cue::Lost) || sentence.has(Cue::Won);
        !(self.usual.contains(&sentence.id)
            || self.is_prompt(sentence)
            || is_routine && !is_verdict)
    }

    /// Whether wins are followed by this prompt, which is not one for a guess.
    pub fn is_closing(&self, prompt: &Sentence) -> bool {
        self.closings.contains(&prompt.id)
    }

    /// Whether a sentence of the opening is known not to come with every turn.
    pub fn is_banner(&self, sentence: &Sentence) -> bool {
        !self.first_replies.is_empty() && !self.first_replies.contains(&sentence.id)
    }

    /// Whether it is known praise, which this program does not keep for its losses.
    pub fn is_praise(&self, sentence: &Sentence) -> bool {
        let is_for_losses = self.losses.contains(&sentence.id) && !self.wins.contains(&sentence.id);
        sentence.has(Cue::Won) && !is_for_losses
    }

    /// Whether it is what this program says on a win, and known praise too.
    pub fn is_own_praise(&self, sentence: &Sentence) -> bool {
        sentence.has(Cue::Won) && self.cheers.contains(&sentence.id)
    }

    pub fn has_cheer(&self, turn: &Turn) -> bool {
        ids(&turn.news).any(|id| self.cheers.contains(&id))
    }

    pub fn has_all_laments(&self, said: &[&Sentence]) -> bool {
        self.knows_a_loss() && self.laments.iter().all(|&id| ids(said).any(|said| said == id))
    }

    pub fn knows_a_loss(&self) -> bool {
        !self.laments.is_empty()
    }

    /// Whether it is a goodbye or a question that follows any game.
    fn is_parting(&self, said: &Sentence) -> bool {
        let is_shared = self.wins.contains(&said.id) && self.losses.contains(&said.id);

        (is_shared || said.has(Cue::Again)) && !said.has(Cue::Lost) && !said.has(Cue::Won)
    }

    /// Whether an ending has no words of its own: at most a goodbye that all endings have.
    pub fn is_wordless(&self, turn: &Turn) -> bool {
        turn.news.iter().all(|said| self.is_parting(said))
    }
}

/// The range that is named to every first guess that is well above it. One that ends right
/// beside the guess may be feedback, and one that is named only now and then is a hint.
fn enforced_range(runs: &[(usize, &Heard)]) -> Option<Range> {
    let firsts = || runs.iter().filter_map(|&(_, heard)| Some((heard, heard.guesses().next()?)));
    let named =
        |heard: &Heard, at| Vec::from_iter(heard.said(at).iter().flat_map(Sentence::ranges));
    let is_above = |guess: i64, range: Range| guess > range.max().saturating_add(1);
    let range = only(firsts().flat_map(|(heard, (guess, at))| {
        named(heard, at).into_iter().filter(move |&range| is_above(guess, range))
    }))?;
    let mut above = firsts().filter(|&(_, (guess, _))| is_above(guess, range));
    let is_always_named = above.all(|(heard, (_, at))| named(heard, at).contains(&range));
    (is_always_named && range.size() > LARGEST_MENU && matches!(range.min(), 0 | 1))
        .then_some(range)
}

/// The endings that must have been losses. If a program never lets that be seen, those
/// that say so after a guess that was unlikely to be right.
fn losses<'a>(games: &[&'a Game]) -> Vec<&'a Turn<'a>> {
    let endings = games.iter().filter_map(|game| {
        game.ending(End::Lost).filter(|turn| game.opening.range.contains(turn.guess))
    });
    let (certain, mut said): (Vec<&Turn>, Vec<&Turn>) =
        endings.partition(|turn| turn.is_sure() || !turn.is_possible());
    said.retain(|turn| turn.says(Cue::Lost) && turn.left.count() > 8);
    if certain.is_empty() { said } else { certain }
}

/// A second game may have inherited a count, and another level has another limit.
fn is_on_usual_level(game: &Game) -> bool {
    !game.is_second && game.purpose().plan().is_some()
}

fn ids<'a>(sentences: &'a [&Sentence]) -> impl Iterator<Item = Id> + 'a {
    sentences.iter().map(|sentence| sentence.id)
}
