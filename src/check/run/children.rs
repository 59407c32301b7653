//! The processes that the checker has started, and all that they start in turn.
//!
//! A process can leave its group, but not its family. On Linux the checker adopts each
//! orphan, so whatever a program leaves behind becomes a child that can be found and ended.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::{self, Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use parking_lot::Mutex;
use rustix::process::{self as system, Pid, Signal, WaitOptions, getpgid, kill_process_group};

/// The children that are no strays: those still in use, and any that the shell handed down.
static KNOWN: LazyLock<Mutex<HashSet<Pid>>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    {
        let _ = system::set_child_subreaper(Some(system::getpid()));
        // Or else a program could write its own report, through the checker's files in /proc.
        let _ = system::set_dumpable_behavior(system::DumpableBehavior::NotDumpable);
    }
    Mutex::new(children().collect())
});

/// Set by Ctrl-C, so that every run is killed and its folder removed.
static CANCELLED: AtomicBool = AtomicBool::new(false);

pub fn cancel() {
    CANCELLED.store(true, Ordering::Relaxed);
}

pub fn is_cancelled() -> bool {
    CANCELLED.load(Ordering::Relaxed)
}

/// A process that leads its own group. Dropping it kills all that it has started.
pub struct Family(pub Child);

impl Family {
    /// One start at a time, so that none is taken for a stray. That also keeps a fresh copy
    /// of an executable from being "busy" in another thread's fork.
    pub fn start(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<Self> {
        let mut known = KNOWN.lock();
        let child = spawn()?;
        known.insert(Pid::from_child(&child));
        Ok(Self(child))
    }

    pub fn leader(&self) -> Pid {
        Pid::from_child(&self.0)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let leader = self.leader();
        let _ = kill_process_group(leader, Signal::KILL);
        let _ = self.0.wait();
        let mut known = KNOWN.lock();
        known.remove(&leader);
        // The children of a stray become strays when it ends.
        let find = |known: &_| Vec::from_iter(children().filter(|&it| is_stray(it, known)));
        while let strays @ [_, ..] = &*find(&known) {
            for &stray in strays {
                let _ = kill_process_group(stray, Signal::KILL);
                match system::kill_process(stray, Signal::KILL) {
                    Ok(()) => _ = system::waitpid(Some(stray), WaitOptions::empty()),
                    Err(_) => _ = known.insert(stray),
                }
            }
        }
    }
}

/// Runs one of the teacher's own tools, while nothing is taken for a stray.
pub fn output(command: &mut Command) -> io::Result<Output> {
    let _known = KNOWN.lock();
    command.stdin(Stdio::null()).output()
}

/// The folder in `/proc` of each thread of the `processes` and their descendants.
pub fn threads(mut processes: Vec<Pid>) -> impl Iterator<Item = PathBuf> {
    let of_the_next = move || {
        let tasks = fs::read_dir(format!("/proc/{}/task", processes.pop()?.as_raw_nonzero()));
        let tasks = Vec::from_iter(tasks.into_iter().flatten().flatten().map(|task| task.path()));
        processes.extend(tasks.iter().flat_map(|task| children_of(task.clone())));
        Some(tasks)
    };
    std::iter::from_fn(of_the_next).flatten()
}

/// The same for a `leader`, and for the orphans in its group.
pub fn threads_of_group(leader: Pid) -> impl Iterator<Item = PathBuf> {
    let orphans = children().filter(|&it| it != leader && getpgid(Some(it)) == Ok(leader));
    threads(orphans.chain([leader]).collect())
}

fn is_stray(child: Pid, known: &HashSet<Pid>) -> bool {
    !known.contains(&child) && !getpgid(Some(child)).is_ok_and(|group| known.contains(&group))
}

/// Orphans go to the first thread.
fn children() -> impl Iterator<Item = Pid> {
    children_of(format!("/proc/self/task/{}", process::id()).into())
}

fn children_of(thread: PathBuf) -> impl Iterator<Item = Pid> {
    let list = fs::read_to_string(thread.join("children"));
    let ids = Vec::from_iter(list.unwrap_or_default().split_whitespace().flat_map(str::parse));
    ids.into_iter().filter_map(Pid::from_raw)
}
