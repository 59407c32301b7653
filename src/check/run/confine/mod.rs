//! Keeps a stranger's program in its own folder.
//!
//! The checker starts a second `guess`, which shuts itself into a `cell` and then becomes the
//! program. Landlock limits its files, and a filter its system `calls`. From outside, a `guard`
//! watches all that it uses.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod cell;
mod guard;
mod limits;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

#[cfg(target_os = "linux")]
pub use cell::enter_if_asked;
pub use guard::Guard;
pub use limits::{ASK, BUILD, END, GAME, Limits};

/// What the system's own programs and libraries read. Most of `/etc`, and all of `/proc` that
/// tells of a process, is left out.
const SYSTEM: &str = "/bin /sbin /lib* /usr/*bin /usr/lib* /usr/include /usr/share /usr/*-linux-* \
    /usr/local/*bin /usr/local/lib* /usr/local/include /nix/store /gnu/store /snap \
    /home/linuxbrew/.linuxbrew /etc/ld* /etc/passwd /etc/group /etc/nsswitch.conf /etc/localtime \
    /etc/timezone /etc/locale.alias /etc/os-release /etc/mime.types /etc/terminfo /etc/inputrc \
    /etc/java* /etc/python* /etc/perl /etc/ssl/openssl.cnf /etc/crypto-policies /etc/pam.d \
    /etc/security/*.conf /etc/login.defs /dev/zero /dev/*random /proc/cpuinfo /proc/meminfo \
    /proc/stat /sys/devices/system/cpu";

/// Even if its file has been replaced meanwhile.
const THIS_PROGRAM: &str = "/proc/self/exe";

#[derive(Clone, Debug)]
pub struct Confinement {
    private: Vec<PathBuf>,
    system: Vec<PathBuf>,
}

impl Confinement {
    /// `None` if this system cannot confine. No folder that holds one of the `private` paths, the
    /// teacher's home or the other runs can be read, whatever a tool's settings say.
    pub fn new(private: impl Iterator<Item = PathBuf>) -> Option<Self> {
        // Trying is the one sure way to know, since a container can forbid what the kernel has.
        static IS_POSSIBLE: LazyLock<bool> = LazyLock::new(|| {
            let mut trial = Command::new(THIS_PROGRAM);
            let ended = trial.args([ASK, GAME.name, END, END]).output();
            ended.is_ok_and(|ended| ended.status.success())
        });
        let private = private.chain(env::home_dir()).chain([env::temp_dir()]);
        let nearest = |path: PathBuf| path.ancestors().find_map(|it| it.canonicalize().ok());
        let private = private.filter_map(nearest).collect();
        let mut confinement = Self { private, system: Vec::new() };
        let system = SYSTEM.split(' ').flat_map(glob::glob).flatten().flatten();
        confinement.system = confinement.harmless(system);
        IS_POSSIBLE.then_some(confinement)
    }

    /// Those of the `paths` that exist and hold nothing private.
    pub fn harmless(&self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let is_harmless = |path: &PathBuf| !self.private.iter().any(|own| own.starts_with(path));
        let mut paths = Vec::from_iter(paths.into_iter().flat_map(fs::canonicalize));
        paths.retain(is_harmless);
        paths.sort();
        paths.dedup_by(|inner, outer| inner.starts_with(outer));
        paths
    }

    /// The words to put before a command. It can then use the system, and these paths.
    pub fn words(&self, limits: Limits, read: &[PathBuf], write: &[PathBuf]) -> Vec<OsString> {
        let mut words = Vec::from([THIS_PROGRAM, ASK, limits.name].map(OsString::from));
        for paths in [&[&self.system, read].concat(), write] {
            words.extend(paths.iter().map(OsString::from).chain([END.into()]));
        }
        words
    }
}
