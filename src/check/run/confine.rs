//! Keeps a stranger's program from writing outside its scratch folder, from using the
//! network, and from filling the memory or the disk. It can still read.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

#[cfg(target_os = "linux")]
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// The megabytes that one process may take, and put in one file.
#[derive(Clone, Copy)]
pub struct Caps {
    memory: u64,
    file: u64,
}

impl Caps {
    pub const GAME: Self = Self { memory: 1024, file: 64 };
    pub const BUILD: Self = Self { memory: 4096, file: 1024 };

    /// The words to put before a command. A shell sets the caps, since Rust cannot do so
    /// between fork and exec without `unsafe`.
    pub fn shell(self) -> [OsString; 4] {
        let (kilobytes, blocks) = (self.memory * 1024, self.file * 2048);
        let caps = format!("ulimit -c 0; ulimit -d {kilobytes}; ulimit -f {blocks}");
        ["/bin/sh", "-c", &format!("{{ {caps}; }} 2>/dev/null; exec \"$@\""), "sh"].map(Into::into)
    }
}

/// What a program did, by the words in which the languages report that it was stopped.
const SIGNS: [(&str, &[&str]); 4] = [
    ("tried to use the network", &["name resolution", "EAI_AGAIN", "UnknownHostException"]),
    (
        "tried to write outside its own folder or to use the network",
        &["Permission denied", "EACCES", "AccessDenied", "cross-device"],
    ),
    (
        "ran out of the memory that it is allowed",
        &[
            "MemoryError",
            "bad_alloc",
            "out of memory",
            "memory allocation",
            "allocation failed",
            "memory exhausted",
        ],
    ),
    ("wrote a larger file than it is allowed", &["File too large", "EFBIG", "SIGXFSZ"]),
];

/// Why a confined program ended, if its `last_words` show that it may be the confinement.
pub fn reason(last_words: &str) -> Option<String> {
    let (deed, _) = SIGNS.iter().find(|(_, signs)| signs.iter().any(|s| last_words.contains(s)))?;
    Some(format!("The program {deed}, and was stopped."))
}

/// Calls `spawn` in a thread that can write only to the `writable` paths. Landlock binds
/// that thread and its children, and leaves the rest of the checker free.
#[cfg(target_os = "linux")]
pub fn within<T: Send>(
    writable: &[PathBuf],
    spawn: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    let restrict = || -> Result<_, RulesetError> {
        let writes = AccessFs::from_write(ABI::V10);
        Ruleset::default()
            .handle_access(writes)?
            .handle_access(AccessNet::from_all(ABI::V10))?
            .scope(Scope::from_all(ABI::V10))?
            .create()?
            .add_rules(path_beneath_rules(writable, writes))?
            .restrict_self()
    };
    std::thread::scope(|scope| {
        let thread = scope.spawn(|| restrict().map_err(io::Error::other).and_then(|_| spawn()));
        thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))
    })
}

#[cfg(not(target_os = "linux"))]
pub fn within<T>(_: &[PathBuf], spawn: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    spawn()
}

/// What this system cannot keep a confined program from doing.
pub fn unprotected() -> Option<&'static str> {
    #[cfg(target_os = "linux")]
    {
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict().handle_access(AccessNet::from_all(ABI::V4)).is_ok() {
            return None;
        } else if strict().handle_access(AccessFs::Truncate).is_ok() {
            return Some("use the network");
        } else if strict().handle_access(AccessFs::WriteFile).is_ok() {
            return Some("empty your files and use the network");
        }
    }
    Some("change your files and use the network")
}
