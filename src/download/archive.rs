//! Reads a zip or a `.tar.gz`. No name in it is ever used as a path on this machine.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::why::Why;

/// A `.tar.gz` has no index, and is read no further than this to make one.
const LONGEST_TAR: u64 = 2_000 << 20;

pub type Content<'a> = io::Result<&'a mut dyn Read>;

pub struct Member {
    pub path: PathBuf,
    pub size: u64,
    /// `Empty` for a folder.
    pub why: Option<Why>,
}

pub enum Archive {
    Zip(ZipArchive<BufReader<File>>),
    Tar(PathBuf),
}

impl Archive {
    pub fn open(path: &Path, extension: &str) -> io::Result<Self> {
        Ok(match extension {
            "zip" => Self::Zip(ZipArchive::new(BufReader::new(File::open(path)?))?),
            _ => Self::Tar(path.to_owned()),
        })
    }

    /// No more than `most` of its members.
    pub fn members(&self, most: usize) -> io::Result<Vec<Member>> {
        match self {
            Self::Zip(zip) => {
                // In Shift-JIS, the second byte of a letter can be that of a backslash.
                let is_a_separator = |pair: &[u8]| pair[0].is_ascii() && pair[1] == b'\\';
                let is_from_windows =
                    zip.file_names_raw().any(|it| it.windows(2).any(is_a_separator));
                let one = |index| {
                    let entry = zip.by_index_data(index)?;
                    // Not every tool says so when a name is in UTF-8.
                    let name = match str::from_utf8(entry.name_raw()) {
                        Ok(name) => name.replace('\\', "/"),
                        Err(_) if is_from_windows => entry.name()?.replace('\\', "/"),
                        Err(_) => entry.name()?.into_owned(),
                    };
                    let why = entry.is_symlink().then_some(Why::Link);
                    Ok(member(&name, entry.size(), why))
                };
                (0..zip.len().min(most)).map(one).collect()
            }
            Self::Tar(path) => {
                let one = |entry: io::Result<tar::Entry<_>>| {
                    let entry = entry?;
                    let why = match entry.header().entry_type() {
                        tar::EntryType::Regular => None,
                        tar::EntryType::Directory => Some(Why::Empty),
                        tar::EntryType::Symlink | tar::EntryType::Link => Some(Why::Link),
                        _ => Some(Why::Clutter),
                    };
                    Ok(member(&entry.path()?.to_string_lossy(), entry.size(), why))
                };
                tar(path)?.entries()?.take(most).map(one).collect()
            }
        }
    }

    /// Gives `take` the place and the content of each member in turn.
    pub fn read(self, mut take: impl FnMut(usize, Content) -> io::Result<()>) -> io::Result<()> {
        match self {
            Self::Zip(mut zip) => (0..zip.len()).try_for_each(|index| match zip.by_index(index) {
                Ok(mut content) => take(index, Ok(&mut content)),
                Err(error) => take(index, Err(error.into())),
            }),
            Self::Tar(path) => (tar(&path)?.entries()?.enumerate())
                .try_for_each(|(index, entry)| take(index, Ok(&mut entry?))),
        }
    }
}

fn tar(path: &Path) -> io::Result<tar::Archive<impl Read + use<>>> {
    let mut tar = tar::Archive::new(MultiGzDecoder::new(File::open(path)?).take(LONGEST_TAR));
    // Two archives may have been joined, each with its own end.
    tar.set_ignore_zeros(true);
    Ok(tar)
}

fn member(name: &str, size: u64, why: Option<Why>) -> Member {
    let is_outside = name.starts_with('/') || name.split('/').any(|part| part == "..");
    let why =
        why.or(is_outside.then_some(Why::Outside)).or(name.ends_with('/').then_some(Why::Empty));
    let path = name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    Member { path, size, why }
}
