//! A throwaway working folder and home, so that a run leaves the homework as it was.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, DirEntry};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

use crate::check::recording::File;
use crate::text::encoding::Encoding;
use crate::text::printable;

/// What does not fit these limits is linked instead of copied.
const MOST_ENTRIES: usize = 2000;
const MOST_BYTES: u64 = 32 << 20;
const LARGEST_FILE: u64 = 1 << 20;
const MOST_WRITTEN: usize = 20;

/// Each file's length and time of change.
type Listing = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

#[derive(Debug)]
pub struct Scratch {
    root: TempDir,
    fresh: Listing,
}

impl Scratch {
    /// A scratch folder that holds a copy of `source`.
    pub fn new(source: &Path) -> io::Result<Self> {
        let mut scratch = Self { root: TempDir::new()?, fresh: Listing::new() };
        fs::create_dir(scratch.home())?;
        copy(source, &scratch.work())?;
        scratch.fresh = list(scratch.root.path());
        Ok(scratch)
    }

    pub fn work(&self) -> PathBuf {
        self.root.path().join("work")
    }

    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    /// Whether it is still as good as new, which saves copying it again.
    pub fn is_fresh(&self) -> bool {
        list(self.root.path()) == self.fresh
    }

    /// The small files that were made or changed.
    pub fn written(&self) -> Vec<File> {
        let mut files = list(self.root.path());
        files.retain(|path, stamp| self.fresh.get(path) != Some(stamp) && stamp.0 <= LARGEST_FILE);
        let read = |path: &PathBuf| {
            let bytes = fs::read(path).ok()?;
            let text = match bytes[..] {
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Encoding::detect(&bytes).decode_all(&bytes),
                _ => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            };
            Some(File { name: printable(&path.file_name()?.to_string_lossy()), text: text.ok()? })
        };
        files.keys().filter_map(read).take(MOST_WRITTEN).collect()
    }

    /// `output` without this folder's path, which means nothing to a reader.
    pub fn hide_in(&self, output: &str) -> String {
        let (work, home) = (self.work().display().to_string(), self.home().display().to_string());
        let output = output.replace(&format!("{work}/./"), "").replace(&format!("{work}/"), "");
        output.replace(&work, ".").replace(&home, "~")
    }
}

/// Breadth first, so that the files nearest to the program get the room.
fn copy(source: &Path, target: &Path) -> io::Result<()> {
    let (mut entries_left, mut bytes_left) = (MOST_ENTRIES, MOST_BYTES);
    let mut folders = VecDeque::from([(source.to_owned(), target.to_owned())]);
    while let Some((from, to)) = folders.pop_front() {
        let entries = entries(&from);
        if from != source && entries.len() > entries_left {
            symlink(from, to)?;
            continue;
        }
        entries_left = entries_left.saturating_sub(entries.len());
        fs::create_dir(&to)?;
        for entry in entries {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            // These are large, or other scratch folders, and hold no homework.
            let name = entry.file_name();
            let is_machinery = [".git", ".venv", ".tmp"]
                .iter()
                .any(|start| name.to_string_lossy().starts_with(start));
            match fs::metadata(&from) {
                Ok(found) if found.is_dir() && !is_machinery => folders.push_back((from, to)),
                Ok(found) if found.is_file() && found.len() <= LARGEST_FILE.min(bytes_left) => {
                    bytes_left -= found.len();
                    // A neighbour that cannot be read is no reason to stop.
                    let _ = fs::copy(from, to);
                }
                _ => symlink(from, to)?,
            }
        }
    }
    Ok(())
}

fn entries(folder: &Path) -> Vec<DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten().take(10 * MOST_ENTRIES).collect()
}

/// Links are not followed.
fn list(root: &Path) -> Listing {
    let (mut listing, mut folders) = (Listing::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in entries(&folder) {
            match entry.metadata() {
                Ok(found) if found.is_dir() => folders.push(entry.path()),
                Ok(found) if found.is_file() => {
                    listing.insert(entry.path(), (found.len(), found.modified().ok()));
                }
                _ => {}
            }
        }
    }
    listing
}
