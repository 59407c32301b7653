//! The command line, as `--help` and the man page describe it.

use std::ffi::{OsStr, OsString};
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::engine::{Attempts, Level, Range, RulesError, Seed};
use crate::play::{Changes, Choice, ChoiceError, liar};
use crate::scores::{Name, Order};
use crate::text::typed;
use crate::web::PublicUrl;

const EXAMPLES: &str = "\
Examples:
  guess                          play, after two questions
  guess --name Ada --level hard  play at once
  guess --max 1000 --closeness   play by rules of your own
  guess odds --level hard        see why hard cannot always be won
  guess scores --by mean         see who plays best
  guess serve --host 0.0.0.0     let a class play in their browsers
  guess check game.py            check a student's own version
  guess mark results             decide a checked class's marks in a browser
  guess liar                     play a game that halving cannot win
  guess reverse                  let the computer guess
  guess classic --seed 20        the course exercise, with a known secret";

const CHECK_HELP: &str = "\
On Linux, every program is confined: it can use its own copy and its language's tools, but \
none of your files and no network.

Examples:
  guess check game.py
  guess check --assignment classic submissions.zip --out results
  guess check --update --out results late.zip
  guess check --assignment rust-book .
  guess check --assignment my.toml -- java -cp out Main

Exit code: 0 if every required check passed, 1 if one failed, 3 if one is unknown.";

/// Guess the secret number: higher or lower, with no turn wasted
#[derive(Debug, Parser)]
#[command(name = "guess", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub game: GameArgs,
    /// Print words only: no colour, drawings or line editing
    #[arg(long, global = true)]
    pub plain: bool,
    #[command(flatten)]
    pub file: ScoreFile,
}

#[derive(Debug, Args)]
pub struct ScoreFile {
    /// The score file [default: $GUESS_SCORES, or guess/scores.csv in your data folder]
    #[arg(long, value_name = "PATH")]
    pub scores: Option<PathBuf>,
}

