//! Asks Linux whether a program is waiting for its terminal.
//!
//! Waiting for silence instead is slow, and a `sleep` fools it.

use std::fs::{self, File};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::session::Activity;

/// Node keeps a timer of several seconds even when it has nothing to do.
const FOR_EVER_MILLIS: i32 = 5000;

/// What `process` and its descendants are doing with `terminal`.
pub fn activity(process: u32, terminal: &File) -> Activity {
    // The line must be gone first, or the read that we find could be the old one.
    let mut unread = [PollFd::from_borrowed_fd(terminal.as_fd(), PollFlags::IN)];
    if poll(&mut unread, Some(&Timespec::default())).is_ok_and(|ready| ready > 0) {
        return Activity::Busy;
    }
    let (mut processes, mut most) = (vec![process], None);
    while let Some(process) = processes.pop() {
        for task in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let activity = match fs::read_to_string(task.path().join("syscall")) {
                Ok(call) => of_call(&call, process, terminal),
                // A thread that has just ended says nothing about the others.
                Err(_) if !task.path().exists() => Some(Activity::Busy),
                Err(_) => Some(Activity::Unknown),
            };
            if activity == Some(Activity::Reading) {
                return Activity::Reading;
            }
            most = most.max(activity);
            let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
            processes.extend(children.split_whitespace().flat_map(str::parse::<u32>));
        }
    }
    most.unwrap_or(Activity::Unknown)
}

/// Reads a line of `/proc/PID/task/TID/syscall`. `None` is a wait for something else.
fn of_call(line: &str, process: u32, terminal: &File) -> Option<Activity> {
    let mut words = line.split_whitespace();
    let Some(Ok(number @ 0..)) = words.next().map(str::parse::<libc::c_long>) else {
        return Some(Activity::Busy);
    };
    let args: Vec<u64> =
        words.flat_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16)).collect();
    let polling = |for_ever| Some(if for_ever { Activity::Polling } else { Activity::Unknown });
    let millis =
        |index: usize| polling(!(0..FOR_EVER_MILLIS).contains(&(*args.get(index)? as i32)));
    let pointer = |index: usize| polling(*args.get(index)? == 0);
    match number {
        libc::SYS_read | libc::SYS_readv => {
            is_terminal(process, *args.first()?, terminal).then_some(Activity::Reading)
        }
        libc::SYS_nanosleep | libc::SYS_clock_nanosleep => Some(Activity::Busy),
        libc::SYS_epoll_pwait => millis(3),
        libc::SYS_ppoll => pointer(2),
        libc::SYS_pselect6 => pointer(4),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => millis(3),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => millis(2),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => pointer(4),
        _ => None,
    }
}

fn is_terminal(process: u32, descriptor: u64, terminal: &File) -> bool {
    fs::metadata(format!("/proc/{process}/fd/{descriptor}")).is_ok_and(|file| {
        let mut names = [terminal.metadata(), fs::metadata("/dev/tty")].into_iter().flatten();
        names.any(|name| name.rdev() == file.rdev())
    })
}
