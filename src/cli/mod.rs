//! Turns the arguments into one command, and its outcome into an exit code.

mod args;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod checklist;
#[cfg(unix)]
mod class;
mod failure;
#[cfg(unix)]
mod formats;
mod json;
mod manual;
#[cfg(unix)]
mod marks;
mod scores;
mod serve;
mod signals;

use std::io;
use std::process::{self, ExitCode};
use std::sync::Arc;

use clap::Parser;
use parking_lot::{Mutex, MutexGuard};

use self::args::{Cli, Command, GameArgs, ScoreFile};
use self::failure::Failure;
use self::json::{OddsJson, print_json};
use crate::engine::Range;
use crate::engine::reverse::Reverse;
use crate::play::Dealer;
use crate::scores::Book;
use crate::terminal::look::Look;
use crate::terminal::{self, Console, Stop, warn};

/// Runs the `guess` command on this process's arguments.
#[must_use]
pub fn run() -> ExitCode {
    #[cfg(target_os = "linux")]
    if let Some(code) = crate::check::enter_if_asked() {
        return code;
    }
    let failure = match dispatch(Cli::parse()) {
        Ok(code) => return code,
        Err(failure) => failure,
    };
    let code = match &failure {
        Failure::Stopped(Stop::Interrupted) => return signals::exit_code().into(),
        Failure::Stopped(Stop::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Failure::Stopped(_) | Failure::Scores(_) => 1,
        Failure::Usage(_) => 2,
    };
    warn(failure);
    code.into()
}

fn dispatch(cli: Cli) -> Result<ExitCode, Failure> {
    let look = if cli.plain { Look::Plain } else { Look::detect() };
    let book = |own: &ScoreFile| scores::book(own.scores.clone().or(cli.file.scores.clone()));
    let Some(command) = cli.command else {
        return main_game(cli.game, book(&cli.file)?, look).map(|()| ExitCode::SUCCESS);
    };
    let has_scores =
        matches!(command, Command::Scores(_) | Command::Stats { .. } | Command::Serve(_));
    if cli.game != GameArgs::default() || cli.file.scores.is_some() && !has_scores {
        let advice = "flags before a command belong to the main game; put them after the command";
        return Err(Failure::Usage(advice.to_owned()));
    }
    match command {
        #[cfg(unix)]
        Command::Check(args) => return check::run(*args, look),
        #[cfg(unix)]
        Command::Mark { results, port, no_confine } => {
            marks::mark(&results, port, no_confine, look)?
        }
        #[cfg(unix)]
        Command::Export(args) => marks::export(&args, look)?,
        #[cfg(not(unix))]
        Command::Check(_) | Command::Mark { .. } | Command::Export(_) => {
            let why = "the checker needs a Unix pseudo-terminal; on Windows, run it under WSL";
            return Err(Failure::Usage(why.to_owned()));
        }
        Command::Serve(args) => serve::run(book(&args.file)?, args, look, cli.plain)?,
        Command::Scores(args) => scores::boards(book(&args.file)?, &args, look)?,
        Command::Stats { name, json, file } => scores::stats(book(&file)?, name, json, look)?,
        Command::Odds { rules, json: true } => print_json(OddsJson::from(rules.choice()?.rules))?,
        Command::Odds { rules, .. } => terminal::odds::show(&Console::new(look), rules.choice()?)?,
        Command::Classic(args) => {
            signals::exit_on_ctrl_c();
            terminal::classic::run(Dealer::new(args.seed.as_ref()))?;
        }
        Command::Lab => {
            signals::exit_on_ctrl_c();
            terminal::lab::run()?;
        }
        Command::Reverse { range, attempts } => {
            let game = Reverse::new(range.within(Range::USUAL)?, attempts);
            converse(look, || {}, |console| terminal::reverse::games(console, &game))?;
        }
        Command::Liar { max, attempts, seed } => {
            let game = terminal::liar::deal(max, attempts, seed.as_ref())?;
            converse(look, || {}, |console| terminal::liar::games(console, game))?;
        }
        Command::Seed { seed, range } => {
            terminal::seed::show(look, &seed, range.within(Range::USUAL)?)?
        }
        Command::Completions { shell } => manual::completions(shell)?,
        Command::Man => manual::man_page()?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main_game(args: GameArgs, book: Book, look: Look) -> Result<(), Failure> {
    let options = terminal::game::Options {
        name: args.name,
        level: args.rules.level,
        save: !args.no_save,
        review: !args.no_review,
        choice: (!args.rules.changes().is_empty()).then_some(args.rules.choice()?),
        dealer: Dealer::new(args.seed.seed.as_ref()),
    };
    let book = Arc::new(Mutex::new(book));
    let shared = Arc::clone(&book);
    // Holding the book to the end lets a save finish, and no other begin.
    let last_words = move || scores::save_on_leaving(MutexGuard::leak(shared.lock()));
    let ending =
        converse(look, last_words, |console| terminal::game::games(console, options, &book));
    scores::save_on_leaving(&mut book.lock());
    Ok(ending?)
}

/// Holds a `dialogue` with line editing. A signal ends the program, after its `last_words`.
fn converse(
    look: Look,
    last_words: impl Fn() + Send + 'static,
    dialogue: impl FnOnce(&mut Console) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let restore = terminal::restorer();
    signals::on_stop(move || {
        last_words();
        restore();
        process::exit(signals::exit_code().into());
    });
    let mut console = Console::editing(look);
    let ending = dialogue(&mut console);
    console.farewell(ending)
}