// Deferring builds only the chosen command's arguments, which shortens start-up.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Show the leaderboards
    Scores(BoardArgs),
    /// Show one player's statistics
    Stats {
        /// The player [default: whoever played last]
        name: Option<Name>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        file: ScoreFile,
    },
    /// Serve the game to browsers
    Serve(ServeArgs),
    /// Show the exact odds of a level, or of rules of your own
    Odds {
        #[command(flatten)]
        rules: RuleArgs,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play against a host who may lie once
    Liar {
        /// The highest number: 2 to 250
        #[arg(long, value_name = "N", default_value = "100", value_parser = liar::range, allow_hyphen_values = true)]
        max: Range,
        /// The attempts allowed: 1 to 1000, or unlimited [default: the fewest that are sure]
        #[arg(long, value_name = "N", value_parser = typed::attempts, allow_hyphen_values = true)]
        attempts: Option<Attempts>,
        /// Make the host choose as it did with this seed before
        #[arg(long, value_name = "N", value_parser = typed::seed, allow_hyphen_values = true)]
        seed: Option<Seed>,
    },
    /// Let the computer guess your number
    Reverse {
        #[command(flatten)]
        range: RangeArgs,
        /// The computer's chances: 1 to 1000, or unlimited
        #[arg(long, value_name = "N", value_parser = typed::attempts, allow_hyphen_values = true)]
        attempts: Option<Attempts>,
    },
    /// Play a student's guessing game and say what is wrong with it
    #[command(after_help = CHECK_HELP)]
    Check(Box<CheckArgs>),
    /// Decide what is open in a class's results, in a browser
    Mark {
        /// The folder that `guess check --out` wrote
        results: PathBuf,
        /// The port; 0 picks a free one
        #[arg(long, value_name = "N", default_value_t = 0)]
        port: u16,
        /// Let a mended copy of a program do whatever you can
        #[arg(long)]
        no_confine: bool,
    },
    /// Fill in Moodle's or Canvas's sheet with a class's marks, and zip the feedback
    Export(ExportArgs),
    /// Show what a seed is and why to use one
    Seed {
        /// The seed to show
        #[arg(value_name = "N", default_value = "42", value_parser = typed::seed, allow_hyphen_values = true)]
        seed: Seed,
        #[command(flatten)]
        range: RangeArgs,
    },
    /// Play the six-chance course exercise
    Classic(SeedArg),
    /// Play the higher/lower lab exercise
    Lab,
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct GameArgs {
    /// Play under this name
    #[arg(long, allow_hyphen_values = true)]
    pub name: Option<Name>,
    #[command(flatten)]
    pub seed: SeedArg,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// After a game, show only skill, luck and score
    #[arg(long)]
    pub no_review: bool,
    /// Do not add games to the score file
    #[arg(long)]
    pub no_save: bool,
}

#[derive(Debug, Args)]
pub struct BoardArgs {
    /// Show only this level's board
    #[arg(long, value_parser = LevelParser)]
    pub level: Option<Level>,
    /// The players to show on each board
    #[arg(long, value_name = "N", default_value = "10", value_parser = typed::positive)]
    pub top: NonZeroU32,
    /// What to rank by
    #[arg(long, value_enum, default_value_t)]
    pub by: Order,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub file: ScoreFile,
}

#[derive(Debug, Args)]
pub struct ServeArgs {
    /// The address to listen on; 0.0.0.0 opens the game to your network
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1", value_parser = host)]
    pub host: IpAddr,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8000)]
    pub port: u16,
    /// The address that browsers use, behind a proxy or a forwarded port
    #[arg(long, value_name = "URL")]
    pub public_url: Option<PublicUrl>,
    #[command(flatten)]
    pub file: ScoreFile,
    #[command(flatten, next_help_heading = "To start the first round of a lesson")]
    pub rules: RuleArgs,
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "give an IP address, such as 127.0.0.1 or 0.0.0.0")
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// A class's folder or zip, a project, source files or executables
    #[arg(value_name = "PROGRAM")]
    #[cfg_attr(unix, arg(required_unless_present_any = ["command", "print_assignment", "explain", "replay", "update", "remove"]))]
    pub programs: Vec<PathBuf>,
    /// A command that starts the program
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// any, classic, lab, levels, levels-125, cs50p, rust-book, or a TOML file [default: any]
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<String>,
    /// Write the marks, a class page and each student's feedback to this folder
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// Add to the results: check only what is new or changed, and keep everyone else
    #[arg(long, requires = "out")]
    pub update: bool,
    /// Take a student out of the results; can be repeated
    #[arg(long, value_name = "NAME", requires = "out")]
    pub remove: Vec<String>,
    /// If guess asks: the work under this name replaces that student's
    #[arg(long, value_name = "NAME", requires = "out")]
    pub same: Vec<String>,
    /// If guess asks: the work under this name is another student's
    #[arg(long, value_name = "NAME", requires = "out")]
    pub namesake: Vec<String>,
    /// If guess asks: leave out the work under this name, and keep the old
    #[arg(long, value_name = "NAME", requires = "out")]
    pub keep: Vec<String>,
    /// Show who is who in the download, and run nothing
    #[arg(long, conflicts_with_all = ["replay", "record", "format"])]
    pub list: bool,
    /// The paths in the download that are one student each, such as '*/*'; can be repeated
    #[arg(long, value_name = "GLOB")]
    pub students: Vec<String>,
    /// Run nothing, not even one program, if this system cannot confine it
    #[arg(long)]
    pub confine: bool,
    /// Let the programs do whatever you can
    #[arg(long, conflicts_with = "confine")]
    pub no_confine: bool,
    /// Print an assignment's file, to copy and change
    #[arg(long, value_name = "NAME")]
    pub print_assignment: Option<String>,
    /// Say what an assignment checks, what each part is worth, and what is left to you
    #[arg(long, value_name = "NAME", conflicts_with_all = ["assignment", "programs", "command", "out"])]
    pub explain: Option<String>,
    #[command(flatten)]
    pub range: RangeArgs,
    /// Type this at the next opening question; can be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Vec<String>,
    /// Allow much more time, to wait for both ends of the range to be drawn
    #[arg(long)]
    pub thorough: bool,
    /// The longest silence before a reply; a program gets 12 times as long in all [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = typed::positive)]
    pub timeout: Option<NonZeroU32>,
    /// Judge by silence when a program waits for input, as on macOS
    #[arg(long)]
    pub by_silence: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// For maintainers: save all that was typed and said
    #[arg(long, value_name = "FILE", hide = true)]
    pub record: Option<PathBuf>,
    /// For maintainers: judge a recording, and run nothing
    #[arg(long, value_name = "FILE", hide = true, conflicts_with_all = ["programs", "command", "record", "out"])]
    pub replay: Option<PathBuf>,
}

