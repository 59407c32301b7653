//! Questions and answers, on a terminal or a pipe.

use std::convert::Infallible;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::Style;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::look::{self, ACCENT, Look, NOTICE};
use crate::play::Reaction;
use crate::text::lines::{self, Line};
use crate::text::{self, sentence};

/// Why a dialogue ended before its last line.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("the player quit")]
    Quit,
    #[error("interrupted")]
    Interrupted,
    #[error("the input ended before the game did")]
    InputEnded,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A line that is no text that can be read.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Unreadable {
    #[error("that line is too long: the limit is {} KiB", lines::LIMIT / 1024)]
    TooLong,
    #[error("that line is not valid UTF-8 text")]
    NotUtf8,
}

/// Standard input and output.
pub struct Console {
    pub look: Look,
    editor: Option<DefaultEditor>,
}

impl Console {
    /// A console that only prints, or leaves line editing to the terminal.
    pub fn new(look: Look) -> Self {
        Self { look, editor: None }
    }

    /// A console with line editing, where there is a terminal for it.
    pub fn editing(look: Look) -> Self {
        // The editor would print no prompts on a pipe, nor on Git Bash's imitation of a
        // terminal, which has no size.
        let has_a_size = terminal_size::terminal_size_of(io::stdout()).is_some();
        let interactive = look != Look::Plain && io::stdin().is_terminal() && has_a_size;
        // Without bracketed paste, pasted lines are answers one after another.
        let config = Config::builder().bracketed_paste(false).auto_add_history(true);
        let editor = interactive.then(|| DefaultEditor::with_config(config.build()).ok());
        Self { look, editor: editor.flatten() }
    }

    /// Prints a line, wrapped to the terminal.
    pub fn say(&self, text: impl Display) -> io::Result<()> {
        match self.look.width() {
            Some(width) => writeln!(anstream::stdout(), "{}", look::wrap(&text.to_string(), width)),
            None => writeln!(io::stdout(), "{text}"),
        }
    }

    /// Prints a line in a style.
    pub fn tell(&self, style: Style, text: impl Display) -> io::Result<()> {
        self.say(self.look.paint(style, text))
    }

    /// Asks until a readable line comes, and returns it trimmed.
    pub fn line(&mut self, prompt: &str) -> Result<String, Stop> {
        loop {
            let line = match &mut self.editor {
                Some(editor) => edit_line(editor, prompt)?,
                None => read_line(prompt)?,
            };
            match line {
                Ok(line) => return Ok(text::trim(&line).to_owned()),
                Err(why) => self.tell(NOTICE, sentence(why))?,
            }
        }
    }

    /// Asks until `read` accepts the answer, saying each time what was wrong.
    pub fn ask<T, E: Display>(
        &mut self,
        prompt: &str,
        mut read: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<T, Stop> {
        loop {
            match read(&self.line(prompt)?) {
                Ok(answer) => return Ok(answer),
                Err(why) => self.tell(NOTICE, sentence(why))?,
            }
        }
    }

    /// Like [`Console::ask`], and the player can also type `help` or `quit`.
    pub fn ask_with_help<T, E: Display>(
        &mut self,
        prompt: &str,
        help: &str,
        mut read: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<T, Stop> {
        loop {
            let line = self.line(prompt)?;
            match line.to_ascii_lowercase().as_str() {
                "quit" | "exit" => return Err(Stop::Quit),
                "help" | "?" => self.say(format_args!("{help} Type quit to leave."))?,
                _ => match read(&line) {
                    Ok(answer) => return Ok(answer),
                    Err(why) => self.tell(NOTICE, sentence(why))?,
                },
            }
        }
    }

    /// Asks until `play` takes what was typed as a guess.
    pub fn ask_for_a_guess<T>(
        &mut self,
        prompt: &str,
        help: &str,
        mut play: impl FnMut(&str) -> Reaction<T>,
    ) -> Result<T, Stop> {
        let prompt = format!("{prompt}: ");
        loop {
            match self.ask_with_help(&prompt, help, |typed| Ok::<_, Infallible>(play(typed)))? {
                Reaction::Answered(answer) => return Ok(answer),
                Reaction::Refused(why) => self.tell(NOTICE, why)?,
                Reaction::Tip(tip) => self.tell(ACCENT, tip)?,
            }
        }
    }

    pub fn ask_to_play_again(&mut self) -> Result<bool, Stop> {
        let (prompt, help) = ("Play again? (yes/no) ", "Yes starts a new game.");
        self.ask_with_help(prompt, help, yes_or_no).or_else(at_end(false))
    }

    /// Says goodbye after a dialogue that ended or that the player quit.
    pub fn farewell(&self, dialogue: Result<(), Stop>) -> Result<(), Stop> {
        match dialogue {
            Ok(()) | Err(Stop::Quit) => Ok(self.say("Farewell.")?),
            stopped => stopped,
        }
    }
}

/// A function that sets the terminal back as it is now. The editor turns echo off at a
/// prompt, and cannot turn it on again if the program is killed there.
pub fn restorer() -> impl Fn() + Send {
    #[cfg(unix)]
    let settings = rustix::termios::tcgetattr(io::stdin());
    move || {
        #[cfg(unix)]
        if let Ok(settings) = &settings {
            let now = rustix::termios::OptionalActions::Now;
            let _ = rustix::termios::tcsetattr(io::stdin(), now, settings);
        }
    }
}

/// Prints a warning or an error on standard error.
pub fn warn(message: impl Display) {
    // If that is closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "guess: {message}");
}

/// Reads y, yes, n or no, in any case.
pub fn yes_or_no(typed: &str) -> Result<bool, &'static str> {
    match typed.to_ascii_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("please answer yes or no"),
    }
}

/// Lets the end of input stand for the answer `no`.
pub fn at_end<T>(no: T) -> impl FnOnce(Stop) -> Result<T, Stop> {
    move |stop| match stop {
        Stop::InputEnded => Ok(no),
        stop => Err(stop),
    }
}

fn read_line(prompt: &str) -> Result<Result<String, Unreadable>, Stop> {
    let mut output = io::stdout();
    output.write_all(prompt.as_bytes())?;
    output.flush()?;
    let mut line = Vec::new();
    match lines::read(&mut io::stdin().lock(), b'\n', &mut line)? {
        Line::Read => Ok(String::from_utf8(line).map_err(|_| Unreadable::NotUtf8)),
        Line::TooLong => Ok(Err(Unreadable::TooLong)),
        Line::End => {
            // Ctrl-D leaves the cursor after the prompt.
            if output.is_terminal() {
                writeln!(output)?;
            }
            Err(Stop::InputEnded)
        }
    }
}

fn edit_line(editor: &mut DefaultEditor, prompt: &str) -> Result<Result<String, Unreadable>, Stop> {
    match editor.readline(prompt) {
        Ok(line) if line.len() > lines::LIMIT => Ok(Err(Unreadable::TooLong)),
        Ok(line) => Ok(Ok(line)),
        Err(ReadlineError::Eof) => Err(Stop::InputEnded),
        Err(ReadlineError::Interrupted) => Err(Stop::Interrupted),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Err(Unreadable::NotUtf8))
        }
        Err(error) => Err(io::Error::other(error).into()),
    }
}
