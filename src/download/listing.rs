//! Every file of a download in one list, with its archives unpacked as if they were folders.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::archive::{Archive, Content, Member};
use super::hints::{Exists, IsResults};
use super::why::Why;
use crate::check::is_cancelled;
use crate::submission::names::{extension, is_listed};
use crate::submission::{Piece, Source};

/// The bytes that one submission may have, and a whole download.
pub const SUBMISSION: u64 = 50 << 20;
const DOWNLOAD: u64 = 2_000 << 20;
const MOST_FILES: usize = 200_000;
const TOO_MANY: &str = "it holds more than 200,000 files";
const MOST_DEPTH: usize = 10;
/// An archive in a download may unpack to a submission's size, or to so many times its own.
const MOST_GROWTH: u64 = 20;

/// What tools leave among a student's files. No program needs it, and it may be large.
const CLUTTER: &str = ".git __MACOSX .DS_Store Thumbs.db desktop.ini .idea .vscode __pycache__ \
                       .ipynb_checkpoints target .bin";
/// The usual names of a virtual environment. One of any other name holds `pyvenv.cfg`.
pub const ENVIRONMENTS: &str = ".venv venv env";
/// Its own parts. The rest of the folder stays, since students put their programs there too.
const ENVIRONMENT: &str = "pyvenv.cfg bin lib lib64 include share scripts etc .gitignore";

pub struct File {
    /// Its place is its path in the download.
    pub piece: Piece,
    pub size: u64,
    pub source: Option<Source>,
    /// Why it cannot be used. A whole folder that cannot be is listed as one file.
    pub why: Option<Why>,
}

impl File {
    pub fn read(piece: Piece, size: u64) -> Self {
        Self { source: Source::read(&piece), piece, size, why: None }
    }
}

pub fn is_archive(file: &Piece) -> bool {
    is_listed(&extension(file), "zip gz tgz")
}

pub struct Listing<'a> {
    pub files: Vec<File>,
    /// The folder to unpack into, and what has been put there.
    room: &'a Path,
    unpacked: (usize, u64),
    is_results: IsResults,
}

impl<'a> Listing<'a> {
    /// An error is no student's fault: the `room` is full, say.
    pub fn of(path: &Path, room: &'a Path, is_results: IsResults) -> io::Result<Self> {
        let mut listing = Self { files: Vec::new(), room, unpacked: (0, 0), is_results };
        let whole = Piece { from: path.to_owned(), to: PathBuf::new() };
        match path.is_dir() {
            true => listing.add_folder(whole),
            false => listing.unpack(&whole, &extension(&Piece::of(path)), DOWNLOAD, 0),
        }?;
        listing.files.sort_by(|one, other| one.piece.to.cmp(&other.piece.to));
        Ok(listing)
    }

    fn add_folder(&mut self, folder: Piece) -> io::Result<()> {
        let entries = match fs::read_dir(&folder.from).and_then(Result::<Vec<_>, _>::from_iter) {
            Ok(entries) if entries.is_empty() => return self.leave_out(folder.to, Why::Empty),
            Ok(entries) => entries,
            Err(error) => return self.leave_out(folder.to, Why::Damaged(error.to_string())),
        };
        entries.into_iter().try_for_each(|entry| {
            let piece = Piece { from: entry.path(), to: folder.to.join(entry.file_name()) };
            match (why_needless(&piece.from, &Path::exists, self.is_results), entry.metadata()) {
                (Some(why), _) => self.leave_out(piece.to, why),
                (_, Err(error)) => self.leave_out(piece.to, Why::Damaged(error.to_string())),
                (_, Ok(found)) if found.is_file() => self.add_file(piece, found.len(), 0),
                (_, Ok(found)) if !found.is_dir() => self.leave_out(piece.to, Why::Link),
                _ if piece.name() == "node_modules" => self.add_file(piece, 0, 0),
                _ => self.add_folder(piece),
            }
        })
    }

    fn add_file(&mut self, piece: Piece, size: u64, depth: usize) -> io::Result<()> {
        let extension = extension(&piece);
        if is_archive(&piece) {
            let allowed = SUBMISSION.max(size.saturating_mul(MOST_GROWTH));
            self.unpack(&piece, &extension, allowed, depth + 1)
        } else if is_listed(&extension, "rar 7z") {
            self.leave_out(piece.to, Why::Unsupported)
        } else {
            self.push(File::read(piece, size))
        }
    }