impl CheckArgs {
    /// The results that are to be added to, if any.
    pub fn updated(&self) -> Option<&Path> {
        self.out.as_deref().filter(|_| self.update || !self.remove.is_empty())
    }
}

#[derive(Debug, Args)]
pub struct ExportArgs {
    /// The folder that `guess check --out` wrote
    pub results: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook, as you downloaded it
    pub sheet: PathBuf,
    /// The assignment's column, if the sheet has several
    #[arg(long, value_name = "HEADING")]
    pub column: Option<String>,
    /// Replace this student's grade, though guess did not give it; with no name, everyone's
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "*")]
    pub replace: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Gradescope,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct SeedArg {
    /// Draw the secrets that Python draws after random.seed(N)
    #[arg(long, value_name = "N", value_parser = typed::seed, allow_hyphen_values = true)]
    pub seed: Option<Seed>,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct RuleArgs {
    /// The level; the flags below change its rules and make it custom
    #[arg(long, value_parser = LevelParser)]
    pub level: Option<Level>,
    #[command(flatten)]
    range: RangeArgs,
    /// The attempts allowed: 1 to 1000, or unlimited
    #[arg(long, value_name = "N", value_parser = typed::attempts, allow_hyphen_values = true)]
    attempts: Option<Attempts>,
    /// Tell if the secret is even or odd after N wrong guesses
    #[arg(long, value_name = "N", value_parser = typed::positive, allow_hyphen_values = true)]
    hint_after: Option<NonZeroU32>,
    /// Give no hint
    #[arg(long, conflicts_with = "hint_after")]
    no_hint: bool,
    /// Say "slightly" or "much" too high or low
    #[arg(long)]
    closeness: bool,
}

impl RuleArgs {
    /// The level named, or else medium, with the changes.
    pub fn choice(&self) -> Result<Choice, ChoiceError> {
        Choice::new(self.level.unwrap_or(Level::Medium), self.changes())
    }

    pub fn changes(&self) -> Changes {
        Changes {
            min: self.range.min,
            max: self.range.max,
            attempts: self.attempts,
            hint_after: (self.no_hint || self.hint_after.is_some()).then_some(self.hint_after),
            closeness: self.closeness.then_some(true),
        }
    }
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct RangeArgs {
    /// The lowest number (usually 1)
    #[arg(long, value_name = "N", value_parser = typed::bound, allow_hyphen_values = true)]
    pub min: Option<i64>,
    /// The highest number (usually 100)
    #[arg(long, value_name = "N", value_parser = typed::bound, allow_hyphen_values = true)]
    pub max: Option<i64>,
}

impl RangeArgs {
    /// The `usual` range, with the ends that were given.
    pub fn within(&self, usual: Range) -> Result<Range, RulesError> {
        usual.changed(self.min, self.max)
    }
}

/// Reads a level as the menu does, and lists the levels for help and completion.
#[derive(Clone)]
struct LevelParser;

impl TypedValueParser for LevelParser {
    type Value = Level;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Level, clap::Error> {
        typed::level.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Level::ALL.iter().map(|level| level.name().into())))
    }
}
