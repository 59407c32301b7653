//! The twelve checks. Each plays what it still needs, and weighs every game so far.

mod attempts;
mod feedback;
mod input;
mod random;
mod replay;
mod text;
mod win;

use super::report::{Check, Finding};
use super::tester::Tester;

/// A finding for each check, in the order of [`Check::ALL`].
pub fn all(tester: &mut Tester) -> [(Check, Finding); 12] {
    // Quick checks come first, in case a slow program uses up its time.
    win::find_a_win(tester);
    let not_a_number = input::not_a_number(tester);
    let end_of_input = input::end_of_input(tester);
    let score_file = text::score_file(tester);
    let attempts = attempts::attempts(tester);
    let out_of_range = input::out_of_range(tester);
    let second_games = replay::second_games(tester);
    let replay = replay::replay(tester, second_games.as_ref());
    let random = random::random(tester, second_games.as_ref());
    let secret_hidden = random::secret_hidden(tester);
    win::find_a_last_win(tester);
    feedback::probe(tester);
    let feedback = feedback::feedback(tester);
    let win = win::win(tester, &feedback, second_games.as_ref());
    [
        (Check::Win, win),
        (Check::Feedback, feedback),
        (Check::Random, random),
        (Check::SecretHidden, secret_hidden),
        (Check::Attempts, attempts),
        (Check::OutOfRange, out_of_range),
        (Check::NotANumber, not_a_number),
        (Check::Replay, replay),
        (Check::Wording, text::wording(tester)),
        (Check::Seeded, random::seeded(tester)),
        (Check::ScoreFile, score_file),
        (Check::EndOfInput, end_of_input),
    ]
}

fn out_of_time() -> Finding {
    Finding::unknown(
        "The program was too slow, or did not start every time. A larger --timeout allows more time.",
    )
}
