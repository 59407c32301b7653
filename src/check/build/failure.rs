//! What the output of a build that failed means.

use crate::submission::Setback;
use crate::text::pattern;

/// The first line of a compiler's or a linker's first message.
const ERROR: &str = r"(?m)^(\S.*: (fatal )?error: |error(\[\w+\])?: |\S+\.go:\d+:\d+: ).*|(undefined reference to|multiple definition of).*";

/// An error that may only mean that a library is not installed here.
const MISSING: &str = concat!(
    r"No such file or directory|file not found|package \w+\.\w[\w.]* does not exist",
    r"|no matching package|failed to (download|get|select|load)|--offline",
    r"|(reference to|error:) \W\w+_s\W",
    r"|not in GOROOT|no required module|cannot range over|undefined: (min|max)\b",
    r"|rustup could not|toolchain .* is not|requires rustc|lock file version",
);

/// The lines of a message that are shown.
const MOST_LINES: usize = 8;

/// Reads the `output` of a build that failed. An `excuse` clears the student.
pub fn setback(output: &str, excuse: Option<String>) -> Setback {
    let output = output.replace(".java/", "").replace("./", "");
    let start = pattern(ERROR).find(&output).map(|found| found.start());
    let mut lines = output[start.unwrap_or(0)..].lines().filter(|line| !line.starts_with('{'));
    let first = lines.next().unwrap_or("the compiler gave no reason");
    let is_java = first.contains(".java:");
    let rest = lines.take_while(|line| line.starts_with(' ') || is_java && !line.contains("error"));
    let shown = [first].into_iter().chain(rest).take(MOST_LINES);
    let message = Vec::from_iter(shown.map(str::to_owned));
    let whole = message.concat();
    let has_a_place = pattern(r"\.\w+:\d+|undefined reference|multiple def").is_match(&whole);
    match excuse {
        _ if pattern(MISSING).is_match(&whole) => {
            Setback::lacking(format!("The program needs something that is not here: {first}"))
        }
        Some(why) => Setback::refused(why.replace("The program", "The build")),
        None if has_a_place => Setback::Broken(message),
        None => Setback::refused(format!("The build failed: {first}")),
    }
}
