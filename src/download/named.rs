//! The files that are named one by one on the command line.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::beside::{Lot, Lots, all_in, divide, leads_elsewhere};
use super::hints::{Hints, IsResults};
use super::listing::File;
use super::node::Node;
use super::platform;
use super::why::Why;
use crate::submission::{
    Handing, JavaFile, Piece, Source, Student, Submission, Withheld, Work, absolute,
};
use crate::text::printable;

/// A submission for each, in their order.
pub fn named(paths: &[&Path], hints: &Hints) -> Vec<Submission> {
    let mut folders = HashMap::<PathBuf, BTreeSet<PathBuf>>::new();
    for path in paths.iter().map(|path| absolute(path)) {
        folders.entry(path.parent().unwrap_or(&path).into()).or_default().insert(path);
    }
    let lots = folders.iter().flat_map(|(folder, named)| divide(folder, named, hints.is_results));
    let lots = Lots::from_iter(lots);
    let are_uploads = are_uploads(folders.values().flatten(), hints);
    let student = |path: &Path| {
        let as_typed = path.to_string_lossy();
        let title = |path: &Path| Node::at(path, Vec::new()).title();
        let known =
            path.ancestors().find(|it| hints.knows(&title(it))).filter(|_| !hints.knows(&as_typed));
        let uploaded = path.file_name().and_then(|name| platform::student(&name.to_string_lossy()));
        let name = known.map_or(as_typed.clone().into_owned(), title);
        let origin = absolute(known.unwrap_or(path)).parent().map(|it| it.display().to_string());
        let student =
            uploaded.filter(|_| are_uploads).unwrap_or(Student { origin, ..Student::named(&name) });
        Student { program: printable(&as_typed), ..student }
    };
    let submission = |path: &&Path| {
        let Lot { files, disputed } = lots.get(&absolute(path))?;
        let handing = match leads_elsewhere(&files[0].from) {
            true => Handing::Refused(Why::Link.sentence(&path.to_string_lossy())),
            false => Handing::Named(with_the_rest(files, hints.is_results)),
        };
        let withheld =
            |name: &String| Withheld { name: name.clone(), why: Why::Disputed.sentence(name) };
        let work = Work { withheld: disputed.iter().map(withheld).collect(), ..handing.into() };
        Some(Submission { student: student(path), work })
    };
    paths.iter().filter_map(submission).collect()
}

/// Whether those of the `paths` that have a platform's names are, all together, that platform's.
fn are_uploads<'a>(paths: impl Iterator<Item = &'a PathBuf>, hints: &Hints) -> bool {
    let names = BTreeMap::from_iter(paths.filter_map(|path| Some((path.file_name()?, path))));
    let pieces = names.into_values().map(|from| Piece::of(from));
    let fitting = pieces.filter(|piece| platform::student(&piece.name()).is_some());
    let files = Vec::from_iter(fitting.map(|piece| File::read(piece, 0)));
    !platform::claim(&Node::at("".as_ref(), files.iter().collect()), hints).0.is_empty()
}

/// The Cargo project that `file` stands for, with its `src/main.rs` first.
fn project(file: &Path, is_results: IsResults) -> Option<Vec<Piece>> {
    let (depth, _) =
        [(1, "Cargo.toml"), (2, "src/main.rs")].into_iter().find(|(_, end)| file.ends_with(end))?;
    let folder =
        file.ancestors().nth(depth).filter(|folder| folder.join("Cargo.toml").is_file())?;
    let main = Piece { from: folder.join("src/main.rs"), to: "src/main.rs".into() };
    let rest = all_in(folder, file, is_results).into_iter().filter(|it| *it != main);
    Some([main.clone()].into_iter().chain(rest).collect()).filter(|_| !leads_elsewhere(&main.from))
}

/// A Rust file may stand for a project, and a Java file may use the packages beside its own.
fn with_the_rest(files: &[Piece], is_results: IsResults) -> Vec<Piece> {
    let game = &files[0].from;
    if let Some(project) = project(game, is_results) {
        return project;
    }
    let java = |file: &Piece| Source::read(file).filter(|source| source.kind() == Some("java"));
    let root = java(&files[0]).and_then(|source| JavaFile::of(&source).root(game));
    let root = root.filter(|&root| Some(root) != game.parent());
    let others = root.into_iter().flat_map(|root| all_in(root, game, is_results));
    let is_a_helper = |it: &Piece| java(it).is_some_and(|source| !source.has_main);
    files.iter().cloned().chain(others.filter(is_a_helper)).collect()
}
