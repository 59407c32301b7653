//! A file that may be a program: its language, its text, and the files that it uses.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;

use regex_lite::Captures;

use super::language::{EXECUTABLE, LANGUAGES, Language, Recipe};
use super::names::{extension, is_accessory, is_listed, stem};
use super::notebook;
use super::piece::Piece;
use crate::text::encoding::decode;
use crate::text::{pattern, printable};

/// A notebook keeps its pictures among its code, so it can be this large.
const LARGEST_SOURCE: u64 = 8 << 20;
/// So much is read of a file whose name does not say that it is a program.
const UNNAMED_SOURCE: u64 = 64 << 10;

pub const STRING: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`"#;

const DRAWS: &str = "(?i)rand";
const READS: &str = "(?i)input|scan|read|cin|prompt|gets";

/// Python's own modules that games cannot do without. A file of such a name is nobody's helper.
const CORE_MODULES: &str = "random time math os sys string json csv re datetime secrets";
/// A file named like one of these may be a helper, unless it is a game.
const OTHER_MODULES: &str = "numbers statistics typing types enum pathlib platform pickle turtle \
                             code token copy select signal operator";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub file: Piece,
    pub language: &'static Language,
    /// With plain line ends; for a notebook, the code of its cells.
    pub text: String,
    /// The same without comments, which may name any file and any classmate. The lines stay.
    pub code: String,
    /// Whether it can be run by itself.
    pub has_main: bool,
    /// The names that it imports.
    pub imported: BTreeSet<String>,
}

impl Source {
    pub fn read(file: &Piece) -> Option<Self> {
        let extension = extension(file);
        let known = LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension));
        let may_be_code = known.is_some() || ["", "out", "txt"].contains(&&*extension);
        let is_a_library = file.to.iter().any(|part| part == "node_modules");
        if !may_be_code || is_a_library || !file.from.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        let most = if known.is_some() { LARGEST_SOURCE } else { UNNAMED_SOURCE };
        File::open(&file.from).ok()?.take(most).read_to_end(&mut bytes).ok()?;
        let starts: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
        if known.is_none() && starts.iter().any(|start| bytes.starts_with(start)) {
            let script =
                if bytes.starts_with(b"#!") { String::from_utf8_lossy(&bytes) } else { "".into() };
            return Some(Self { code: script.into_owned(), ..Self::executable(file) });
        }
        let text = decode(&bytes).replace("\r\n", "\n");
        let text = if extension == "ipynb" { notebook::script(&text)? } else { text };
        let signed = || LANGUAGES.iter().find(|language| matches(language.sign, &text));
        Some(Self::new(file, known.or_else(signed)?, text))
    }

    pub fn executable(file: &Piece) -> Self {
        Self::new(file, &EXECUTABLE, String::new())
    }

    fn new(file: &Piece, language: &'static Language, text: String) -> Self {
        let comment = pattern(&format!("{}|({STRING})", language.comment));
        let kept = |found: &Captures| match found.get(1) {
            Some(string) => string.as_str().to_owned(),
            None => found[0].matches('\n').collect(),
        };
        let code = comment.replace_all(&text, kept).into_owned();
        let import = language.import.map(|import| pattern(&format!("(?m){import}")));
        let lines = import.iter().flat_map(|import| import.captures_iter(&code));
        let lists = lines.filter_map(|parts| parts.iter().skip(1).flatten().next());
        // The `tk` of `import tkinter as tk` names no file, though it may be a classmate's initials.
        let modules = lists.flat_map(|list| list.as_str().split(','));
        let modules = modules.filter_map(|module| module.split(" as ").next());
        let names = modules.flat_map(|module| module.split(['.', '/', ' ']));
        let imported = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
        let has_main = language.main.is_none() || matches(language.main, &code);
        Self { file: file.clone(), language, text, code, has_main, imported }
    }

    /// Its path, safe to show.
    pub fn name(&self) -> String {
        printable(&self.file.to.to_string_lossy())
    }

    /// The usual extension of its language; `None` for an executable, which has no text.
    pub fn kind(&self) -> Option<&'static str> {
        self.language.extensions.first().copied()
    }

    /// Whether it both draws a number and reads one.
    pub fn looks_like_a_game(&self) -> bool {
        matches(Some(DRAWS), &self.code) && matches(Some(READS), &self.code)
    }

    pub fn draws_or_reads(&self) -> bool {
        matches(Some(DRAWS), &self.code) || matches(Some(READS), &self.code)
    }

    /// Whether it may be there only to start the real game.
    pub fn is_a_launcher(&self) -> bool {
        matches!(self.language.recipe, Recipe::Shell | Recipe::Executable)
    }

    pub fn is_steered(&self) -> bool {
        matches(self.language.steered, &self.code)
    }

    /// Whether it imports the source file or header `other`.
    pub fn imports(&self, other: &Piece) -> bool {
        let mut kinds = self.language.extensions.iter().chain(self.language.also_imports);
        let is_named = *other != self.file && self.imported.contains(&stem(other));
        is_named && kinds.any(|kind| *kind == extension(other)) && !hides_a_module(other)
    }

    /// Whether it imports the package in `folder`. Java's names are those of classes.
    pub fn imports_the_package(&self, folder: &Piece) -> bool {
        let has_packages = !self.language.extensions.contains(&"java");
        has_packages && self.imported.contains(&*folder.name()) && !hides_a_module(folder)
    }

    /// Whether it would behave differently under another name.
    pub fn depends_on_its_name(&self) -> bool {
        hides_a_module(&self.file)
            || self.imported.contains(&stem(&self.file))
            || self.mentioned().contains(&*self.file.name())
    }

    /// Whether it is a program even if another names it, as every second Java program does `Main`.
    pub fn stands_alone(&self) -> bool {
        self.has_main && self.language.main.is_some()
    }

    /// Whether it is a part of the program `other`, and no program of its own.
    pub fn serves(&self, other: &Self) -> bool {
        let is_a_test = is_accessory(&other.file.to.to_string_lossy());
        !self.stands_alone() && !is_a_test && other.imports(&self.file)
    }

    /// All in its code that could be the name of a file, or with a `/` after it, of a folder.
    pub fn mentioned(&self) -> BTreeSet<&str> {
        let strings = self.code.split(['"', '\'', '`']);
        let words = strings.clone().flat_map(|text| text.split([' ', '\t', '\n', '<', '>', ')']));
        strings.chain(words).flat_map(|path| path.split_inclusive('/')).collect()
    }
}

fn matches(sign: Option<&str>, text: &str) -> bool {
    sign.is_some_and(|sign| pattern(&format!("(?m){sign}")).is_match(text))
}

/// Whether Python would import it in place of one of its own modules.
pub fn hides_a_module(file: &Piece) -> bool {
    let name = file.name();
    let module = name.strip_suffix(".py").unwrap_or(&name);
    let is_a_game = || Source::read(file).is_some_and(|source| source.looks_like_a_game());
    is_listed(module, CORE_MODULES) || is_listed(module, OTHER_MODULES) && is_a_game()
}
