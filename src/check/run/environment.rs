//! The variables that a program starts with.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::scratch::Scratch;
use super::toolchain::Tool;

/// The teacher's settings that a confined program gets. Those in the first list name folders,
/// which it can then read.
const FOLDERS: &str = "JAVA_HOME CLASSPATH PYTHONPATH PYTHONHOME NODE_PATH GOROOT LD_LIBRARY_PATH \
                       LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH";
const SETTINGS: &str = "LANG LC_ALL LC_CTYPE TZ PYTHONUSERBASE PYTHONUTF8 PYTHONIOENCODING";

/// Where tools look for their own files, which a scratch home must not hide.
const TOOL_HOMES: [(&str, &str); 5] = [
    ("PYTHONUSERBASE", ".local"),
    ("PYENV_ROOT", ".pyenv"),
    ("ASDF_DATA_DIR", ".asdf"),
    ("RUSTUP_HOME", ".rustup"),
    ("CARGO_HOME", ".cargo"),
];

/// Of two values for one name, the later counts.
pub type Environment = Vec<(OsString, OsString)>;

/// The teacher's own, but for the ways to her score file.
pub fn inherited() -> Environment {
    let home = env::home_dir().unwrap_or_default();
    let homes = TOOL_HOMES.map(|(name, place)| (name.into(), home.join(place).into()));
    let is_hers = |name: &str| name.starts_with("XDG_") || name.starts_with("GUESS_");
    let own = env::vars_os().filter(|(name, _)| !is_hers(&name.to_string_lossy()));
    homes.into_iter().chain(own).collect()
}

/// The short list for a confined program, whose `PATH` has its `tools` and the system's.
pub fn chosen(tools: &[Tool]) -> Environment {
    let mut environment = inherited();
    environment
        .retain(|(name, _)| FOLDERS.split(' ').chain(SETTINGS.split(' ')).any(|it| it == name));
    let folders = tools.iter().filter_map(|tool| tool.path.parent());
    let system = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin"].map(Path::new);
    // A system's folder must not hide a tool that lives elsewhere.
    let path = env::join_paths(folders.filter(|it| !system.contains(it)).chain(system));
    environment.push(("PATH".into(), path.unwrap_or_default()));
    // A library's threads would count against the program.
    let fixed = [("USER", "player"), ("OMP_NUM_THREADS", "1"), ("CARGO_NET_OFFLINE", "true")];
    environment.extend(fixed.map(|(name, value)| (name.into(), value.into())));
    environment
}

/// The folders that the settings in [`chosen`] name.
pub fn folders() -> Vec<PathBuf> {
    let lists = Vec::from_iter(FOLDERS.split(' ').filter_map(env::var_os));
    lists.iter().flat_map(env::split_paths).filter(|path| path.is_absolute()).collect()
}

/// What loads the dice from `folder` with this `setting`, and keeps what the `others` say.
pub fn dice(setting: String, folder: &Path, others: &Environment) -> Environment {
    let before_own = |name: &str, mut value: OsString, separator| {
        if let Some((_, own)) = others.iter().find(|(it, own)| it == name && !own.is_empty()) {
            value.extend([&OsString::from(separator), own].map(|it| &**it));
        }
        (name.into(), value)
    };
    let script = serde_json::Value::from(folder.join("dice.cjs").to_string_lossy());
    let node = before_own("NODE_OPTIONS", format!("--require {script}").into(), " ");
    vec![("GUESS_DICE".into(), setting.into()), before_own("PYTHONPATH", folder.into(), ":"), node]
}

/// What leads every way to the teacher's files into `scratch`.
pub fn inside(scratch: &Scratch, folder: &Path) -> Environment {
    // Java ignores HOME. The other options make it start sooner, and fit under the limits.
    let [home, temp] = [scratch.home(), scratch.temp()].map(|it| it.display().to_string());
    let java = "-Xmx512m -XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1";
    let java = format!("-Duser.home=\"{home}\" -Djava.io.tmpdir=\"{temp}\" {java}");
    let own: [(&str, OsString); 6] = [
        ("PWD", folder.into()),
        ("HOME", scratch.home().into()),
        ("TMPDIR", scratch.temp().into()),
        ("JAVA_TOOL_OPTIONS", java.into()),
        // Its cache would pass for a file that the program has saved.
        ("PYTHONDONTWRITEBYTECODE", "1".into()),
        ("TERM", "xterm".into()),
    ];
    own.map(|(name, value)| (name.into(), value)).into()
}
