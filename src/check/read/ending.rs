//! Did the game end, and how? This is the one place that decides. Wins are announced
//! in every way, so what must be true counts for more than what is said.

use super::game::{End, Game, Mishap, Next};
use super::sentence::Sentence;
use super::turn::Turn;
use super::vocabulary::{Endings, Play};
use super::words::Cue;

/// A `turn`, and its `game`, which holds the turns before it and what came next.
pub struct Clues<'a, 'b> {
    pub game: &'b Game<'a>,
    pub turn: &'b Turn<'a>,
    pub play: &'b Play,
    pub endings: &'b Endings,
}

impl<'a> Clues<'a, '_> {
    /// `None` if the game goes on.
    pub fn end(&self) -> Option<End> {
        let turn = self.turn;
        if self.game.next.may_take_a_guess() && !self.is_over_unasked() {
            return turn.narrow(turn.left).is_none().then_some(End::Conflict);
        }
        Some(if self.says_won() {
            End::Won
        } else if self.may_not_be_over() || self.starts_over() {
            End::Unfinished
        } else if self.may_have_been_over() {
            End::Unclear
        } else if turn.is_wrong() || self.says_lost() {
            End::Lost
        } else if self.must_be_won() && !self.endings.is_wordless(turn) {
            End::Won
        } else {
            End::Unclear
        })
    }

    pub fn mishap(&self, end: End) -> Option<Mishap<'a>> {
        match end {
            End::Unfinished if self.starts_over() => Some(Mishap::StartsOver),
            End::Won if self.begins_like_a_miss() => self.turn.gist().map(Mishap::AlsoMissed),
            // "That was your last try" can be true of a win, if a loss has more to say.
            End::Won if self.has_attempts_left() || self.endings.is_a_loss(&self.turn.news) => {
                self.words_of_a_loss().map(Mishap::AlsoLost)
            }
            End::Lost | End::Unclear if self.endings.is_wordless(self.turn) => {
                let has_stopped = self.game.next == Next::Exits || self.asks_as_after_a_win();
                has_stopped.then_some(Mishap::Wordless)
            }
            _ => None,
        }
    }

    /// Whether a wrong guess would not have ended the game.
    pub fn has_attempts_left(&self) -> bool {
        let has_the_usual_limit = self.game.is_first() || self.game.is_forced();
        has_the_usual_limit && self.game.turns.len() < self.play.survived && !self.counts_to_zero()
    }

    /// A limit may differ from game to game, and then only the program's own count tells it.
    fn counts_to_zero(&self) -> bool {
        let before = self.game.turns.last().into_iter().flat_map(|turn| &turn.said);
        let mut ones = before.flat_map(|said| said.slots()).filter(|&(_, number)| number == 1);
        let is_zero =
            |slot| self.turn.said.iter().flat_map(|it| it.slots()).any(|it| it == (slot, 0));
        ones.any(|(slot, _)| is_zero(slot))
    }

    /// Whether a game is over although the program may be taking guesses: a new one
    /// began unasked, or the prompt is an offer of one in unknown words.
    fn is_over_unasked(&self) -> bool {
        let offers_a_game = self.game.next == Next::Waits && self.asks_as_after_a_win();
        let is_won = || !self.turn.is_sure() && (self.says_won() || self.must_be_right());
        offers_a_game || self.starts_anew() || self.says_lost() || is_won()
    }

    /// Whether a guess drew news and no feedback, which can only be because it was right.
    fn must_be_right(&self) -> bool {
        if self.turn.way().is_some() || self.turn.news.is_empty() {
            return false;
        }
        let is_a_new_prompt = self.game.next == Next::Waits && self.play.gives_directions;
        self.turn.is_forced() || is_a_new_prompt && self.is_surely_in_range()
    }

    /// Whether a game that ended on a possible guess cannot have been lost.
    fn must_be_won(&self) -> bool {
        let ended_early = self.has_attempts_left() && self.is_in_range();
        ended_early || self.turn.is_forced() && self.endings.knows_a_loss()
    }

    fn says_won(&self) -> bool {
        let is_enough = |said| {
            let (is_praise, is_own) =
                (self.endings.is_praise(said), self.endings.is_for_wins(said));
            if self.turn.is_wrong() {
                // "You have won 0 rounds" may follow a loss, so this must be a win's own praise.
                is_praise && (is_own || !self.endings.knows_a_win())
            } else {
                is_praise || is_own
            }
        };
        self.turn.news.iter().copied().any(is_enough)
    }

    fn says_lost(&self) -> bool {
        self.words_of_a_loss().is_some() || self.endings.is_a_loss(&self.turn.news)
    }

    fn words_of_a_loss(&self) -> Option<&'a Sentence> {
        // The last of several rounds has more to say than the others, but each tells its secret.
        let reveal = self.turn.news_of(Cue::Reveal).filter(|it| self.endings.is_for_losses(it));
        self.turn.news_of(Cue::Lost).or(reveal)
    }

    fn asks_as_after_a_win(&self) -> bool {
        let prompt = self.game.heard.prompt(self.turn.last_step).sentence();
        prompt.is_some_and(|prompt| self.endings.follows_a_win(prompt))
    }

    /// Whether the reply repeats something that only the start of a game says. Beside a
    /// miss, such a line is only a reminder.
    fn starts_anew(&self) -> bool {
        let is_a_miss = self.turn.is_sure() || self.play.sounds_like_a_miss(self.turn);
        if is_a_miss && !self.endings.may_restart(self.turn) {
            return false;
        }
        let mut banner = self.game.opening.banner().filter(|said| self.play.is_banner(said));
        // A refusal may repeat the rules too.
        let is_ordinary_guess = self.turn.is_sure() || self.is_in_range();
        is_ordinary_guess && banner.any(|said| said.is_among(&self.turn.news))
    }

    /// Whether the feedback to a first guess is followed by nothing but the opening again.
    fn starts_over(&self) -> bool {
        let is_first_miss = self.game.turns.is_empty() && self.turn.is_sure();
        let has_no_news = self.turn.news.iter().all(|said| self.game.opening.has_said(said));
        is_first_miss && has_no_news && self.game.next == Next::Reopens
    }

    /// Whether the very words of a miss come before any news. Later on, they may be a summary.
    fn begins_like_a_miss(&self) -> bool {
        let mut usual = self.turn.said.iter().take_while(|said| self.play.is_for_misses(said));
        self.turn.feedback.is_some_and(|(_, feedback)| usual.any(|said| said.id == feedback.id))
    }

    /// Whether the program died, or asks an unknown question that may follow every guess.
    fn may_not_be_over(&self) -> bool {
        let prompt = self.game.heard.prompt(self.turn.last_step);
        let is_known = prompt.asks_to_replay() || self.asks_as_after_a_win();
        match self.game.next {
            _ if self.says_lost() => false,
            Next::Dies => true,
            Next::AsksToPlay => self.game.turns.is_empty() && !is_known,
            _ => false,
        }
    }

    /// Whether the reply before was not understood. If that was the real end, this was no guess.
    fn may_have_been_over(&self) -> bool {
        let is_unread = |turn: &Turn| !turn.is_miss() && turn.is_possible();
        !self.turn.is_sure() && self.game.turns.last().is_some_and(is_unread)
    }

    /// Whether the guess is possible, and so far inside the range that no program refuses it.
    fn is_surely_in_range(&self) -> bool {
        let (guess, left, range) = (self.turn.guess, self.turn.left, self.game.opening.stated);
        let above_min = left.lowest() > i64::MIN || range.is_some_and(|range| guess > range.min());
        let below_max = left.highest() < i64::MAX || range.is_some_and(|range| guess < range.max());
        self.turn.is_possible() && above_min && below_max
    }

    fn is_in_range(&self) -> bool {
        self.is_surely_in_range() || self.game.opening.range.contains(self.turn.guess)
    }
}
