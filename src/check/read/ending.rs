//! Did the game end, and how? This is the one place that decides. Wins are announced
//! in every way, so what must be true counts for more than what is said.

use super::game::{End, Game, Next, Turn};
use super::vocabulary::Vocabulary;
use super::words::Cue;

/// How `turn` ended `game`, which holds the turns before it and what came next.
/// `None` if the game goes on.
pub fn ending(game: &Game, turn: &Turn, vocabulary: &Vocabulary) -> Option<End> {
    let clues = Clues { game, turn, vocabulary };
    match game.next {
        Next::AsksForAGuess | Next::Waits if !clues.is_over_unasked() => {
            turn.narrow(turn.left).is_none().then_some(End::Conflict)
        }
        _ => Some(clues.end()),
    }
}

struct Clues<'a> {
    game: &'a Game<'a>,
    turn: &'a Turn<'a>,
    vocabulary: &'a Vocabulary,
}

impl Clues<'_> {
    /// Whether a game is over although the program may be taking guesses: a new one
    /// began unasked, or the prompt is an offer of one in unknown words.
    fn is_over_unasked(&self) -> bool {
        let has_news = !self.turn.news.is_empty();
        let prompt = self.game.heard.prompt(self.turn.last_step).sentence();
        let waits = self.game.next == Next::Waits;
        let closes = waits && prompt.is_some_and(|prompt| self.vocabulary.is_closing(prompt));
        if closes || self.starts_anew() || self.laments() {
            return true;
        }
        let is_new_prompt = waits && self.vocabulary.gives_directions && self.is_bracketed();
        let must_be_right = has_news && (self.turn.is_forced() || is_new_prompt);
        !self.turn.is_sure() && (self.cheers() || self.turn.way().is_none() && must_be_right)
    }

    /// The first rule that applies decides.
    fn end(&self) -> End {
        let turn = self.turn;
        let is_wrong = turn.is_sure() || !turn.is_possible();
        match () {
            () if self.cheers() => End::Won,
            () if self.game.next == Next::Dies && !self.laments() => End::Unfinished,
            () if self.may_be_in_passing() => End::Unfinished,
            // An earlier reply may have been the real end, and this line no guess at all.
            () if self.follows_a_riddle() && !turn.is_sure() => End::Unclear,
            () if is_wrong || self.laments() => End::Lost,
            () if self.vocabulary.is_wordless(turn) => End::Unclear,
            () if self.has_attempts_left()
                || turn.is_forced() && self.vocabulary.knows_a_loss() =>
            {
                End::Won
            }
            () => End::Unclear,
        }
    }

    fn cheers(&self) -> bool {
        let may_be_right = self.turn.is_possible() && !self.turn.is_sure();
        self.turn.news.iter().any(|sentence| self.vocabulary.is_praise(sentence))
            || may_be_right && self.vocabulary.has_cheer(self.turn)
    }

    fn laments(&self) -> bool {
        self.turn.says(Cue::Lost) || self.vocabulary.has_all_laments(&self.turn.news)
    }

    /// Whether the reply repeats something that only the start of a game says.
    fn starts_anew(&self) -> bool {
        let prompt = self.game.opening.prompt().map(|prompt| prompt.id);
        let banner = self.game.opening.latest().iter().filter(|said| Some(said.id) != prompt);
        let mut banner = banner.filter(|said| self.vocabulary.is_banner(said));
        // A refusal may repeat the rules too.
        let is_ordinary_guess = self.turn.is_sure() || self.is_in_range();
        is_ordinary_guess && banner.any(|said| self.turn.news.iter().any(|news| news.id == said.id))
    }

    /// Whether the guess is possible, and so surely in the range that no program refuses it.
    fn is_bracketed(&self) -> bool {
        let (guess, left) = (self.turn.guess, self.turn.left);
        let range = self.game.opening.stated;
        let above_min = left.lowest() > i64::MIN || range.is_some_and(|range| guess > range.min());
        let below_max = left.highest() < i64::MAX || range.is_some_and(|range| guess < range.max());
        self.turn.is_possible() && above_min && below_max
    }

    fn is_in_range(&self) -> bool {
        self.is_bracketed() || self.game.opening.range.contains(self.turn.guess)
    }

    /// An unknown question after the first guess may come after every guess.
    fn may_be_in_passing(&self) -> bool {
        let prompt = self.game.heard.prompt(self.turn.last_step);
        let is_known = prompt.is_about(Cue::Again)
            || prompt.sentence().is_some_and(|said| self.vocabulary.is_closing(said));
        self.game.next == Next::AsksToPlay
            && self.game.turns.is_empty()
            && !is_known
            && !self.laments()
    }

    fn follows_a_riddle(&self) -> bool {
        self.game.turns.last().is_some_and(|last| !last.is_miss && last.is_possible())
    }

    /// Whether a wrong guess would not have ended the game.
    fn has_attempts_left(&self) -> bool {
        self.vocabulary.has_attempts_after(self.game, self.game.turns.len() + 1)
            && self.is_in_range()
    }
}
