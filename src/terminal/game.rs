//! `guess`: the main game.

use std::convert::Infallible;
use std::io;

use parking_lot::Mutex;

use super::console::{Console, Stop, at_end, warn};
use super::look::{ACCENT, BAD, GOOD, Look, NOTICE, STRONG};
use super::number_line::number_line;
use super::{menu, review};
use crate::engine::review::Review;
use crate::engine::{Level, Status, Turn};
use crate::play::{Choice, Dealer, Reply, Run, scores, words};
use crate::scores::{Book, Name, Record};
use crate::text::yes_or_no;

/// What the flags have settled; the player is asked for the rest.
pub struct Options {
    pub name: Option<Name>,
    pub level: Option<Level>,
    /// The rules, unless they are the level's own or still to be asked for.
    pub choice: Option<Choice>,
    pub dealer: Dealer,
    /// Whether each game is reviewed guess by guess.
    pub review: bool,
    /// Whether finished games go into the score file.
    pub save: bool,
}

/// The answer to "Play again?".
enum Next {
    Again,
    OtherLevel,
    Leave,
}

/// Plays until the player leaves. The book is shared with the Ctrl-C handler.
pub fn run(console: &mut Console, options: Options, book: &Mutex<Book>) -> Result<(), Stop> {
    let dialogue = games(console, options, book);
    console.farewell(dialogue)
}

fn games(console: &mut Console, options: Options, book: &Mutex<Book>) -> Result<(), Stop> {
    console.say("Guess my secret number. Type help or quit at any time.")?;
    let last_name = book.lock().last_name().unwrap_or_else(|why| {
        // Better to hear of a wrong score file now than after a game.
        if options.save {
            warn(why);
        }
        None
    });
    let name = match options.name {
        Some(name) => name,
        None => menu::ask_name(console, last_name)?,
    };
    let choice = match options.choice {
        Some(choice) => choice,
        None => choose(console, options.level, &name, book)?,
    };
    let mut run = Run::start(name, choice, options.dealer)?;
    loop {
        let last_turn = play(console, &mut run)?;
        let review = Review::of(run.game());
        // Saving comes before any more output, which may fail.
        let saved = options.save.then(|| save(&mut book.lock(), run.record(&review)));
        console.say(words::answer(last_turn, run.game()))?;
        conclude(console, &run, &review, options.review)?;
        match saved {
            Some(Ok(standing)) => console.say(standing)?,
            Some(Err(why)) => warn(scores::not_saved(why)),
            None => {}
        }
        book.lock().take_warnings().iter().for_each(warn);
        console.say("")?;
        match ask_next(console)? {
            Next::Again => run.again(run.choice())?,
            Next::OtherLevel => run.again(choose(console, None, run.name(), book)?)?,
            Next::Leave => return Ok(()),
        }
    }
}

/// The rules of `level`, after asking for whatever is still open.
fn choose(
    console: &mut Console,
    level: Option<Level>,
    name: &Name,
    book: &Mutex<Book>,
) -> Result<Choice, Stop> {
    match level.map_or_else(|| menu::ask_level(console), Ok)? {
        Level::Adaptive => Ok(book.lock().rung(name).into()),
        level => menu::ask_rules(console, level),
    }
}

fn save(book: &mut Book, record: Record) -> Result<String, crate::scores::Error> {
    let saved = book.save(std::slice::from_ref(&record))?;
    Ok(saved.into_iter().map(|saved| scores::saved(&record, saved)).collect())
}

/// "Medium · 1–100 · 7 attempts · best play always wins".
pub fn headline(look: Look, choice: Choice) -> String {
    let mut parts = choice.facts(|range| look.range(range));
    parts.insert(0, look.paint(STRONG, choice.title()));
    look.join(&parts)
}

/// Plays a game, and returns its last turn with the answer not yet shown.
fn play(console: &mut Console, run: &mut Run) -> Result<Turn, Stop> {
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
    loop {
        console.say(format_args!("\n{}", number_line(console.look, run.game())))?;
        let turn = ask_guess(console, run, &help)?;
        if run.game().status() != Status::Playing {
            return Ok(turn);
        }
        console.say(words::answer(turn, run.game()))?;
        if let Some(hint) = turn.hint {
            console.tell(ACCENT, words::hint(hint))?;
        }
    }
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

fn conclude(console: &Console, run: &Run, review: &Review, in_detail: bool) -> io::Result<()> {
    let game = run.game();
    if let Some(ending) = words::ending(game, run.name()) {
        console.tell(if game.status() == Status::Won { GOOD } else { BAD }, ending)?;
    }
    if in_detail {
        review::details(console, review, game)?;
    }
    review::totals(console, review)?;
    run.climb().map_or(Ok(()), |(from, to)| console.say(scores::moved(from, to)))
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