    /// Adds the members of an archive of this `kind`, up to the `most` bytes.
    fn unpack(&mut self, whole: &Piece, kind: &str, most: u64, depth: usize) -> io::Result<()> {
        let (room_for, to) = (MOST_FILES - self.files.len(), whole.to.clone());
        let opened =
            Archive::open(&whole.from, kind).and_then(|it| Ok((it.members(room_for)?, it)));
        let (mut members, archive) = match opened {
            _ if depth > MOST_DEPTH => return self.leave_out(to, Why::TooDeep),
            Ok((members, _)) if members.len() == room_for => {
                return match depth {
                    0 => Err(io::Error::other(TOO_MANY)),
                    _ => self.leave_out(to, Why::Damaged(TOO_MANY.to_owned())),
                };
            }
            Ok((members, _)) if members.is_empty() => return self.leave_out(to, Why::Empty),
            Ok(opened) => opened,
            Err(error) => return self.leave_out(to, Why::Damaged(error.to_string())),
        };
        sift(&mut members, most.min(DOWNLOAD - self.unpacked.1), self.is_results);
        let first = self.unpacked.0;
        let place = |index: usize| self.room.join((first + index).to_string());
        archive.read(|index, content| match members.get_mut(index) {
            _ if is_cancelled() => Err(io::ErrorKind::Interrupted.into()),
            Some(member) if member.why.is_none() => extract(member, content, &place(index)),
            _ => Ok(()),
        })?;
        let places = Vec::from_iter((0..members.len()).map(place));
        let bytes: u64 = members.iter().filter(|it| it.why.is_none()).map(|it| it.size).sum();
        self.unpacked = (first + members.len(), self.unpacked.1 + bytes);

        // A folder is listed only if nothing is in it, and what is left out is listed once.
        let parents = members.iter().flat_map(|member| member.path.ancestors().skip(1));
        let mut listed = HashSet::<&Path>::from_iter(parents);
        members.iter().zip(places).try_for_each(|(Member { path, size, why }, from)| {
            let to = whole.to.join(path);
            match why {
                None => self.add_file(Piece { to, from }, *size, depth),
                Some(why) if listed.insert(path) => self.leave_out(to, why.clone()),
                Some(_) => Ok(()),
            }
        })
    }

    fn leave_out(&mut self, to: PathBuf, why: Why) -> io::Result<()> {
        let piece = Piece { to, from: PathBuf::new() };
        self.push(File { piece, size: 0, source: None, why: Some(why) })
    }

    fn push(&mut self, file: File) -> io::Result<()> {
        if is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if self.files.len() == MOST_FILES {
            return Err(io::Error::other(TOO_MANY));
        }
        self.files.push(file);
        Ok(())
    }
}

pub fn why_needless(path: &Path, exists: Exists, is_results: IsResults) -> Option<Why> {
    let name = path.file_name()?.to_string_lossy();
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let is_its_own = is_listed(&name.to_lowercase(), ENVIRONMENT)
        && (is_listed(&folder, ENVIRONMENTS) || exists(&path.with_file_name("pyvenv.cfg")));
    if is_listed(&name, CLUTTER) || name.starts_with("._") {
        Some(Why::Clutter)
    } else if is_its_own {
        Some(Why::Environment)
    } else {
        is_results(path, exists).then_some(Why::Results)
    }
}

/// Marks the members that are not to be unpacked, so that they cost no time.
fn sift(members: &mut [Member], allowed: u64, is_results: IsResults) {
    let paths = HashSet::<PathBuf>::from_iter(members.iter().map(|member| member.path.clone()));
    for member in &mut *members {
        let why = |path: &Path| {
            Some((path.to_owned(), why_needless(path, &|it| paths.contains(it), is_results)?))
        };
        let file = Piece { to: member.path.clone(), from: PathBuf::new() };
        if let Some((folder, why)) = file.to.ancestors().filter_map(why).last() {
            (member.path, member.why) = (folder, Some(why));
        } else if member.size > SUBMISSION && !is_archive(&file) {
            member.why = Some(Why::TooLarge);
        }
    }
    let wanted = members.iter_mut().filter(|member| member.why.is_none()).collect();
    for member in shed(wanted, |member| member.size, allowed) {
        member.why = Some(Why::TooLarge);
    }
}

/// The largest of `all`, without which the rest has no more bytes than are `allowed`.
pub fn shed<T>(mut all: Vec<T>, size: impl Fn(&T) -> u64, allowed: u64) -> Vec<T> {
    all.sort_by_key(|one| Reverse(size(one)));
    let mut left = allowed;
    while let Some(rest) = all.last().and_then(|one| left.checked_sub(size(one))) {
        left = rest;
        all.pop();
    }
    all
}

/// Trouble in reading is the member's own, and trouble in writing is everybody's.
fn extract(member: &mut Member, content: Content, to: &Path) -> io::Result<()> {
    let mut bytes = Vec::new();
    // The size that a member declares may be a lie.
    let why = match content.and_then(|it| it.take(member.size + 1).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 == member.size => return fs::write(to, bytes),
        Ok(_) => "it is not of the size that is declared".to_owned(),
        Err(error) => error.to_string(),
    };
    member.why = Some(Why::Damaged(why));
    Ok(())
}
