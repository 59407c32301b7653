//! The names that a teacher has hidden. They are listed beside the score file, one on each
//! line, so that no row has to be rewritten.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::name::{Name, Player};
use crate::text::encoding::decode;

#[derive(Debug, Default)]
pub struct Hidden {
    pub path: PathBuf,
    names: BTreeMap<Player, Name>,
    /// The changes that are not in the file, oldest first, each with whether it hides its name.
    unwritten: Vec<(Name, bool)>,
}

impl Hidden {
    /// An empty list, for the score file at `scores`.
    pub(super) fn beside(scores: &Path) -> Self {
        Self { path: scores.with_added_extension("hidden"), ..Self::default() }
    }

    pub fn read(&mut self) -> io::Result<()> {
        let bytes = if self.path.is_file() { fs::read(&self.path)? } else { Vec::new() };
        let text = decode(&bytes);
        let names = text.lines().flat_map(Name::stored);
        self.names = names.map(|name| (name.player().clone(), name)).collect();
        self.apply_changes();
        Ok(())
    }

    fn apply_changes(&mut self) {
        for (name, is_hidden) in &self.unwritten {
            match is_hidden {
                true => self.names.insert(name.player().clone(), name.clone()),
                false => self.names.remove(name.player()),
            };
        }
    }

    pub fn contains(&self, name: &Name) -> bool {
        self.names.contains_key(name.player())
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.names.values()
    }

    /// Hides or shows `name` at once, even if the list cannot be written yet.
    pub fn set(&mut self, name: Name, is_hidden: bool) {
        self.unwritten.push((name, is_hidden));
        self.apply_changes();
        let _ = self.save();
    }

    /// Writes the changes that are not in the file, if there are any.
    pub fn save(&mut self) -> io::Result<()> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        // Another server, or the teacher's editor, may have changed the list.
        self.read()?;
        let (draft, lines) = (self.path.with_added_extension("new"), self.names());
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&draft, String::from_iter(lines.map(|name| format!("{name}\n"))))?;
        fs::rename(draft, &self.path).inspect(|()| self.unwritten.clear())
    }
}
