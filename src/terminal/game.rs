//! `guess`: the main game.

use std::sync::Arc;
use std::{io, thread};

use parking_lot::Mutex;

use super::console::{Console, Stop, at_end, warn, yes_or_no};
use super::look::{ACCENT, BAD, GOOD, Look, STRONG};
use super::menu::{self, Pick};
use super::number_line::number_line;
use super::{liar, reverse, review};
use crate::engine::reverse::Reverse;
use crate::engine::review::Review;
use crate::engine::{Level, Range, Status, Turn};
use crate::play::{Choice, Dealer, Run, scores, words};
use crate::scores::{Board, Book, Name, Order, RANKED, Record, Saved};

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

/// The book is shared with the Ctrl-C handler, and with the thread that tries a save again.
pub type Shared = Arc<Mutex<Book>>;

/// The answer to "Play again?".
enum Next {
    Again,
    OtherLevel,
    Leave,
}

/// Plays until the player leaves.
pub fn games(console: &mut Console, options: Options, book: &Shared) -> Result<(), Stop> {
    console.say("Guess my secret number. Type help or quit at any time.")?;
    let last_name = book.lock().last_name().unwrap_or_else(|why| {
        // Better to hear of a wrong score file now than after a game.
        if options.save {
            warn(why);
        }
        None
    });
    let name = options.name.map_or_else(|| menu::ask_name(console, last_name), Ok)?;
    let ask = || choose(console, options.level, &name, book, options.save);
    let choice = options.choice.map_or_else(ask, Ok)?;
    let mut run = Run::start(name, choice, options.dealer)?;
    loop {
        let last_turn = play(console, &mut run);
        let is_given_up = matches!(last_turn, Err(Stop::Quit)) && run.is_at_stake();
        // Saving comes before any more output, which may fail.
        let is_saved = options.save && (last_turn.is_ok() || is_given_up);
        let saving = if is_saved { save(book, run.record()) } else { Ok(None) };
        match last_turn {
            Ok(turn) => conclude(console, &run, turn, options.review)?,
            Err(_) if is_saved => console.say(scores::GIVEN_UP)?,
            Err(_) => {}
        }
        if let Some((from, to)) = run.climb(saving.iter().flatten().next()) {
            console.say(scores::moved(from, to))?;
        }
        // The file cannot know where games that it does not rank have led.
        let passing_rung = run.climb(None).filter(|_| !options.save || run.is_seeded());
        if passing_rung.is_some() {
            console.say("That holds until you leave, since these games are not ranked.")?;
        }
        match saving {
            Ok(Some(saved)) => console.say(scores::saved(&saved))?,
            Ok(None) => {}
            Err(why) => warn(scores::not_saved(why)),
        }
        book.lock().take_warnings().iter().for_each(warn);
        last_turn?;
        console.say("")?;
        let is_adaptive = run.choice().rung().is_some();
        let choose = |console, level| choose(console, level, &run.name, book, options.save);
        let choice = match (ask_next(console, book, run.choice().level)?, passing_rung) {
            (Next::Again, Some((_, rung))) => rung.into(),
            (Next::Again, _) if is_adaptive => choose(console, Some(Level::Adaptive))?,
            (Next::Again, _) => run.choice(),
            (Next::OtherLevel, _) => choose(console, None)?,
            (Next::Leave, _) => return Ok(()),
        };
        run.again(choice)?;
    }
}

/// The rules of `level`, after asking for whatever is still open.
fn choose(
    console: &mut Console,
    mut level: Option<Level>,
    name: &Name,
    book: &Shared,
    will_save: bool,
) -> Result<Choice, Stop> {
    loop {
        let pick = level.take().map(Pick::Level).map_or_else(|| menu::ask_level(console), Ok)?;
        let rung = match pick {
            Pick::Level(Level::Adaptive) => book.lock().rung(name),
            Pick::Level(level) => return menu::ask_rules(console, level),
            Pick::Liar => break liar::games(console, liar::deal(Range::USUAL, None, None)?)?,
            Pick::Reverse => break reverse::games(console, &Reverse::new(Range::USUAL, None))?,
        };
        match rung {
            Ok(rung) => return Ok(rung.into()),
            // A game on the bottom rung, once saved, would take the player's place away.
            Err(why) if will_save => warn(scores::no_rung(why)),
            Err(why) => {
                warn(format_args!("{why}; you start on the bottom rung"));
                return Ok(Level::Adaptive.into());
            }
        }
    }
    // The other games have their own "Play again?", and a no to that is a no to all.
    Err(Stop::Quit)
}

