//! A file or a folder of a download, and what its name says about whose it is.

use std::path::{Path, PathBuf};

use super::listing::{ENVIRONMENTS, File, is_archive};
use super::why::Why;
use crate::check::Piece;
use crate::check::build::Source;
use crate::check::build::names::{ACCESSORIES, is_document, is_listed, is_paperwork, stem};
use crate::text::pattern;

/// The words with which people name work, and not themselves.
const IMPERSONAL: &str = "guess guessing guesser game games number numbers num random main index app \
    play my the hw homework lab assignment exercise task part project code program solution src lib \
    util utils source submission v ver version attempt try final new copy fixed updated first second \
    easy medium hard level python py java cpp js go rust bin build out dist plan design notes \
    writeup pseudocode output instructions";

/// A word, with any digits after it.
const WORD: &str = r"\d+|[A-Z]?[^A-Z\d\s[:punct:]]+\d*|[A-Z]+\d*";

#[derive(Clone)]
pub struct Entry<'a> {
    /// Its place is its path in the download.
    pub piece: Piece,
    /// In the order of their paths.
    pub files: Vec<&'a File>,
}

impl<'a> Entry<'a> {
    pub fn at(path: &Path, files: Vec<&'a File>) -> Self {
        let own = files.first().filter(|file| file.piece.to == path);
        let from = own.map_or_else(PathBuf::new, |file| file.piece.from.clone());
        Self { piece: Piece { to: path.to_owned(), from }, files }
    }

    pub fn path(&self) -> &Path {
        &self.piece.to
    }

    pub fn children(&self) -> Vec<Self> {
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

    /// Whether it is the work of a tool.
    pub fn is_hidden(&self) -> bool {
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

    /// Whether it can be all that a student handed in.
    pub fn may_be_a_student(&self) -> bool {
        if self.is_hidden() {
            false
        } else if self.is_folder() {
            !is_listed(&self.piece.name(), "docs tests")
        } else if self.is_paperwork() {
            is_document(&self.piece) && !self.person().is_empty()
        } else {
            true
        }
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

    /// The words of its name that could be a person's: `ann lee` for `AnnLee_guess_v2.py`.
    pub fn person(&self) -> String {
        let name = if self.is_folder() && !is_archive(&self.piece) {
            self.title()
        } else {
            stem(&self.piece).replace(".tar", "")
        };
        let (mut words, mut is_after_work) = (Vec::new(), false);
        for word in pattern(WORD).find_iter(&name).map(|word| word.as_str().to_lowercase()) {
            let letters = word.trim_end_matches(char::is_numeric);
            let is_of_work = match letters {
                // A longer number may be a student's.
                _ if word.len() - letters.len() > 2 => false,
                "" => is_after_work,
                _ => {
                    is_listed(letters, IMPERSONAL)
                        || is_listed(letters, ACCESSORIES)
                        || letters.contains("guess")
                }
            };
            is_after_work = is_of_work;
            words.extend((!is_of_work).then_some(word));
        }
        words.join(" ")
    }
}
