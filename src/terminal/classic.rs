//! `guess classic`: the six-chance course exercise. Its sentences are the
//! exercise's own, double spaces and "1 chances" included.

use super::console::{Console, Stop, at_end, yes_or_no};
use super::look::Look;
use crate::engine::{Feedback, Game, Rules, Status};
use crate::play::Dealer;
use crate::text::number::Number;

pub fn run(mut dealer: Dealer) -> Result<(), Stop> {
    let mut console = Console::new(Look::Plain);
    let mut question = "Greetings.  Would you like to play an awesome game? (yes/no) ";
    while console.ask(question, yes_or_no).or_else(at_end(false))? {
        play(&mut console, dealer.deal(Rules::classic())?)?;
        question = "Would you like to play again? (yes/no) ";
    }
    Ok(console.say("Farewell.")?)
}

fn play(console: &mut Console, mut game: Game) -> Result<(), Stop> {
    console.say("You have 6 chances to guess my secret number.")?;
    loop {
        let guess = console.ask("Guess a number between 1 and 100: ", Number::read)?;
        match game.guess(guess.saturated()).map(|turn| turn.feedback) {
            Ok(Feedback::Right) => {}
            Ok(Feedback::TooLow(_)) => console.say(format_args!("Sorry, {guess} is too low."))?,
            Ok(Feedback::TooHigh(_)) => console.say(format_args!("Sorry, {guess} is too high."))?,
            Err(_) => console.say("You were supposed to enter a number between 1 and 100.")?,
        }
        if let Some(secret) = game.secret() {
            let ending = match game.status() {
                Status::Won => format!("Congratulations!  The secret number was {secret}"),
                _ => format!("Oy vey, out of chances.  The secret number was {secret}.  You lose!"),
            };
            return Ok(console.say(ending)?);
        }
        if let Some(left) = game.attempts_left() {
            console.say(format_args!("You have {left} chances left."))?;
        }
    }
}
