//! The files that are named one by one on the command line.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::Hints;
use super::entry::Entry;
use super::flat::{Flat, Part};
use super::listing::File;
use super::platform;
use super::why::Why;
use crate::check::build::{Student, Submission, Withheld, Work, hides_a_module};
use crate::check::{Piece, absolute};
use crate::text::{printable, quoted};

/// A submission for each, in their order. It gets the whole of its folder, except for what is
/// the others'.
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
        let (files, disputed) = shares.get(&absolute(path))?;
        let shown = path.to_string_lossy();
        let student = student(path).unwrap_or(Student::named(&shown));
        let mut submission =
            Submission::new(student, Work::Named(project(&files[0].from).unwrap_or(files.clone())));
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

/// For each `named` file, the files that it gets and the names of those that are disputed.
fn divide(folder: &Path, named: &BTreeSet<PathBuf>) -> HashMap<PathBuf, (Vec<Piece>, Vec<String>)> {
    let own = named
        .iter()
        .map(|from| Piece { to: from.file_name().unwrap_or_default().into(), from: from.clone() });
    let others =
        Piece::all_in(folder, "".as_ref()).into_iter().filter(|it| !named.contains(&it.from));
    let files = Vec::from_iter(own.chain(others).map(|piece| File::read(piece, 0)));
    let entries = Vec::from_iter(files.iter().map(|file| Entry::at(&file.piece.to, vec![file])));
    let parts = Flat::new(&entries).parts((0..named.len()).map(|place| vec![place]).collect());
    let claimed =
        BTreeSet::from_iter(parts.iter().flat_map(|it| it.own.iter().chain(&it.disputed)));
    let is_common =
        |place: &usize| !claimed.contains(place) && !hides_a_module(&files[*place].piece);
    let common = Vec::from_iter((named.len()..files.len()).filter(is_common));
    let share = |part: &Part| {
        let places = [&part.program].into_iter().chain(&part.own).chain(&common);
        let disputed = part.disputed.iter().map(|&place| files[place].piece.name().into_owned());
        let pieces = places.map(|&place| files[place].piece.clone());
        (files[part.program].piece.from.clone(), (pieces.collect(), disputed.collect()))
    };
    parts.iter().map(share).collect()
}

/// The Cargo project that `file` stands for, with its `src/main.rs` first.
fn project(file: &Path) -> Option<Vec<Piece>> {
    let (depth, _) =
        [(1, "Cargo.toml"), (2, "src/main.rs")].into_iter().find(|(_, end)| file.ends_with(end))?;
    let folder =
        file.ancestors().nth(depth).filter(|folder| folder.join("Cargo.toml").is_file())?;
    let main = Piece { from: folder.join("src/main.rs"), to: "src/main.rs".into() };
    let rest = Piece::all_in(folder, "".as_ref()).into_iter().filter(|it| it.name() != "target");
    Some([main].into_iter().chain(rest).collect())
}
