//! `guess`: the main game.

use std::convert::Infallible;
use std::io;

use super::console::{Console, Stop, at_end};
use super::look::{ACCENT, BAD, GOOD, Look, NOTICE, STRONG};
use super::number_line::number_line;
use super::{menu, review};
use crate::engine::review::Review;
use crate::engine::{Level, Rules, Status, Turn};
use crate::play::{Choice, Dealer, Reply, Run, odds, words};
use crate::scores::Name;
use crate::text::{capital, yes_or_no};

/// What the flags have settled; the player is asked for the rest.
pub struct Options {
    pub name: Option<Name>,
    pub level: Option<Level>,
    /// The rules, unless they are the level's own or still to be asked for.
    pub choice: Option<Choice>,
    pub dealer: Dealer,
    /// Whether each game is reviewed guess by guess.
    pub review: bool,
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
        conclude(console, &run, options.review)?;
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

/// A level's range, attempts and odds.
pub fn facts(look: Look, rules: Rules) -> [String; 3] {
    [
        look.range(rules.range()),
        words::attempts(rules.attempts()),
        odds::summary(rules),
    ]
}

/// "Medium · 1–100 · 7 attempts · best play always wins".
pub fn headline(look: Look, choice: Choice) -> String {
    let [range, attempts, odds] = facts(look, choice.rules);
    look.join(&[
        look.paint(STRONG, capital(choice.level)),
        range,
        attempts,
        odds,
    ])
}

fn play(console: &mut Console, run: &mut Run) -> Result<(), Stop> {
    let rules = run.game().rules();
    console.say(format_args!("\n{}", headline(console.look, run.choice())))?;
    for line in words::briefing(rules) {
        console.say(line)?;
    }
    let help = format!(
        "Type a whole number from {}; a slip costs nothing. \
         Type tip to see a good guess, which makes this game practice.",
        words::range(rules.range())
    );
    while run.game().status() == Status::Playing {
        console.say(format_args!("\n{}", number_line(console.look, run.game())))?;
        let turn = ask_guess(console, run, &help)?;
        console.say(words::answer(turn, run.game()))?;
        if let Some(hint) = turn.hint {
            console.tell(ACCENT, words::hint(hint))?;
        }
    }
    Ok(())
}

/// Asks until a guess takes an attempt.
fn ask_guess(console: &mut Console, run: &mut Run, help: &str) -> Result<Turn, Stop> {
    let prompt = format!("{}: ", words::next_guess(run.game()));
    loop {
        match console.ask_with_help(&prompt, help, |typed| Ok::<_, Infallible>(run.play(typed)))? {
            Reply::Answered(turn) => return Ok(turn),
            Reply::Refused(why) => console.tell(NOTICE, why)?,
            Reply::Tip(tip) => console.tell(ACCENT, tip)?,
        }
    }
}

fn conclude(console: &Console, run: &Run, with_details: bool) -> io::Result<()> {
    let game = run.game();
    if let Some(ending) = words::ending(game, &run.name) {
        console.tell(
            if game.status() == Status::Won {
                GOOD
            } else {
                BAD
            },
            ending,
        )?;
    }
    let verdict = Review::of(game);
    if with_details {
        review::details(console, &verdict, game)?;
    }
    review::totals(console, &verdict)?;
    console.say("")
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
