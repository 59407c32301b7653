//! How much a confined program may use, and the words that tell a cell so.

/// The first argument of a `guess` that is to become a confined program. Then come the limits' name,
/// the paths to read, `END`, the paths to write, `END`, and the command.
pub const ASK: &str = "--become-confined";
pub const END: &str = "--";

/// For a program together with all that it starts.
#[derive(Clone, Copy)]
pub struct Limits {
    pub name: &'static str,
    pub threads: usize,
    pub memory: u64,
    pub written: u64,
    pub files: usize,
}

pub const GAME: Limits =
    Limits { name: "game", threads: 128, memory: 1 << 30, written: 64 << 20, files: 5_000 };
/// A compiler uses every processor.
pub const BUILD: Limits =
    Limits { name: "build", threads: 2048, memory: 8 << 30, written: 2 << 30, files: 100_000 };