/// A save that fails is tried again while the player goes on.
fn save(book: &Shared, record: Record) -> Result<Option<Saved>, crate::scores::Error> {
    let mut saved = book.lock().save(&[record]).inspect_err(|_| {
        let book = Arc::clone(book);
        thread::spawn(move || {
            thread::sleep(Book::RETRY_AFTER);
            while book.lock().retry().is_err() {
                thread::sleep(Book::RETRY_AFTER);
            }
        });
    })?;
    Ok(saved.pop())
}

/// "Medium · 1–100 · 7 attempts".
pub fn headline(look: Look, choice: Choice) -> String {
    let mut parts = choice.facts(|range| look.range(range));
    parts.insert(0, look.paint(STRONG, choice.title()));
    look.join(&parts)
}

/// Plays a game, and returns its last turn with the answer not yet shown.
fn play(console: &mut Console, run: &mut Run) -> Result<Turn, Stop> {
    let rules = run.game().rules();
    console.say(format_args!("\n{}", headline(console.look, run.choice())))?;
    for line in words::briefing(run.game()) {
        console.say(line)?;
    }
    let tip = "Type tip to see a good guess, which makes a win practice.";
    let help = format!("{} {tip} {}", words::how_to_guess(rules.range()), scores::AT_STAKE);
    loop {
        console.say(format_args!("\n{}", number_line(console.look, run.game())))?;
        let prompt = words::next_guess(run.game().attempts_used(), rules.attempts());
        let turn = console.ask_for_a_guess(&prompt, &help, |typed| run.play(typed))?;
        if run.game().status() != Status::Playing {
            return Ok(turn);
        }
        console.say(words::answer(turn.answer(), run.game().attempts_left()))?;
        words::closeness(turn, rules.range()).map_or(Ok(()), |why| console.say(why))?;
        if let Some(hint) = turn.hint {
            console.tell(ACCENT, words::hint(hint))?;
        }
    }
}

fn conclude(console: &Console, run: &Run, last: Turn, in_detail: bool) -> io::Result<()> {
    let (game, review) = (run.game(), &Review::of(run.game()));
    console.say(words::answer(last.answer(), game.attempts_left()))?;
    if let Some(ending) = words::ending(game, &run.name) {
        console.tell(if game.status() == Status::Won { GOOD } else { BAD }, ending)?;
    }
    if in_detail {
        review::details(console, review, game)?;
    }
    review::totals(console, review)
}

/// `scores` shows the board of `level`, or all of them if it has none, and asks again.
fn ask_next(console: &mut Console, book: &Shared, level: Level) -> Result<Next, Stop> {
    let help = "Yes plays this level again, level lets you choose another, scores shows the \
                leaderboard, and no leaves.";
    let read = |typed: &str| match (yes_or_no(typed).ok(), typed.to_ascii_lowercase().as_str()) {
        (Some(true), _) => Ok(Some(Next::Again)),
        (Some(false), _) => Ok(Some(Next::Leave)),
        (None, "level" | "l") => Ok(Some(Next::OtherLevel)),
        (None, "scores" | "score" | "s") => Ok(None),
        (None, _) => Err("please answer yes, no, level or scores"),
    };
    loop {
        let next = console.ask_with_help("Play again? (yes/no/level/scores) ", help, read);
        if let Some(next) = next.or_else(at_end(Some(Next::Leave)))? {
            return Ok(next);
        }
        let boards = book.lock().boards(Order::Best, Board::PLACES);
        match boards.map(Vec::from) {
            Ok(mut boards) => {
                boards.retain(|board| board.level == level.name() || !RANKED.contains(&level));
                super::scores::boards(console, &boards, Order::Best, "")?;
            }
            Err(why) => warn(why),
        }
    }
}
