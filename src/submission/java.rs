//! What a Java file must be called, and which of its classes starts the program.

use std::fs;
use std::path::{Path, PathBuf};

use super::names::stem;
use super::source::Source;
use crate::text::pattern;

pub const LITERAL: &str = r#""(\\.|[^"\\\n])*"|'.'"#;

const DECLARATION: &str =
    r"\b(public\s+)?(?:final\s+|abstract\s+)*(?:class|interface|enum|record)\s+([^\s<({/]+)";

/// The name that errors give to `source`. Java's files are renamed after their classes.
pub fn run_name(source: &Source) -> String {
    match source.kind() {
        Some("java") => format!("{}.java", JavaFile::of(source).classes[0]),
        _ => source.file.name().replace(".txt", ""),
    }
}

pub struct JavaFile {
    package: Vec<String>,
    /// The one that the file is named after comes first.
    classes: Vec<String>,
}

impl JavaFile {
    pub fn of(source: &Source) -> Self {
        let code = pattern(LITERAL).replace_all(&source.code, "");
        let package = pattern(r"\bpackage\s+(\w+(?:\.\w+)*)\s*;").captures(&code);
        let package = package.iter().flat_map(|parts| parts[1].split('.')).map(str::to_owned);
        let is_inner =
            |at: usize| code[..at].matches('{').count() > code[..at].matches('}').count();
        let mut outer = Vec::from_iter(pattern(DECLARATION).captures_iter(&code));
        outer.retain(|parts| parts.get(0).is_some_and(|all| !is_inner(all.start())));
        // The public one first.
        outer.sort_by_key(|parts| parts.get(1).is_none());
        // Newer Java lets a file do without a class.
        let own_name = stem(&source.file).replace(|c: char| !c.is_alphanumeric(), "_");
        let classes = outer.iter().map(|parts| parts[2].to_owned()).chain([own_name]).collect();
        Self { package: package.collect(), classes }
    }

    pub fn place(&self) -> PathBuf {
        PathBuf::from(self.package.join("/")).join(format!("{}.java", self.classes[0]))
    }

    /// The folder that holds the packages, if the file at `path` lies in its own.
    pub fn root<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let is_in_place = path.parent()?.ends_with(self.package.join("/"));
        path.ancestors().nth(1 + self.package.len()).filter(|_| is_in_place)
    }

    /// The first class whose file among the compiled `classes` has a `main` method.
    pub fn main_class(&self, classes: &Path) -> String {
        let has_main = |name: &&String| {
            let file = classes.join(self.package.join("/")).join(format!("{name}.class"));
            memchr::memmem::find(&fs::read(file).unwrap_or_default(), b"\x01\0\x04main").is_some()
        };
        let name = self.classes.iter().find(has_main).unwrap_or(&self.classes[0]);
        [&self.package[..], std::slice::from_ref(name)].concat().join(".")
    }
}
