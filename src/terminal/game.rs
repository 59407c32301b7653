//! `guess`: the main game.

use std::convert::Infallible;

use super::console::{Console, Stop, at_end};
use super::menu;
use crate::engine::Level;
use crate::play::{Choice, Dealer, Reply, Run, words};
use crate::scores::Name;
use crate::text::{capital, yes_or_no};

/// What the flags have settled; the player is asked for the rest.
pub struct Options {
    pub name: Option<Name>,
    pub level: Option<Level>,
    /// The rules, unless they are the level's own or still to be asked for.
    pub choice: Option<Choice>,
    pub dealer: Dealer,
}

/// The answer to "Play again?".
enum Next {
    Again,
    OtherLevel,
    Leave,
}

pub fn run(console: &mut Console, options: Options) -> Result<(), Stop> {
    let dialogue = games(console, options);
    console.farewell(dialogue)
}

fn games(console: &mut Console, options: Options) -> Result<(), Stop> {
    console.say("Guess my secret number. Type help or quit at any time.")?;
    let name = options.name.map_or_else(|| menu::ask_name(console), Ok)?;
    let choice = options
        .choice
        .map_or_else(|| choose(console, options.level), Ok)?;
    let mut run = Run::start(name, choice, options.dealer)?;
    loop {
        play(console, &mut run)?;
        match ask_next(console)? {
            Next::Again => run.again(None)?,
            Next::OtherLevel => run.again(Some(choose(console, None)?))?,
            Next::Leave => return Ok(()),
        }
    }
}

fn choose(console: &mut Console, level: Option<Level>) -> Result<Choice, Stop> {
    let level = level.map_or_else(|| menu::ask_level(console), Ok)?;
    menu::ask_rules(console, level)
}

fn play(console: &mut Console, run: &mut Run) -> Result<(), Stop> {
    let rules = run.game().rules();
    let (range, attempts) = (
        words::range(rules.range()),
        words::attempts(rules.attempts()),
    );
    console.say(format_args!(
        "\n{}, {range}, {attempts}",
        capital(run.level())
    ))?;
    for line in words::help_given(rules) {
        console.say(line)?;
    }
    let help = format!(
        "Type a whole number from {range}. A slip or a number that is ruled out costs nothing."
    );
    loop {
        let prompt = format!("{}: ", words::next_guess(run.game()));
        match console.ask_with_help(&prompt, &help, |typed| Ok::<_, Infallible>(run.play(typed)))? {
            Reply::Refused(why) => console.say(why)?,
            Reply::Answered(turn) => {
                console.say(words::answer(turn, run.game()))?;
                if let Some(hint) = turn.hint {
                    console.say(words::hint(hint))?;
                }
            }
        }
        if let Some(ending) = words::ending(run.game(), &run.name) {
            return Ok(console.say(ending)?);
        }
    }
}

fn ask_next(console: &mut Console) -> Result<Next, Stop> {
    let help = "Yes plays this level again, level lets you choose another, and no leaves.";
    let read = |typed: &str| match (yes_or_no(typed), typed.to_ascii_lowercase().as_str()) {
        (Some(true), _) => Ok(Next::Again),
        (Some(false), _) => Ok(Next::Leave),
        (None, "level" | "l") => Ok(Next::OtherLevel),
        (None, _) => Err("please answer yes, no or level"),
    };
    let next = console.ask_with_help("Play again? (yes/no/level) ", help, read);
    next.or_else(at_end(Next::Leave))
}
