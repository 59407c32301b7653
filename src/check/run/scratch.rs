//! A throwaway working folder and home, so that a run leaves the homework as it was.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, Metadata, Permissions, ReadDir};
use std::io::{self, ErrorKind::QuotaExceeded, ErrorKind::StorageFull};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::check::dice::Dice;
use crate::check::recording::File;
use crate::submission::Piece;

/// Larger files are not read for scores.
const LARGE_FILE: u64 = 1 << 20;
const MOST_WRITTEN: usize = 20;

/// Where programs expect to be able to save.
const USUAL_FOLDERS: [&str; 4] = ["Desktop", "Documents", "Downloads", "OneDrive/Desktop"];

/// Each entry, and for a plain file its length and time of change.
type Stock = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

#[derive(Debug)]
pub struct Scratch {
    root: TempDir,
    fresh: Stock,
    opened: Once,
}

impl Scratch {
    /// A scratch folder that holds a copy of `files`.
    pub fn new(files: &[Piece]) -> io::Result<Self> {
        let mut scratch = Self { root: temporary()?, fresh: Stock::new(), opened: Once::new() };
        let usual = USUAL_FOLDERS.map(|name| scratch.home().join(name));
        [scratch.work(), scratch.temp()].iter().chain(&usual).try_for_each(fs::create_dir_all)?;
        Dice::install(&scratch.dice())?;
        copy(files, &scratch.work())?;
        scratch.fresh = stock(scratch.root());
        Ok(scratch)
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn work(&self) -> PathBuf {
        self.root().join("work")
    }

    pub fn home(&self) -> PathBuf {
        self.root().join("home")
    }

    pub fn temp(&self) -> PathBuf {
        self.root().join("temp")
    }

    pub fn dice(&self) -> PathBuf {
        self.root().join("dice")
    }

    /// Lets a program that runs as another user save its files.
    pub fn open_to_all(&self) {
        let _ = fs::set_permissions(self.root(), Permissions::from_mode(0o711));
        // Only what was made here, so that no link of the program's can lead outside.
        self.opened.call_once(|| {
            for (path, _) in walk(self.root()).filter(|(_, found)| !found.is_symlink()) {
                let _ = fs::set_permissions(path, Permissions::from_mode(0o777));
            }
        });
    }

    /// How many files it was given, and their bytes.
    pub fn size(&self) -> (usize, u64) {
        (self.fresh.len(), self.fresh.values().map(|(length, _)| length).sum())
    }

    /// Whether it is still as good as new, which saves copying it again.
    pub fn is_fresh(&self) -> bool {
        stock(self.root()) == self.fresh
    }

    /// The small files that were made or changed.
    pub fn written(&self) -> Vec<File> {
        let mut files = stock(self.root());
        files.retain(|_, (length, time)| time.is_some() && *length <= LARGE_FILE);
        files.retain(|path, stamp| self.fresh.get(path) != Some(stamp));
        let read = |path: &PathBuf| {
            Some(File::new(&path.file_name()?.to_string_lossy(), &fs::read(path).ok()?))
        };
        files.keys().filter_map(read).take(MOST_WRITTEN).collect()
    }

    /// `output` without this folder's path, which means nothing to a reader.
    pub fn hide_in(&self, output: &str) -> String {
        let is_notice = |line: &&str| line.starts_with("Picked up JAVA_TOOL_OPTIONS:");
        let output: String = output.split_inclusive('\n').filter(|line| !is_notice(line)).collect();
        let (work, home) = (self.work().display().to_string(), self.home().display().to_string());
        let output = output.replace(&format!("{work}/./"), "").replace(&format!("{work}/"), "");
        let root = self.root().display().to_string();
        output.replace(&work, ".").replace(&home, "~").replace(&root, "..")
    }
}

/// A folder that goes when it is dropped, and that no other user can read.
pub fn temporary() -> io::Result<TempDir> {
    let private = Permissions::from_mode(0o700);
    tempfile::Builder::new().prefix(".guess-check-").permissions(private).tempdir()
}

/// Tries whether the temporary folder takes what even the smallest run needs.
pub fn has_room() -> io::Result<()> {
    fs::write(Scratch::new(&[])?.temp().join("room"), vec![0; LARGE_FILE as usize])
}

fn copy(files: &[Piece], work: &Path) -> io::Result<()> {
    let mut taken = HashSet::new();
    for Piece { from, to } in files {
        // A place is made from a student's names, and the checker itself is not confined.
        if !to.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(io::Error::other("a file's name leads out of its folder"));
        }
        let to = work.join(to);
        // Nothing may be written over an earlier piece, or through a link.
        if to.ancestors().any(|path| taken.contains(path)) {
            continue;
        }
        let made = fs::create_dir_all(to.parent().unwrap_or(work)).and_then(|()| put(from, &to));
        match made {
            Err(error) if matches!(error.kind(), StorageFull | QuotaExceeded) => return Err(error),
            // A neighbour that cannot be read is no reason to stop.
            _ => taken.insert(to),
        };
    }
    Ok(())
}

/// A folder that holds anything is a library, such as `node_modules`, and is only linked.
fn put(from: &Path, to: &Path) -> io::Result<()> {
    match fs::read_dir(from).map(|mut entries| entries.next()) {
        Ok(Some(_)) => symlink(from, to),
        Ok(None) => fs::create_dir(to),
        Err(_) => fs::copy(from, to).map(drop),
    }
}

/// All that is in `root`. Links are not followed.
pub fn walk(root: &Path) -> impl Iterator<Item = (PathBuf, Metadata)> + use<> {
    let (mut folders, mut open) = (vec![root.to_owned()], None::<ReadDir>);
    std::iter::from_fn(move || {
        loop {
            let Some(Ok(entry)) = open.as_mut().and_then(Iterator::next) else {
                open = fs::read_dir(folders.pop()?).ok();
                continue;
            };
            let Ok(found) = entry.metadata() else { continue };
            if found.is_dir() {
                // A program can make a folder that could be neither measured nor removed.
                if found.permissions().mode() & 0o700 != 0o700 {
                    let _ = fs::set_permissions(entry.path(), Permissions::from_mode(0o700));
                }
                folders.push(entry.path());
            }
            return Some((entry.path(), found));
        }
    })
}

fn stock(root: &Path) -> Stock {
    let stamp = |found: &Metadata| match found.is_file() {
        true => (found.len(), found.modified().ok()),
        false => (0, None),
    };
    walk(root).map(|(path, found)| (path, stamp(&found))).collect()
}
