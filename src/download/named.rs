//! The files that are named one by one on the command line.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::Hints;
use super::beside::{Lot, all_in, divide, leads_elsewhere};
use super::entry::Entry;
use super::listing::File;
use super::platform;
use super::why::Why;
use crate::check::build::{JavaFile, Source, Student, Submission, Withheld, Work};
use crate::check::{Piece, absolute};
use crate::text::{printable, quoted};

/// A submission for each, in their order.
pub fn named(paths: &[&Path], hints: &Hints) -> Vec<Submission> {
    let mut folders = HashMap::<PathBuf, BTreeSet<PathBuf>>::new();
    for path in paths.iter().map(|path| absolute(path)) {
        folders.entry(path.parent().unwrap_or(&path).into()).or_default().insert(path);
    }
    let shares = HashMap::<_, _>::from_iter(
        folders.iter().flat_map(|(folder, named)| divide(folder, named)),
    );
    let are_uploads = are_uploads(folders.values().flatten(), hints);
    let student = |path: &Path| {
        let as_typed = Student::named(&path.to_string_lossy());
        let mut entries = path.ancestors().map(|path| Entry::at(path, Vec::new()));
        let known = entries.find(|entry| hints.knows(entry)).map(|it| Student::named(&it.title()));
        let uploaded = platform::student(&path.file_name()?.to_string_lossy());
        let other = known.or(uploaded.filter(|_| are_uploads));
        other.filter(|_| !hints.roll.contains(&as_typed))
    };
    let submission = |path: &&Path| {
        let Lot { files, disputed } = shares.get(&absolute(path))?;
        let shown = path.to_string_lossy();
        let student = student(path).unwrap_or(Student::named(&shown));
        let work = match leads_elsewhere(&files[0].from) {
            true => Work::Refused(format!("{} {}.", quoted(&shown), Why::Link)),
            false => Work::Named(project(&files[0].from).unwrap_or_else(|| with_packages(files))),
        };
        let mut submission = Submission::new(student, work);
        let withheld = |name: &String| Withheld {
            name: name.clone(),
            why: format!("{} {}.", quoted(name), Why::Disputed),
        };
        submission.withheld = disputed.iter().map(withheld).collect();
        submission.label.program = printable(&shown);
        Some(submission)
    };
    paths.iter().filter_map(submission).collect()
}

/// Whether those of the `paths` that have a platform's names are, all together, that platform's.
fn are_uploads<'a>(paths: impl Iterator<Item = &'a PathBuf>, hints: &Hints) -> bool {
    let names = BTreeMap::from_iter(paths.filter_map(|path| Some((path.file_name()?, path))));
    let pieces = names.into_iter().map(|(to, from)| Piece { to: to.into(), from: from.clone() });
    let fitting = pieces.filter(|piece| platform::student(&piece.name()).is_some());
    let files = Vec::from_iter(fitting.map(|piece| File::read(piece, 0)));
    !platform::claim(&Entry::at("".as_ref(), files.iter().collect()), hints).0.is_empty()
}

/// The Cargo project that `file` stands for, with its `src/main.rs` first.
fn project(file: &Path) -> Option<Vec<Piece>> {
    let (depth, _) =
        [(1, "Cargo.toml"), (2, "src/main.rs")].into_iter().find(|(_, end)| file.ends_with(end))?;
    let folder =
        file.ancestors().nth(depth).filter(|folder| folder.join("Cargo.toml").is_file())?;
    let main = Piece { from: folder.join("src/main.rs"), to: "src/main.rs".into() };
    let rest = all_in(folder, file).into_iter().filter(|it| *it != main);
    Some([main.clone()].into_iter().chain(rest).collect()).filter(|_| !leads_elsewhere(&main.from))
}

/// A Java file in a package may use the packages beside its own.
fn with_packages(files: &[Piece]) -> Vec<Piece> {
    let game = &files[0].from;
    let java = Source::read(&files[0]).filter(|source| source.kind() == Some("java"));
    let root = java.and_then(|source| JavaFile::of(&source).root(game));
    let others = root.filter(|&root| Some(root) != game.parent()).map(|root| all_in(root, game));
    let is_a_helper = |file: &Piece| {
        Source::read(file).is_some_and(|source| source.kind() == Some("java") && !source.has_main)
    };
    files.iter().cloned().chain(others.into_iter().flatten().filter(is_a_helper)).collect()
}
