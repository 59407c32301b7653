//! Asks Linux what a program is doing. Where there is no `/proc`, the answer is unknown.
//!
//! Waiting for silence instead is slow, and a long sleep fools it.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use super::children::threads;

/// Node keeps a timer of eight seconds even when it has nothing to do.
#[cfg(target_os = "linux")]
const FOR_EVER: Duration = Duration::from_secs(6);
/// The unit of times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// Of a program's threads, the one that comes last in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Activity {
    /// Waiting for something other than the terminal: a timer, a lock or a child.
    Asleep,
    /// Waiting for the terminal among other things, as Node does.
    Polling,
    /// The same, but for this long at most, so it may be pausing.
    PollingFor(Duration),
    Unknown,
    Running,
    Reading,
}

/// What `process` and its descendants are doing with `terminal`.
pub fn of(process: Pid, terminal: &File) -> Activity {
    let of_thread = |thread: PathBuf| match fs::read_to_string(thread.join("syscall")) {
        Ok(call) => of_call(&call, &thread, terminal),
        // A thread that has just ended says nothing about the others.
        Err(_) if !thread.exists() => Activity::Running,
        Err(_) => Activity::Unknown,
    };
    threads(vec![process]).map(of_thread).max().unwrap_or(Activity::Unknown)
}

/// The processor time that `process` and its descendants have used.
pub fn processor_time(process: Pid) -> Duration {
    let ticks = |thread: PathBuf| -> Option<u32> {
        let status = fs::read_to_string(thread.join("stat")).ok()?;
        let after_name = status.rsplit_once(')')?.1.split_whitespace();
        Some(after_name.skip(11).take(2).flat_map(str::parse::<u32>).sum())
    };
    threads(vec![process]).filter_map(ticks).map(|ticks| ticks * TICK).sum()
}

/// Reads a line of `/proc/PID/task/TID/syscall`: the call's number, and its arguments.
#[cfg(target_os = "linux")]
fn of_call(line: &str, thread: &Path, terminal: &File) -> Activity {
    let mut words = line.split_whitespace();
    let Some(Ok(call @ 0..)) = words.next().map(str::parse::<libc::c_long>) else {
        return Activity::Running;
    };
    let args: Vec<u64> =
        words.flat_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16)).collect();
    let arg = |index: usize| args.get(index).copied().unwrap_or_default();
    let millis = |index| u64::try_from(arg(index) as i32).ok().map(Duration::from_millis);
    // The time itself is in the program's memory, so all that shows is whether there is one.
    let pointer = |index| (arg(index) != 0).then_some(Duration::ZERO);
    let polling = |has_input: bool, timer: Option<Duration>| match timer {
        _ if !has_input => Activity::Asleep,
        Some(timer) if timer < FOR_EVER => Activity::PollingFor(timer),
        _ => Activity::Polling,
    };
    match call {
        libc::SYS_read | libc::SYS_readv if is_terminal(thread, arg(0), terminal) => {
            Activity::Reading
        }
        libc::SYS_epoll_pwait => polling(watches(thread, arg(0), terminal), millis(3)),
        // With no descriptors, these are a way to sleep.
        libc::SYS_ppoll => polling(arg(1) > 0, pointer(2)),
        libc::SYS_pselect6 => polling(arg(0) > 0, pointer(4)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => polling(watches(thread, arg(0), terminal), millis(3)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => polling(arg(1) > 0, millis(2)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => polling(arg(0) > 0, pointer(4)),
        _ => Activity::Asleep,
    }
}

#[cfg(not(target_os = "linux"))]
fn of_call(_: &str, _: &Path, _: &File) -> Activity {
    Activity::Unknown
}

/// Whether the terminal is among the descriptors that `epoll` waits for.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
fn watches(thread: &Path, epoll: u64, terminal: &File) -> bool {
    let facts = fs::read_to_string(thread.join(format!("fdinfo/{epoll}"))).unwrap_or_default();
    let watched = facts.lines().filter_map(|it| it.strip_prefix("tfd:")?.split_whitespace().next());
    watched.flat_map(str::parse).any(|descriptor| is_terminal(thread, descriptor, terminal))
}

fn is_terminal(thread: &Path, descriptor: u64, terminal: &File) -> bool {
    fs::metadata(thread.join(format!("fd/{descriptor}"))).is_ok_and(|file| {
        let mut names = [terminal.metadata(), fs::metadata("/dev/tty")].into_iter().flatten();
        names.any(|name| name.rdev() == file.rdev())
    })
}
