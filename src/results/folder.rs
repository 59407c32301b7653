//! The files of the results, which change all at once or not at all.
//!
//! New files are written to a folder of their own. Renaming that folder makes the change count.
//! They are then moved into place, and if that is cut short, whoever comes next finishes it.
//! A file is replaced or removed only if it is still as it was written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::error::Error;
use crate::marks::{HANDED_IN, is_inside};

pub const MARKS: &str = "marks.csv";
pub const CLASS_PAGE: &str = "index.html";
pub const FEEDBACK: &str = "feedback";
pub const UPLOAD: &str = "upload";
pub const ASSIGNMENT: &str = "assignment.toml";
pub const FINDINGS: &str = "findings.json";
pub const DECISIONS: &str = "decisions.json";
pub const EXPORTED: &str = "exported.json";
/// All other files are made from these, or were handed in.
pub const RECORDS: [&str; 4] = [ASSIGNMENT, FINDINGS, DECISIONS, EXPORTED];
/// The reports of a check that has not come to its end.
pub const PROGRESS: &str = ".progress.jsonl";
/// The checksum of each file, as it was written.
const WRITTEN: &str = ".written.json";
/// For pages that may have been edited, in a folder that has lost its checksums.
pub const ASIDE: &str = "set-aside";
const DRAFT: &str = ".draft";
const READY: &str = ".ready";

/// Whether `path` is one of the results of an earlier run, given which paths exist.
pub fn is_part(path: &Path, exists: &dyn Fn(&Path) -> bool) -> bool {
    let made = [MARKS, CLASS_PAGE, FEEDBACK, UPLOAD, EXPORTED];
    let kept = [HANDED_IN, ASSIGNMENT, FINDINGS, DECISIONS, PROGRESS, WRITTEN, DRAFT, READY, ASIDE];
    let has_its_name = made.iter().chain(&kept).any(|name| path.ends_with(name));
    has_its_name
        && [WRITTEN, PROGRESS, FINDINGS].iter().any(|sign| exists(&path.with_file_name(sign)))
}

pub fn is_in(folder: &str, name: &str) -> bool {
    Path::new(name).starts_with(folder)
}

pub enum Content {
    Made(Vec<u8>),
    Copy(PathBuf),
    /// It has just been read, so it holds whatever else was written there.
    Data(Vec<u8>),
}

/// By their paths in the folder.
pub type Files = BTreeMap<String, Content>;

type Checksums = BTreeMap<String, u32>;

/// No other `guess` reads or changes the folder while this lives.
pub struct Folder {
    pub path: PathBuf,
    written: Checksums,
    lock: File,
}

impl Folder {
    pub fn lock(path: &Path) -> Result<Self, Error> {
        let open = || {
            let lock = File::open(path)?;
            lock.lock()?;
            finish(path)?;
            Ok(Self { path: path.to_owned(), written: checksums(path), lock })
        };
        open().map_err(Error::cannot("open", path))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.written.keys().map(String::as_str)
    }

    /// It is an error if it holds anything but a first check's notes, or decisions to go on with.
    pub fn refuse_strangers(&self) -> Result<(), Error> {
        let entries = fs::read_dir(&self.path).map_err(Error::cannot("read", &self.path))?;
        let names = entries.flatten().map(|it| it.file_name().to_string_lossy().into_owned());
        let mut strangers = names.filter(|name| !name.starts_with('.') && name != DECISIONS);
        match strangers.next() {
            Some(name) if !self.written.contains_key(FINDINGS) => Err(Error::Refused(format!(
                "{} holds {name} and no results that can be added to, so it was left as it is; give a new folder with --out",
                self.path.display()
            ))),
            _ => Ok(()),
        }
    }

    /// For a folder that was copied without its checksums. The `kept` files are taken as they are.
    /// A page that differs from the one that is `made` now may hold the teacher's words, and is
    /// moved aside.
    pub fn adopt(&mut self, kept: &[&str], made: &Files) -> io::Result<()> {
        let sum = |name: &str| Content::Copy(self.path.join(name)).checksum().ok();
        let kept = kept.iter().filter(|name| is_inside(name));
        self.written.extend(kept.filter_map(|&name| Some((name.to_owned(), sum(name)?))));
        let uploads = fs::read_dir(self.path.join(UPLOAD)).into_iter().flatten().flatten();
        let mut aside = Vec::from_iter(uploads.map(|it| Path::new(UPLOAD).join(it.file_name())));
        for (name, content) in made {
            let Some(found) = sum(name) else { continue };
            if found == content.checksum()? {
                self.written.insert(name.clone(), found);
            } else if name.ends_with(".html") {
                aside.push(name.into());
            }
        }
        for name in aside {
            let to = self.path.join(ASIDE).join(&name);
            let copies = (2..).map(|copy| to.with_added_extension(copy.to_string()));
            let free = [to.clone()].into_iter().chain(copies).find(|it| !it.exists());
            to.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(self.path.join(name), free.unwrap_or_default())?;
        }
        Content::data(&self.written).write(&self.path.join(WRITTEN)).map(drop)
    }

