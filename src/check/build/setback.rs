//! Why a submission gives no program to play.

use std::io;

use crate::text::pattern;

/// The first line of a compiler's or a linker's first message.
const ERROR: &str = r"(?m)^(\S.*: (fatal )?error: |error(\[\w+\])?: |\S+\.go:\d+:\d+: ).*|(undefined reference to|multiple definition of).*";

/// An error that may only mean that a library is not installed here.
const MISSING: &str = concat!(
    r"No such file or directory|file not found|package \w+\.\w[\w.]* does not exist",
    r"|unlinked crate|no matching package|failed to (download|get|select|load)|--offline",
    r"|(reference to|error:) \W\w+_s\W",
    r"|not in GOROOT|no required module|cannot range over|undefined: (min|max)\b",
    r"|rustup could not|toolchain .* is not|requires rustc|lock file version",
);

/// The lines of a message that are shown.
const MOST_LINES: usize = 8;

#[derive(Debug)]
pub enum Setback {
    /// Nothing in it is a program; with what there is instead.
    NoProgram(String),
    /// It does not compile; with the lines of the compiler's first message.
    Broken(Vec<String>),
    /// It may be no fault of the student's.
    Unknown { why: String, remedy: &'static str },
}

impl Setback {
    pub(super) fn refused(why: String) -> Self {
        Self::Unknown { why, remedy: "Look at it yourself, or ask for it again." }
    }

    pub(super) fn lacking(why: String) -> Self {
        Self::Unknown { why, remedy: "Install what is missing, or build it yourself." }
    }

    /// Reads the `output` of a build that failed. An `excuse` clears the student.
    pub(super) fn of_compiler(output: &str, excuse: Option<String>) -> Self {
        let output = output.replace(".java/", "").replace("./", "");
        let start = pattern(ERROR).find(&output).map(|found| found.start());
        let mut lines = output[start.unwrap_or(0)..].lines().filter(|line| !line.starts_with('{'));
        let first = lines.next().unwrap_or("the compiler gave no reason");
        let rest = lines.take_while(|line| {
            line.starts_with(' ') || first.contains(".java:") && !line.contains("error")
        });
        let message =
            Vec::from_iter([first].into_iter().chain(rest).take(MOST_LINES).map(str::to_owned));
        let has_a_place =
            pattern(r"\.\w+:\d+|undefined reference|multiple def").is_match(&message.concat());
        match excuse {
            _ if pattern(MISSING).is_match(&message.concat()) => {
                Self::lacking(format!("The program needs something that is not here: {first}"))
            }
            Some(why) => Self::refused(why.replace("The program", "The build")),
            None if has_a_place => Self::Broken(message),
            None => Self::refused(format!("The build failed: {first}")),
        }
    }
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        Self::refused(format!("The program could not be copied: {error}."))
    }
}
