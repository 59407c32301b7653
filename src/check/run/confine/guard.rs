//! Watches all that one program uses, and ends it if that is too much. The system's own limits
//! count only one process or one file, or else all of the teacher's together.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process_group};

use super::limits::Limits;
use crate::check::excuse::Deed;
use crate::check::run::children;
use crate::check::run::scratch::{Scratch, walk};

const BETWEEN_LOOKS: Duration = Duration::from_millis(25);

/// It watches until it is dropped.
pub struct Guard {
    seen: Arc<OnceLock<Deed>>,
    _watching: Sender<()>,
}

impl Guard {
    pub fn watch(leader: Pid, scratch: &Scratch, mut limits: Limits) -> io::Result<Self> {
        let (root, (files, bytes)) = (scratch.root().to_owned(), scratch.size());
        (limits.files, limits.written) = (limits.files + files, limits.written + bytes);
        let (_watching, dropped) = channel();
        let guard = Self { seen: Arc::default(), _watching };
        let seen = Arc::clone(&guard.seen);
        thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                if let Some(deed) = excess(leader, &root, &limits) {
                    seen.get_or_init(|| deed);
                    let _ = kill_process_group(leader, Signal::KILL);
                }
            }
        })?;
        Ok(guard)
    }

    /// Why it has ended the program, if it has.
    pub fn seen(&self) -> Option<Deed> {
        self.seen.get().copied()
    }
}

fn excess(leader: Pid, root: &Path, limits: &Limits) -> Option<Deed> {
    let threads = Vec::from_iter(children::threads_of_group(leader).take(limits.threads + 1));
    if threads.len() > limits.threads {
        return Some(Deed::Processes);
    }
    // Threads share their process's memory and files.
    let processes = HashMap::<_, _>::from_iter(threads.iter().map(|it| (it.parent(), it)));
    if processes.values().filter_map(|it| memory(it)).sum::<u64>() > limits.memory {
        return Some(Deed::Memory);
    }
    let deleted = processes.values().flat_map(|it| deleted_but_open(it));
    let all = walk(root).map(|(_, file)| file).chain(deleted).take(limits.files + 1);
    let sizes = HashMap::<_, _>::from_iter(all.map(|it| (it.ino(), it.len())));
    let has_too_much = sizes.len() > limits.files || sizes.values().sum::<u64>() > limits.written;
    has_too_much.then_some(Deed::Writing)
}

fn memory(thread: &Path) -> Option<u64> {
    let status = fs::read_to_string(thread.join("status")).ok()?;
    let kilobytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

fn deleted_but_open(thread: &Path) -> impl Iterator<Item = Metadata> + use<> {
    let open = fs::read_dir(thread.join("fd")).into_iter().flatten().flatten();
    open.flat_map(|entry| fs::metadata(entry.path())).filter(|file| file.nlink() == 0)
}
