//! Whether a row may hold several students' games, or have the wrong name. The teacher is then asked.

use std::collections::BTreeSet;
use std::path::Path;

use glob::Pattern;

use super::entry::Entry;
use super::flat::is_numbered_by_drive;
use super::listing::is_archive;
use super::share::Share;
use crate::check::build::Source;
use crate::check::build::names::{original, stem};
use crate::text::some;

pub struct Doubt {
    /// A sentence about the paths that raise it.
    pub seen: String,
    /// The values of `--students` for each way to read them.
    pub readings: [Vec<String>; 2],
}

pub fn find(shares: &[Share]) -> Option<Doubt> {
    let rows = Vec::from_iter(shares.iter().filter_map(|share| share.entry.as_ref()));
    let has_games = rows.iter().flat_map(|row| row.sources()).any(Source::looks_like_a_game);
    let is_a_game = |source: &Source| {
        let is_named_so = ["guess", "game"].contains(&&*stem(&source.file).to_lowercase());
        let may_be_a_game = source.looks_like_a_game() || is_named_so || !has_games;
        source.has_main && may_be_a_game
    };
    let crowds = Vec::from_iter(rows.iter().map(|row| rivals(row, &is_a_game)));
    let crowded = Vec::from_iter(rows.iter().zip(&crowds).filter(|(_, rivals)| !rivals.is_empty()));
    // What every student has, such as `alpha` and `beta`, is part of the assignment.
    let names = BTreeSet::from_iter(
        crowds.iter().map(|rivals| Vec::from_iter(rivals.iter().map(Entry::person))),
    );
    let is_set_work = names.len() == 1
        && crowds[0].len() <= rows.len()
        && !crowds[0].iter().any(is_numbered_by_drive);
    // One student may well have two programs side by side, where the others have a `guess.py`.
    let is_for_work = |source: &Source| !is_personal(&source.file.to);
    let is_rare =
        2 * crowded.len() <= rows.len() && rows.iter().flat_map(|it| it.sources()).any(is_for_work);
    let is_telling = |rivals: &[Entry]| !is_rare || is_a_crowd(rivals);
    let (_, rivals) = crowded.iter().find(|(_, rivals)| is_telling(rivals) && !is_set_work)?;

    let deeper = rows.iter().zip(&crowds).map(|(row, rivals)| rivals.first().unwrap_or(row));
    let as_deep = rivals[0].path().iter().count();
    // A section of one student looks like a wrapper.
    let is_alike = |row: &&Entry| {
        row.sources().all(|source| {
            source.file.to.iter().count() >= as_deep + usize::from(rivals[0].is_folder())
        })
    };
    let several = match rows.iter().all(is_alike) {
        true => globs([rivals[0].path()]),
        false => globs(deeper.map(Entry::path)),
    };
    let readings = [globs(rows.iter().map(|row| row.path())), several];
    let paths = some(rivals.iter().map(|entry| entry.path().to_string_lossy()));
    let seen = format!("These could be one student's games, or several students': {paths}.");
    Some(Doubt { seen, readings })
}

/// With no classmates beside it, a late student's `row` may be named after a mere wrapper.
pub fn about_a_newcomer(row: &Entry) -> Option<Doubt> {
    let game = row.sources().max_by_key(|source| source.looks_like_a_game())?;
    let owner = game.file.to.ancestors().find(|path| is_personal(path)).unwrap_or("".as_ref());
    let seen = format!("More than one name could be the student's: {}.", game.file.to.display());
    (owner != row.path()).then(|| Doubt { seen, readings: [globs([row.path()]), globs([owner])] })
}

/// Whether these `entries` are rather sections than students: a class has more students than a
/// student has games. Canvas gives no plain folder, so in one of those two games are enough.
pub fn hold_classes<'a>(entries: impl Iterator<Item = &'a Entry<'a>>) -> bool {
    let entries = Vec::from_iter(entries.filter(|entry| !entry.is_paperwork()));
    let is_a_class = |entry: &&&Entry| {
        let games = rivals(entry, &|source| source.has_main && source.looks_like_a_game());
        games.len() >= entries.len() && (is_a_crowd(&games) || !is_archive(&entry.piece))
    };
    2 * entries.iter().filter(is_a_class).count() >= entries.len().max(1)
}

fn is_a_crowd(rivals: &[Entry]) -> bool {
    rivals.len() > 2 || rivals.iter().any(Entry::is_folder)
}

fn is_personal(path: &Path) -> bool {
    !Entry::at(path, Vec::new()).person().is_empty()
}

/// The games in `folder` that are named for different people, if there are several.
fn rivals<'a>(folder: &Entry<'a>, is_a_game: &impl Fn(&Source) -> bool) -> Vec<Entry<'a>> {
    let mut games = folder.children();
    games.retain(|entry| !entry.is_hidden() && entry.sources().any(is_a_game));
    let copies = BTreeSet::from_iter(games.iter().map(|entry| original(&entry.piece.name()).0));
    let is_a_heap =
        games.len() > copies.len() + 1 && games.iter().all(|it| !it.piece.name().contains('-'));
    if is_a_heap || games.len() > 1 && games.iter().any(is_numbered_by_drive) {
        return games;
    }
    let owner = folder.person();
    let is_anothers = |entry: &&Entry| {
        !entry
            .person()
            .split(' ')
            .all(|word| word.is_empty() || owner.split(' ').any(|own| own == word))
    };
    let people = Vec::from_iter(games.iter().filter(is_anothers).cloned());
    if BTreeSet::from_iter(people.iter().map(Entry::person)).len() > 1 {
        return people;
    }
    games.iter().map(|entry| rivals(entry, is_a_game)).find(|it| !it.is_empty()).unwrap_or_default()
}

/// The fewest globs that match these `paths` and their siblings.
fn globs<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Vec<String> {
    let parents = BTreeSet::from_iter(paths.into_iter().map(Path::parent));
    let depths = BTreeSet::from_iter(parents.iter().map(|it| it.map(|it| it.iter().count())));
    let glob = |parent: &Option<&Path>| match parent {
        None => ".".to_owned(),
        Some(parent) if depths.len() == 1 => "*/".repeat(parent.iter().count()) + "*",
        // A quotation mark would end the value in a shell.
        Some(parent) => {
            String::from_iter(
                parent
                    .iter()
                    .map(|it| Pattern::escape(&it.to_string_lossy()).replace('\'', "?") + "/"),
            ) + "*"
        }
    };
    Vec::from_iter(BTreeSet::from_iter(parents.iter().map(glob)))
}