    /// Whether `name` was written with this `content`.
    pub fn has(&self, name: &str, content: &Content) -> bool {
        content.checksum().is_ok_and(|sum| self.written.get(name) == Some(&sum))
    }

    /// It is an error if the file is there, and not as it was written.
    pub fn verify(&self, name: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        let is_as_written = !path.exists() || self.has(name, &Content::Copy(path.clone()));
        if is_as_written { Ok(()) } else { Err(Error::Edited(path)) }
    }

    /// Verifies each file of ours that is wanted, and the class's two.
    pub fn verify_all(&self, is_wanted: impl Fn(&str) -> bool) -> Result<(), Error> {
        let wanted = self.names().filter(|name| is_wanted(name));
        wanted.chain([MARKS, CLASS_PAGE]).try_for_each(|name| self.verify(name))
    }

    /// Writes `files`, and removes each other file of ours that `stays` does not hold for.
    pub fn commit(&mut self, mut files: Files, stays: impl Fn(&str) -> bool) -> Result<(), Error> {
        let mut written = self.written.clone();
        written.retain(|name, _| files.contains_key(name) || stays(name));
        let is_data = |content: &Content| matches!(content, Content::Data(_));
        let is_in_place =
            |name: &str, new: &Content| self.has(name, new) && self.path.join(name).exists();
        files.retain(|name, new| is_data(new) || !is_in_place(name, new));
        let removed = Vec::from_iter(self.names().filter(|name| !written.contains_key(*name)));
        // A student's new file may take the place of their old folder, or differ only in capitals.
        let lowered = Vec::from_iter(removed.iter().map(|old| old.to_lowercase()));
        let makes_way = |name: &str| lowered.iter().any(|old| is_in(&name.to_lowercase(), old));
        let is_in_the_way = |name: &str| self.path.join(name).exists() && !makes_way(name);
        let replaced = files.iter().filter(|(name, new)| !is_data(new) && is_in_the_way(name));
        let mut lost = removed.iter().copied().chain(replaced.map(|(name, _)| name.as_str()));
        lost.try_for_each(|name| self.verify(name))?;
        if files.is_empty() && written == self.written {
            return Ok(());
        }
        let draft = self.path.join(DRAFT);
        let write = || {
            let _ = fs::remove_dir_all(&draft);
            for (name, content) in files.iter().filter(|(name, _)| is_inside(name)) {
                written.insert(name.clone(), content.write(&draft.join(name))?);
            }
            Content::data(&written).write(&draft.join(WRITTEN))?;
            fs::rename(&draft, self.path.join(READY))?;
            finish(&self.path)?;
            self.written = written;
            self.lock.sync_all()
        };
        let outcome = write().inspect_err(|_| _ = fs::remove_dir_all(&draft));
        outcome.map_err(Error::cannot("write", &self.path))
    }
}

impl Content {
    pub fn data(data: impl serde::Serialize) -> Self {
        Self::Data(serde_json::to_vec_pretty(&data).unwrap_or_default())
    }

    fn checksum(&self) -> io::Result<u32> {
        Ok(match self {
            Self::Made(bytes) | Self::Data(bytes) => crc32fast::hash(bytes),
            Self::Copy(from) => crc32fast::hash(&fs::read(from)?),
        })
    }

    /// Gives the checksum, once the content is on the disk.
    fn write(&self, path: &Path) -> io::Result<u32> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match self {
            Self::Made(bytes) | Self::Data(bytes) => fs::write(path, bytes)?,
            Self::Copy(from) => _ = fs::copy(from, path)?,
        }
        File::open(path)?.sync_all()?;
        self.checksum()
    }
}

fn checksums(folder: &Path) -> Checksums {
    let bytes = fs::read(folder.join(WRITTEN)).unwrap_or_default();
    let all: Checksums = serde_json::from_slice(&bytes).unwrap_or_default();
    all.into_iter().filter(|(name, _)| is_inside(name)).collect()
}

/// Carries out the change that is ready, if there is one. Each step can be done twice.
fn finish(folder: &Path) -> io::Result<()> {
    let ready = folder.join(READY);
    if ready.join(WRITTEN).exists() {
        let new = checksums(&ready);
        for name in checksums(folder).keys().filter(|name| !new.contains_key(*name)) {
            let _ = fs::remove_file(folder.join(name));
            let parents = Path::new(name).ancestors().skip(1).filter(|it| it.file_name().is_some());
            parents.for_each(|parent| _ = fs::remove_dir(folder.join(parent)));
        }
        fs::rename(ready.join(WRITTEN), folder.join(WRITTEN))?;
    }
    match move_into(&ready, folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

fn move_into(from: &Path, to: &Path) -> io::Result<()> {
    for entry in io::Result::<Vec<_>>::from_iter(fs::read_dir(from)?)? {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() && to.is_dir() { move_into(&from, &to) } else { fs::rename(from, to) }?;
    }
    fs::remove_dir(from)
}
