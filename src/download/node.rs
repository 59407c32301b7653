//! A file or a folder of a download.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::listing::{ENVIRONMENTS, File, is_archive};
use super::why::Why;
use crate::submission::names::{is_an_extra, is_listed, is_paperwork, stem};
use crate::submission::{Piece, Source, hides_a_module};

/// A folder that holds one of these is one project.
const MANIFESTS: &str = "Cargo.toml pom.xml build.gradle go.mod";

#[derive(Clone)]
pub struct Node<'a> {
    /// Its place is its path in the download.
    pub piece: Piece,
    /// In the order of their paths.
    pub files: Vec<&'a File>,
}

impl<'a> Node<'a> {
    pub fn at(path: &Path, files: Vec<&'a File>) -> Self {
        let own = files.first().filter(|file| file.piece.to == path);
        let from = own.map_or_else(PathBuf::new, |file| file.piece.from.clone());
        Self { piece: Piece { to: path.to_owned(), from }, files }
    }

    pub fn path(&self) -> &Path {
        &self.piece.to
    }

    /// Apart from those that tools have made.
    pub fn children(&self) -> Vec<Self> {
        self.all_children().into_iter().filter(|child| !child.is_hidden()).collect()
    }

    pub fn all_children(&self) -> Vec<Self> {
        let depth = self.path().iter().count();
        let part = |file: &'a File| file.piece.to.iter().nth(depth);
        let child =
            |files: &[&'a File]| Some(Self::at(&self.path().join(part(files[0])?), files.to_vec()));
        self.files.chunk_by(|one, next| part(one) == part(next)).filter_map(child).collect()
    }

    /// An archive is one too, even if it could not be opened.
    pub fn is_folder(&self) -> bool {
        let is_inside =
            |file: &&File| file.piece.to != self.piece.to || file.why == Some(Why::Empty);
        self.files.iter().any(is_inside) || is_archive(&self.piece)
    }

    pub fn source(&self) -> Option<&'a Source> {
        self.files.first().filter(|_| !self.is_folder())?.source.as_ref()
    }

    pub fn sources(&self) -> impl Iterator<Item = &'a Source> {
        self.files.iter().filter_map(|file| file.source.as_ref())
    }

    /// Whether it has files, and none of them can be a program.
    pub fn is_paperwork(&self) -> bool {
        let is_handed_in = |file: &&&File| file.why.as_ref().is_none_or(Why::may_hide_work);
        // A link, or what cannot be read, may be a folder whatever its name.
        let is_paper = |file: &&File| {
            let is_known = matches!(file.why, None | Some(Why::TooLarge));
            is_known && file.source.is_none() && is_paperwork(&file.piece)
        };
        self.files.iter().filter(is_handed_in).map(is_paper).min() == Some(true)
    }

    fn is_hidden(&self) -> bool {
        let name = self.piece.name();
        // A student who has handed in nothing but what tools made still gets a row.
        let is_a_tools = |file: &&File| match file.why {
            Some(Why::Clutter) => file.piece.to == self.piece.to,
            Some(Why::Environment) => file.piece.to.ancestors().take(2).any(|it| it == self.path()),
            ref why => *why == Some(Why::Results),
        };
        let has_results =
            self.files.iter().any(|file| file.why == Some(Why::Results)) && self.is_paperwork();
        let is_named_so =
            name.starts_with('.') || name == "node_modules" || is_listed(&name, ENVIRONMENTS);
        is_named_so || self.files.iter().all(is_a_tools) || has_results
    }

    pub fn is_a_manifest(&self) -> bool {
        is_listed(&self.piece.name(), MANIFESTS)
    }

    /// Whether it holds a project that all of `folder` belongs to.
    pub fn has_a_manifest_over(&self, folder: &Path) -> bool {
        let manifests = self.files.iter().filter(|file| is_listed(&file.piece.name(), MANIFESTS));
        manifests.filter_map(|file| file.piece.to.parent()).any(|it| folder.starts_with(it))
    }

    /// The programs in it that may be games. A helper is none, and nor is a test or an old version.
    pub fn games(&self) -> Vec<&'a Source> {
        let is_extra = |source: &Source| {
            let mut inside = source.file.to.iter().skip(self.path().iter().count());
            inside.any(|name| is_an_extra(&name.to_string_lossy()))
        };
        let sources = Vec::from_iter(self.sources().filter(|source| !is_extra(source)));
        let imports = |&it: &&'a Source| it.imported.iter().map(|name| (it.file.to.parent(), name));
        let imports = BTreeSet::from_iter(sources.iter().flat_map(imports));
        let is_a_helper = |source: &Source| {
            let mut folders = source.file.to.ancestors().skip(1);
            let is_imported = folders.any(|it| imports.contains(&(Some(it), &stem(&source.file))));
            is_imported && !source.stands_alone() && !hides_a_module(&source.file)
        };
        let (helpers, mut games): (Vec<&Source>, Vec<_>) =
            sources.iter().partition(|it| is_a_helper(it));
        let helpers = BTreeSet::from_iter(helpers.iter().map(|helper| stem(&helper.file)));
        let plays = |it: &Source| it.draws_or_reads() || !it.imported.is_disjoint(&helpers);
        games.retain(|it| it.has_main && plays(it));
        games
    }

    /// What a row for it is called.
    pub fn title(&self) -> String {
        let name = self.piece.name();
        if self.is_folder() && !is_archive(&self.piece) {
            return name.into_owned();
        }
        let plain = name.strip_suffix(".txt").unwrap_or(&name);
        plain.rsplit_once('.').map_or(plain, |(stem, _)| stem).trim_end_matches(".tar").to_owned()
    }
}
