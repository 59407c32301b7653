//! Fills a folder with a student's files, and takes stock of it.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, Metadata, Permissions, ReadDir};
use std::io;
use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use crate::submission::Piece;

/// Each entry, and for a plain file its length and time of change.
pub type Stock = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

/// A folder that holds anything is a library, such as `node_modules`, and is only linked.
pub fn copy(files: &[Piece], work: &Path) -> io::Result<()> {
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
        let made =
            fs::create_dir_all(to.parent().unwrap_or(work)).and_then(|()| {
                match fs::read_dir(from).map(|mut entries| entries.next()) {
                    Ok(Some(_)) => symlink(from, &to),
                    Ok(None) => fs::create_dir(&to),
                    Err(_) => fs::copy(from, &to).map(drop),
                }
            });
        match made {
            Err(error) if matches!(error.kind(), StorageFull | QuotaExceeded) => return Err(error),
            // A neighbour that cannot be read is no reason to stop.
            _ => taken.insert(to),
        };
    }
    Ok(())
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

pub fn stock(root: &Path) -> Stock {
    let stamp = |found: &Metadata| match found.is_file() {
        true => (found.len(), found.modified().ok()),
        false => (0, None),
    };
    walk(root).map(|(path, found)| (path, stamp(&found))).collect()
}
