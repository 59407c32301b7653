//! A throwaway working folder and home, so that a run leaves the homework as it was.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fs::{self, DirEntry, Metadata, Permissions};
use std::io::{
    self,
    ErrorKind::{QuotaExceeded, StorageFull},
};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;

use tempfile::TempDir;

use super::dice::Dice;
use crate::check::recording::File;
use crate::text::encoding::Encoding;
use crate::text::printable;

/// What does not fit these limits is linked instead of copied.
const MOST_ENTRIES: usize = 2000;
const MOST_BYTES: u64 = 64 << 20;
/// Larger files are copied last, and are not read for scores.
const LARGE_FILE: u64 = 1 << 20;
const MOST_WRITTEN: usize = 20;

/// Where programs expect to be able to save.
const USUAL_FOLDERS: [&str; 4] = ["Desktop", "Documents", "Downloads", "OneDrive/Desktop"];

/// Each file's length and time of change.
type Listing = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

/// A file or a folder, and its place in a program's working folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub to: PathBuf,
    pub from: PathBuf,
}

impl Piece {
    /// The entries of `folder` in order, placed in `place`.
    pub fn all_in(folder: &Path, place: &Path) -> Vec<Self> {
        let piece =
            |entry: DirEntry| Self { from: entry.path(), to: place.join(entry.file_name()) };
        let mut pieces = Vec::from_iter(entries(folder).into_iter().map(piece));
        pieces.sort();
        pieces
    }

    pub fn children(&self) -> Vec<Self> {
        Self::all_in(&self.from, &self.to)
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.to.file_name().unwrap_or_default().to_string_lossy()
    }
}

#[derive(Debug)]
pub struct Scratch {
    root: TempDir,
    fresh: Listing,
    opened: Once,
}

impl Scratch {
    /// A scratch folder that holds a copy of `files`.
    pub fn new(files: &[Piece]) -> io::Result<Self> {
        let mut scratch = Self { root: temporary()?, fresh: Listing::new(), opened: Once::new() };
        let usual = USUAL_FOLDERS.map(|name| scratch.home().join(name));
        [scratch.work(), scratch.temp()].iter().chain(&usual).try_for_each(fs::create_dir_all)?;
        Dice::install(&scratch.dice())?;
        copy(files, &scratch.work())?;
        scratch.fresh = list(scratch.root());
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
            for (path, _) in walk(self.root()).into_iter().filter(|(_, found)| !found.is_symlink())
            {
                let _ = fs::set_permissions(path, Permissions::from_mode(0o777));
            }
        });
    }

    /// Whether it is still as good as new, which saves copying it again.
    pub fn is_fresh(&self) -> bool {
        list(self.root()) == self.fresh
    }

    /// The small files that were made or changed.
    pub fn written(&self) -> Vec<File> {
        let mut files = list(self.root());
        files.retain(|path, stamp| self.fresh.get(path) != Some(stamp) && stamp.0 <= LARGE_FILE);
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
        let is_notice = |line: &&str| line.starts_with("Picked up JAVA_TOOL_OPTIONS:");
        let output: String = output.split_inclusive('\n').filter(|line| !is_notice(line)).collect();
        let (work, home) = (self.work().display().to_string(), self.home().display().to_string());
        let output = output.replace(&format!("{work}/./"), "").replace(&format!("{work}/"), "");
        let root = self.root().display().to_string();
        output.replace(&work, ".").replace(&home, "~").replace(&root, "..")
    }
}

const TEMPORARY: &str = ".guess-check-";

/// A folder that goes when it is dropped, and that no other scratch folder copies.
pub fn temporary() -> io::Result<TempDir> {
    TempDir::with_prefix(TEMPORARY)
}

/// Tries whether the temporary folder takes what even the smallest run needs.
pub fn has_room() -> io::Result<()> {
    fs::write(Scratch::new(&[])?.temp().join("room"), vec![0; LARGE_FILE as usize])
}

/// Breadth first, so that the files nearest to the program get the room. The first is the
/// program, and is copied whatever its size.
fn copy(files: &[Piece], work: &Path) -> io::Result<()> {
    let (mut entries_left, mut large, mut bytes) = (MOST_ENTRIES, Vec::new(), 0);
    let (mut queue, mut taken) = (VecDeque::from(files.to_vec()), HashSet::new());
    let mut copy_or_link = |piece: &Piece, size: u64| {
        let fits = bytes + size <= MOST_BYTES || files.first() == Some(piece);
        bytes += if fits { size } else { 0 };
        let to = work.join(&piece.to);
        match if fits { fs::copy(&piece.from, to).map(drop) } else { symlink(&piece.from, to) } {
            Err(error) if matches!(error.kind(), StorageFull | QuotaExceeded) => Err(error),
            // A neighbour that cannot be read is no reason to stop.
            _ => Ok(()),
        }
    };
    while let Some(piece) = queue.pop_front() {
        let (to, name) = (work.join(&piece.to), piece.name());
        // A place is made from a student's names, and the checker itself is not confined.
        if !piece
            .to
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(io::Error::other("a file's name leads out of its folder"));
        }
        // Nothing may be written over an earlier piece, or through a link.
        let is_taken = to.ancestors().any(|path| taken.contains(path));
        if is_taken || name == ".git" || name.starts_with(TEMPORARY) {
            continue;
        }
        fs::create_dir_all(to.parent().unwrap_or(work))?;
        match fs::metadata(&piece.from) {
            Ok(found) if found.is_dir() => {
                let children = piece.children();
                // A virtual environment works only where it was made.
                let fits =
                    children.len() <= entries_left && !piece.from.join("pyvenv.cfg").exists();
                if fits || to.exists() {
                    entries_left = entries_left.saturating_sub(children.len());
                    fs::create_dir_all(&to)?;
                    queue.extend(children);
                    continue;
                }
                symlink(&piece.from, &to)?;
            }
            Ok(found) if !found.is_file() => symlink(&piece.from, &to)?,
            Ok(found) if found.len() > LARGE_FILE => large.push((piece.clone(), found.len())),
            Ok(found) => copy_or_link(&piece, found.len())?,
            Err(_) => continue,
        }
        taken.insert(to);
    }
    large.iter().try_for_each(|(piece, size)| copy_or_link(piece, *size))
}

fn entries(folder: &Path) -> Vec<DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten().take(10 * MOST_ENTRIES).collect()
}

/// All that is in `root`. Links are not followed.
fn walk(root: &Path) -> Vec<(PathBuf, Metadata)> {
    let (mut all, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in entries(&folder) {
            let Ok(found) = entry.metadata() else { continue };
            folders.extend(found.is_dir().then(|| entry.path()));
            all.push((entry.path(), found));
        }
    }
    all
}

fn list(root: &Path) -> Listing {
    let files = walk(root).into_iter().filter(|(_, found)| found.is_file());
    files.map(|(path, found)| (path, (found.len(), found.modified().ok()))).collect()
}
