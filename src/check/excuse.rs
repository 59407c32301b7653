//! Why a program that has ended may not be to blame.

use std::path::{Path, PathBuf};

use super::subject::Reply;
use crate::check::recording::{File, Input, State};
use crate::text::{pattern, quoted};

/// What a confined program may not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Deed {
    #[display("tried to read or write outside its own folder, or to use the network")]
    Reaching,
    #[display("asked for a setting of this computer that it is not given")]
    Settings,
    #[display("ran out of the memory that it is allowed")]
    Memory,
    #[display("wrote more, or a larger file, than it is allowed")]
    Writing,
    #[display("started more processes than it is allowed")]
    Processes,
}

/// The words in which the languages report each refusal.
const SIGNS: [(Deed, &str); 5] = [
    (
        Deed::Memory,
        "MemoryError|bad_alloc|out of memory|memory allocation|allocation failed|memory exhausted",
    ),
    (Deed::Writing, "File too large|EFBIG|SIGXFSZ"),
    (Deed::Processes, "temporarily unavailable|start new thread|create native thread|Cannot fork"),
    (Deed::Settings, "os.environ[|NotPresent"),
    (
        Deed::Reaching,
        "Permission denied|permission denied|EACCES|AccessDenied|Operation not permitted|cross-device|\
         unction not implemented|ENOSYS|family not supported|EAFNOSUPPORT|name resolution|EAI_AGAIN|UnknownHost|--offline|--become-confined",
    ),
];

impl Deed {
    pub fn shown_in(output: &str) -> Option<Self> {
        let is_shown = |signs: &str| signs.split('|').any(|sign| output.contains(sign));
        SIGNS.iter().find(|(_, signs)| is_shown(signs)).map(|(deed, _)| *deed)
    }

    pub fn sentence(self) -> String {
        format!("The program {self}, and was stopped.")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Excuse {
    /// It is confined.
    Confined,
    /// If its last words fit this pattern, then for this reason.
    Says(String, String),
    /// It was given only some of the files in this folder.
    LeftIn(PathBuf),
    /// Its code names something outside its folder. It may hide a refusal, or crash on it
    /// without a word.
    LooksOutside,
    ReadsArguments,
}

const OUTSIDE: &str = "The program names something outside its own folder, which it may not have been able to use here.";
const ARGUMENT: &str = "The program ends before it asks anything, and may want an argument.";

impl Excuse {
    /// The reason, if this excuse applies to the `reply` of a program that started in `work`.
    pub fn applies(&self, input: &Input, reply: &Reply, work: &Path) -> Option<String> {
        let Reply { output, state } = reply;
        let has_asked = *input != Input::Launch;
        // Such input is cause enough for a crash.
        let was_provoked = matches!(input, Input::CtrlD | Input::Nonsense(_) | Input::Step(_));
        let (has_failed, signal) = match state {
            State::Exited(code) => (*code != 0 || !has_asked, ""),
            State::Killed(signal) => (true, signal.as_str()),
            // A loop may try again and again what is refused.
            State::Flooded if *self == Self::Confined => (true, ""),
            _ => return None,
        };
        match self {
            Self::Confined => Deed::shown_in(output).or(Deed::shown_in(signal)).map(Deed::sentence),
            Self::Says(sign, why) => pattern(sign).is_match(output).then(|| why.clone()),
            Self::LeftIn(folder) if has_failed => left_in(folder, work, output),
            Self::LooksOutside if has_failed && !was_provoked => Some(OUTSIDE.to_owned()),
            Self::ReadsArguments if !has_asked => Some(ARGUMENT.to_owned()),
            _ => None,
        }
    }
}

fn left_in(folder: &Path, work: &Path, output: &str) -> Option<String> {
    let words = output.split(|c: char| c.is_whitespace() || "'\"():".contains(c));
    let mut names = words.filter(|word| !word.starts_with('/') && !word.contains(".."));
    let name = names.find(|name| folder.join(name).is_file() && !work.join(name).exists())?;
    let advice = "To give it, check the whole folder.";
    Some(format!("The program was not given {}, which lies beside it. {advice}", quoted(name)))
}

/// The `files` that a program has saved. `None` if there are none, but it may have tried where it
/// could not.
pub fn saved(files: Vec<File>, was_refused: bool, excuses: &[Excuse]) -> Option<Vec<File>> {
    let may_have_tried = was_refused || excuses.contains(&Excuse::LooksOutside);
    Some(files).filter(|files| !files.is_empty() || !may_have_tried)
}
