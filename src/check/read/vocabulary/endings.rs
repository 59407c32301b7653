//! What a program says when a game ends.

use foldhash::HashSet;

use super::play::Play;
use crate::check::read::game::{End, Game, Next};
use crate::check::read::sentence::{Cue, Id, Sentence, ids};
use crate::check::read::turn::Turn;

#[derive(Clone, Debug, Default)]
pub struct Endings {
    /// All that was said on a certain win, and on a certain loss.
    in_wins: HashSet<Id>,
    in_losses: HashSet<Id>,
    /// The first words of wins that no loss has.
    for_wins: HashSet<Id>,
    /// What every loss says, and no win should.
    for_losses: HashSet<Id>,
    /// The questions that follow a win.
    after_wins: HashSet<Id>,
    /// What is said again of the opening, when a new game begins unasked.
    restart: HashSet<Id>,
    /// Whether a loss is followed by something other than a prompt for a guess.
    stops_after_a_loss: bool,
}

impl Endings {
    /// Losses come first, since a win is known by the words that they lack.
    pub fn learn(self, games: &[&Game], play: &Play) -> Self {
        let losses = losses(games, &self.in_wins);
        let mut endings = Self {
            in_losses: losses.iter().flat_map(|turn| ids(&turn.news)).collect(),
            restart: games.iter().find_map(|game| restart(game)).unwrap_or_default(),
            stops_after_a_loss: games.iter().any(|game| stops_after_a_loss(game)),
            ..Self::default()
        };
        games.iter().for_each(|game| endings.learn_win(game, play.survived));
        if play.gives_directions {
            let hidden = Vec::from_iter(games.iter().filter_map(|game| endings.hidden_win(game)));
            endings.for_wins.extend(hidden);
        }
        let own = in_every(&losses).filter(|it| it.has(Cue::Lost) || endings.is_in_no_win(it));
        endings.for_losses = own.map(|said| said.id).collect();
        endings
    }

    fn learn_win(&mut self, game: &Game, survived: usize) {
        // A win on the last attempt teaches nothing, since it may wrongly sound like a loss too.
        let is_early = game.is_first() && game.turns.len() <= survived;
        let teaches = match game.end {
            End::Won => is_early || survived == 0,
            End::Unclear => is_early,
            _ => false,
        };
        let last = game.turns.last().filter(|turn| teaches && turn.is_possible());
        let Some(turn) = last else { return };
        self.in_wins.extend(ids(&turn.news));
        if matches!(game.next, Next::AsksToPlay | Next::Reopens | Next::Waits) {
            self.after_wins.extend(game.last_prompt().sentence().map(|said| said.id));
        }
        let own = turn.news.iter().filter(|said| !self.is_in_a_loss(said));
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
        if game.is_won() || may_be_a_loss {
            return None;
        }
        let left = game.left()?;
        let loss = game.turns.last()?.news.iter().filter(|said| self.is_in_a_loss(said));
        let revealed = Vec::from_iter(loss.flat_map(|said| &said.numbers));
        let is_the_secret = |guess| left.count() == 1 || revealed.contains(&&guess);
        let right = (game.turns.iter().filter(|turn| turn.way().is_none()))
            .filter(|turn| left.contains(turn.guess) && game.opening.is_well_inside(turn.guess))
            .find(|turn| is_the_secret(turn.guess))?;
        let words = right.news.first().filter(|said| !said.has(Cue::Lost))?;
        (!self.is_in_a_loss(words)).then_some(words.id)
    }

    fn is_in_a_loss(&self, said: &Sentence) -> bool {
        self.in_losses.contains(&said.id)
    }

    /// `false` until a win has been heard.
    fn is_in_no_win(&self, said: &Sentence) -> bool {
        !self.in_wins.is_empty() && !self.in_wins.contains(&said.id)
    }

    /// Whether wins are followed by this prompt, which is not one for a guess.
    pub fn follows_a_win(&self, prompt: &Sentence) -> bool {
        self.after_wins.contains(&prompt.id)
    }

