//! Decides whether a reply ended the game, and how. Wins are announced in every
//! way, so what must be true counts for more than what is said.

use super::game::{End, Game, Turn};
use super::lexicon::Lexicon;
use super::questions::Question;
use super::session::{Reply, State};
use super::tester::Tester;
use super::words;

/// Whether `reply` leaves the program waiting for a guess.
pub fn wants_a_guess(reply: &Reply) -> bool {
    // "Too low, enter a higher number" is not a question about bounds.
    let other = [
        Question::YesOrNo,
        Question::Menu,
        Question::Pause,
        Question::Level,
        Question::Name,
    ];
    reply.state == State::Waiting
        && Question::at_end_of(&reply.text).is_none_or(|asked| !other.contains(&asked))
}

/// Looks at the latest turn of `game`. If that ended it, records how, learns from
/// it and returns `true`.
pub fn conclude(game: &mut Game, last: &Reply, tester: &mut Tester) -> bool {
    let Some((turn, earlier)) = game.turns.split_last() else {
        return false;
    };
    let attempt = 1 + earlier
        .iter()
        .filter(|turn| turn.reading.way.is_some())
        .count();
    let has_attempts_left = attempt
        <= tester
            .limit
            .map_or(tester.most_survived(), |limit| limit - 1);
    let is_forced = turn.was_forced && earlier.iter().all(|turn| turn.reading.is_sure);
    let revealed = words::revealed(&turn.reply);
    let opening = words::clauses(&game.setup.latest);
    let starts_anew = turn
        .reading
        .news
        .iter()
        .any(|clause| opening.contains(clause));
    let end = judge(
        turn,
        last,
        &tester.lexicon,
        Clues {
            revealed,
            has_attempts_left,
            is_forced,
            starts_anew,
        },
    );

    let news = turn.reading.news.clone();
    match end {
        Some(End::Won) if has_attempts_left => tester.lexicon.wins.extend(news),
        Some(End::Lost) if !turn.was_possible || turn.reading.is_sure => {
            tester.lexicon.losses.get_or_insert_default().extend(news);
        }
        _ => {}
    }
    let Some(end) = end.or(game.candidates().is_none().then_some(End::Conflict)) else {
        return false;
    };
    // An ending shares words with feedback by chance, and a win has no direction.
    if let Some(turn) = game
        .turns
        .last_mut()
        .filter(|turn| end == End::Won || end != End::Conflict && !turn.reading.is_sure)
    {
        turn.reading.way = None;
    }
    (game.end, game.revealed) = (end, revealed);
    true
}

struct Clues {
    revealed: Option<i64>,
    /// A wrong guess would not have ended the game.
    has_attempts_left: bool,
    /// No other number fits.
    is_forced: bool,
    /// It repeats something that only the opening said.
    starts_anew: bool,
}

fn judge(turn: &Turn, last: &Reply, lexicon: &Lexicon, clues: Clues) -> Option<End> {
    let news = &turn.reading.news;
    let is_like_a_loss = lexicon
        .losses
        .as_ref()
        .is_some_and(|lost| news.is_subset(lost));
    let is_like_a_win =
        !turn.reading.is_sure && lexicon.signs_of_a_win().any(|sign| news.contains(sign));
    let says_won = news.iter().any(|clause| words::says_won(clause)) && !is_like_a_loss;
    let says_lost = news.iter().any(|clause| words::says_lost(clause));
    let has_news = !turn.reading.is_sure && !news.is_empty();

    // Some programs start a new round without asking.
    let is_over = !wants_a_guess(last)
        || says_won && (turn.was_possible || !turn.reading.is_sure)
        || says_lost
        || clues.starts_anew && news.len() > 1
        || clues.revealed.is_some()
        || has_news && (clues.is_forced || is_like_a_win && lexicon.wins.is_superset(news))
        || !clues.has_attempts_left && !news.is_empty() && lexicon.losses.as_ref() == Some(news);
    let names_another = clues.revealed.is_some_and(|secret| secret != turn.guess);

    is_over.then_some(match () {
        () if matches!(last.state, State::Flooded | State::Hung) && !says_won => End::Unclear,
        () if says_won && turn.was_possible && !names_another => End::Won,
        () if last.state == State::Crashed && news.is_empty() && clues.has_attempts_left => {
            End::Crashed
        }
        () if says_won && clues.has_attempts_left => End::Unclear,
        () if says_lost || names_another || turn.reading.is_sure || !turn.was_possible => End::Lost,
        () if last.state == State::Crashed && news.is_empty() => End::Crashed,
        () if clues.has_attempts_left || is_like_a_win => End::Won,
        () if is_like_a_loss => End::Lost,
        () if clues.is_forced || clues.revealed.is_some() => End::Won,
        () => End::Unclear,
    })
}
