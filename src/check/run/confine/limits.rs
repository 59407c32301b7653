//! How much a confined program may use, and the words that tell a cell so.

/// The first argument of a `guess` that is to become a confined program. Then come the purpose,
/// the paths to read, `END`, the paths to write, `END`, and the command.
pub const ASK: &str = "--become-confined";
pub const END: &str = "--";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Game,
    Build,
}

/// For a program together with all that it starts.
pub struct Limits {
    pub threads: usize,
    pub memory: u64,
    pub written: u64,
    pub files: usize,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Build => "build",
        }
    }

    pub fn limits(self) -> Limits {
        match self {
            Self::Game => Limits { threads: 128, memory: 1 << 30, written: 64 << 20, files: 5_000 },
            // A compiler uses every processor.
            Self::Build => {
                Limits { threads: 2048, memory: 8 << 30, written: 2 << 30, files: 100_000 }
            }
        }
    }
}
