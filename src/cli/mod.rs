//! Turns the arguments into one command, and its outcome into an exit code.

mod args;
mod manual;

use std::io::{self, Write};
use std::process::{self, ExitCode};

use clap::Parser;

use self::args::{Cli, Command, GameArgs};
use crate::engine::reverse::Reverse;
use crate::engine::{Attempts, RulesError};
use crate::play::{Dealer, reverse};
use crate::terminal::look::Look;
use crate::terminal::{self, Console, Stop};

/// The exit code after Ctrl-C, as shells report it.
const INTERRUPTED: u8 = 130;

/// Why a command did not run to its end.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The flags ask for something impossible.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stopped(error.into())
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Self {
        Self::Usage(format!("{error}; check --min and --max"))
    }
}

/// Runs the `guess` command on this process's arguments.
#[must_use]
pub fn run() -> ExitCode {
    let failure = match dispatch(Cli::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(failure) => failure,
    };
    let code = match &failure {
        Failure::Stopped(Stop::Interrupted) => return INTERRUPTED.into(),
        Failure::Stopped(Stop::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Failure::Stopped(_) => 1,
        Failure::Usage(_) => 2,
    };
    // With standard error closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "guess: {failure}");
    code.into()
}

fn dispatch(cli: Cli) -> Result<(), Failure> {
    let look = if cli.plain {
        Look::Plain
    } else {
        Look::detect()
    };
    let Some(command) = cli.command else {
        return main_game(cli.game, look);
    };
    if cli.game != GameArgs::default() {
        let advice = "flags before a command belong to the main game; put them after the command";
        return Err(Failure::Usage(advice.to_owned()));
    }
    match command {
        Command::Odds { rules, json: true } => {
            print_json(&terminal::odds::Json::from(rules.choice()?.rules))?
        }
        Command::Odds { rules, .. } => terminal::odds::show(&Console::new(look), rules.choice()?)?,
        Command::Classic(args) => {
            exit_on_ctrl_c();
            terminal::classic::run(Dealer::new(args.seed.as_ref()))?;
        }
        Command::Lab => {
            exit_on_ctrl_c();
            terminal::lab::run()?;
        }
        Command::Reverse { range, attempts } => {
            let attempts = attempts.unwrap_or(Attempts::nearest(reverse::CHANCES));
            let game = Reverse::new(range.range()?, attempts);
            exit_on_ctrl_c();
            terminal::reverse::run(&mut Console::editing(look), &game)?;
        }
        Command::Seed { seed, range } => terminal::seed::show(look, &seed, range.range()?)?,
        Command::Completions { shell } => manual::completions(shell)?,
        Command::Man => manual::man_page()?,
    }
    Ok(())
}

fn main_game(args: GameArgs, look: Look) -> Result<(), Failure> {
    let options = terminal::game::Options {
        name: args.name,
        level: args.rules.level,
        review: !args.no_review,
        choice: (!args.rules.changes().is_empty()).then_some(args.rules.choice()?),
        dealer: Dealer::new(args.seed.seed.as_ref()),
    };
    exit_on_ctrl_c();
    Ok(terminal::game::run(&mut Console::editing(look), options)?)
}

fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}

fn exit_on_ctrl_c() {
    // Without the handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| process::exit(INTERRUPTED.into()));
}