    /// Whether `turn` has the words with which games begin anew.
    pub fn may_restart(&self, turn: &Turn) -> bool {
        !self.stops_after_a_loss && has_all(&turn.said, &self.restart)
    }

    /// Whether it is known praise, which this program does not give to its losses.
    pub fn is_praise(&self, said: &Sentence) -> bool {
        said.has(Cue::Won) && !self.is_in_a_loss(said)
    }

    pub fn knows_a_win(&self) -> bool {
        !self.for_wins.is_empty()
    }

    pub fn is_for_wins(&self, sentence: &Sentence) -> bool {
        self.for_wins.contains(&sentence.id)
    }

    pub fn is_for_losses(&self, sentence: &Sentence) -> bool {
        self.for_losses.contains(&sentence.id)
    }

    /// Whether no new game can have begun with `turn`, unnoticed.
    pub fn hides_no_end(&self, turn: &Turn) -> bool {
        let sounds_lost = turn.news.iter().any(|said| self.is_for_losses(said));
        turn.is_routine() || self.stops_after_a_loss && !sounds_lost
    }

    /// Whether `said` has all that this program's losses say.
    pub fn is_a_loss(&self, said: &[&Sentence]) -> bool {
        has_all(said, &self.for_losses)
    }

    pub fn knows_a_loss(&self) -> bool {
        !self.for_losses.is_empty()
    }

    /// Whether it is a goodbye or a question that follows any game.
    fn is_parting(&self, said: &Sentence) -> bool {
        let is_in_both = self.is_in_a_loss(said) && self.in_wins.contains(&said.id);
        (is_in_both || said.has(Cue::Again)) && !said.names_an_end()
    }

    /// Whether an ending has no words of its own: at most a goodbye that all endings have, and
    /// a menu that offers to play and then to quit.
    pub fn is_wordless(&self, turn: &Turn) -> bool {
        let is_a_menu = |pair: &[&Sentence]| pair[0].has(Cue::Play) && pair[1].has(Cue::Quit);
        let is_an_item_number = |said: &Sentence| {
            let is_its_text = |other: &&Sentence| other.line == said.line && other.has_letters();
            !said.has_letters() && !said.numbers.is_empty() && turn.news.iter().any(is_its_text)
        };
        let news = Vec::from_iter(turn.news.iter().copied().filter(|it| !is_an_item_number(it)));
        let start = news.windows(2).position(is_a_menu).unwrap_or(news.len());
        let (words, menu) = news.split_at(start);
        words.iter().all(|it| self.is_parting(it)) && !menu.iter().any(|it| it.names_an_end())
    }
}

fn stops_after_a_loss(game: &Game) -> bool {
    matches!((game.end, game.next), (End::Lost, Next::Exits | Next::AsksToPlay))
}

/// What `game` says again of its opening, if another begins unasked.
fn restart(game: &Game) -> Option<HashSet<Id>> {
    let goes_on_unasked = game.is_over() && game.next.may_take_a_guess();
    let ending = game.turns.last().filter(|turn| goes_on_unasked && !turn.is_sure())?;
    let repeated = game.opening.banner().filter(|said| said.is_among(&ending.news));
    Some(HashSet::from_iter(repeated.map(|said| said.id))).filter(|ids| !ids.is_empty())
}

/// The news that all the `turns` have.
fn in_every<'a>(turns: &[&'a Turn<'a>]) -> impl Iterator<Item = &'a Sentence> {
    let first = turns.iter().take(1).flat_map(|turn| turn.news.iter().copied());
    first.filter(|said| turns.iter().all(|turn| said.is_among(&turn.news)))
}

/// The endings that must have been losses. If a program never lets that be seen, those
/// that say so after a guess that was unlikely to be right.
fn losses<'a>(games: &[&'a Game], in_wins: &HashSet<Id>) -> Vec<&'a Turn<'a>> {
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
fn has_all(said: &[&Sentence], wanted: &HashSet<Id>) -> bool {
    !wanted.is_empty() && wanted.iter().all(|&id| ids(said).any(|said| said == id))
}
