//! Decides whether a reply ended the game, and how. Wins are announced in every
//! way, so what must be true counts for more than what is said.

use super::game::{End, Game, Turn};
use super::lexicon::Lexicon;
use super::questions::Question;
use super::session::{Reply, State};
use super::tester::Tester;
use super::words;

/// Whether `reply` leaves the program waiting for what may be a guess.
pub fn wants_a_guess(reply: &Reply) -> bool {
    use Question::{Level, Menu, Name, Pause, YesOrNo};
    // "Enter a lower number" is not the question about bounds that it looks like.
    let asked = Question::at_end_of(&reply.text);
    reply.state == State::Waiting && !matches!(asked, Some(YesOrNo | Menu | Pause | Level | Name))
}

/// Looks at the latest turn of `game`. If that ended it, records how, learns from
/// it and returns `true`.
pub fn conclude(game: &mut Game, last: &Reply, tester: &mut Tester) -> bool {
    let Some((turn, earlier)) = game.turns.split_last() else {
        return false;
    };
    let clues = Clues::new(turn, earlier, game, last, tester);
    let end = if clues.is_over() {
        clues.end()
    } else if game.candidates().is_none() {
        End::Conflict
    } else {
        return false;
    };
    let (revealed, has_attempts_left) = (clues.revealed, clues.has_attempts_left);
    match end {
        End::Won if has_attempts_left && !game.setup.is_second => {
            tester.lexicon.learn_win(&turn.reply)
        }
        End::Lost if !turn.was_possible || turn.reading.is_sure => {
            tester.lexicon.losses.get_or_insert_default().extend(turn.reading.news.clone());
        }
        _ => {}
    }
    // An ending shares words with feedback by chance, and a win has no direction.
    let has_no_way = end == End::Won || end != End::Conflict && !turn.reading.is_sure;
    if let Some(turn) = game.turns.last_mut().filter(|_| has_no_way) {
        turn.reading.way = None;
    }
    (game.end, game.revealed) = (end, revealed.filter(|_| end != End::Conflict));
    true
}

struct Clues<'a> {
    turn: &'a Turn,
    last: &'a Reply,
    lexicon: &'a Lexicon,
    revealed: Option<i64>,
    /// A wrong guess would not have ended the game.
    has_attempts_left: bool,
    /// No other number fits.
    is_forced: bool,
    /// The reply repeats something that only the opening said.
    starts_anew: bool,
    /// What was typed may have answered a question after a game, and not been a guess.
    may_be_no_game: bool,
}

impl<'a> Clues<'a> {
    fn new(
        turn: &'a Turn,
        earlier: &[Turn],
        game: &Game,
        last: &'a Reply,
        tester: &'a Tester,
    ) -> Self {
        let counted = earlier.iter().filter(|turn| turn.reading.way.is_some()).count();
        let opening = words::clauses(&game.setup.latest);
        // A guess that is known to be wrong is being repeated, not revealed.
        let is_echo =
            |&number: &i64| number == turn.guess && (turn.reading.is_sure || !turn.was_possible);
        Self {
            turn,
            last,
            lexicon: &tester.lexicon,
            revealed: words::revealed(&turn.reply).filter(|number| !is_echo(number)),
            has_attempts_left: counted
                < tester.limit.map_or(tester.most_survived(), |limit| limit - 1),
            is_forced: turn.was_forced && earlier.iter().all(|turn| turn.reading.is_sure),
            starts_anew: turn.reading.news.len() > 1
                && turn.reading.news.iter().any(|clause| opening.contains(clause)),
            may_be_no_game: earlier.last().map_or(game.setup.is_second, |last| {
                last.was_possible && last.reading.way.is_none()
            }),
        }
    }

    fn says(&self, test: impl Fn(&str) -> bool) -> bool {
        self.turn.reading.news.iter().any(|clause| test(clause))
    }

    fn is_like_a_loss(&self) -> bool {
        self.lexicon.losses.as_ref().is_some_and(|lost| self.turn.reading.news.is_subset(lost))
    }

    fn sounds_like_a_win(&self) -> bool {
        !self.is_like_a_loss()
            && self.says(|clause| words::says_won(clause) || self.lexicon.is_cheer(clause))
    }

    fn is_over(&self) -> bool {
        let reading = &self.turn.reading;
        if !wants_a_guess(self.last) || self.starts_anew {
            return true;
        }
        // The program still takes input: the game goes on, or a new one began unasked.
        let is_a_known_loss =
            !reading.news.is_empty() && self.lexicon.losses.as_ref() == Some(&reading.news);
        let looks_back = self.revealed.is_some() && self.says(|clause| words::has(clause, "was"));
        if is_a_known_loss && !self.has_attempts_left || looks_back {
            return true;
        }
        if reading.is_sure {
            // "Careful, or you lose" comes before the usual prompt; a real loss, before another.
            let prompt = words::clauses(&self.last.text).pop().unwrap_or_default();
            return self.says(words::says_lost)
                && (reading.news.contains(&prompt) || words::has(&prompt, "again"));
        }
        self.sounds_like_a_win()
            || self.says(words::says_lost)
            || self.is_forced && !reading.news.is_empty()
    }

    /// The first rule that applies decides.
    fn end(&self) -> End {
        let (turn, state) = (self.turn, self.last.state);
        let cheers = self.sounds_like_a_win();
        let names_another = self.revealed.is_some_and(|secret| secret != turn.guess);
        let is_wrong = names_another || turn.reading.is_sure || !turn.was_possible;
        let crashed = state == State::Crashed && turn.reading.news.is_empty();
        let rules = [
            (cheers && turn.was_possible && !names_another, End::Won),
            (matches!(state, State::Flooded | State::Hung), End::Unclear),
            (crashed && self.has_attempts_left, End::Crashed),
            (self.may_be_no_game && !turn.reading.is_sure && !names_another, End::Unclear),
            (cheers && self.has_attempts_left, End::Unclear),
            (is_wrong || self.says(words::says_lost), End::Lost),
            (crashed, End::Crashed),
            (self.is_like_a_loss() && self.lexicon.has_cheers(), End::Lost),
            (self.has_attempts_left, End::Won),
            (self.is_like_a_loss(), End::Lost),
            (self.is_forced || self.revealed.is_some(), End::Won),
        ];
        rules.into_iter().find(|&(applies, _)| applies).map_or(End::Unclear, |(_, end)| end)
    }
}
