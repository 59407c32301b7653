//! Who is who in a download that no platform has named.
//!
//! Wrappers and sections are looked into. Then each folder and each program is one student,
//! unless all together are one project.

use std::collections::BTreeSet;
use std::path::Path;

use glob::{MatchOptions, Pattern};

use super::Hints;
use super::entry::Entry;
use super::flat::{Flat, Part};
use super::share::Share;
use super::why::Why;
use crate::check::build::Source;
use crate::check::build::names::{is_accessory, is_document, is_named, original};
use crate::text::pattern;

/// A folder that holds one of these is one project.
const PROJECT_SIGNS: [&str; 5] = ["Cargo.toml", "pom.xml", "build.gradle", "go.mod", "src"];

const SECTION: &str = concat!(
    r"^(?i:period|section|class|block|hour|cohort)(?:[ _-]?(?:\d+[a-zA-Z]?|[A-Z])|[ _-][a-z])$",
    r"|^(?i)\d+(st|nd|rd|th)[ _-]?(period|hour|block)$",
);

pub fn is_a_section(name: &str) -> bool {
    pattern(SECTION).is_match(name)
}

pub struct Rule<'a> {
    pub hints: &'a Hints<'a>,
    /// The folders in which a platform has named other files.
    pub platforms: BTreeSet<&'a Path>,
}

impl Rule<'_> {
    pub fn split<'a>(&self, folder: &Entry<'a>) -> Vec<Share<'a>> {
        let mut entries = folder.children();
        entries.retain(|entry| !entry.is_hidden());
        let is_a_platforms = self.platforms.contains(folder.path());
        // Beside a platform's files, a document is the teacher's or the platform's.
        entries.retain(|entry| !is_a_platforms || !entry.is_paperwork());
        let flat = Flat::new(&entries);
        let programs = flat.programs();
        let parts = flat.divide(&programs);
        let claimed =
            parts.iter().flat_map(|it| it.own.iter().chain(&it.disputed).chain([&it.program]));
        let claimed = BTreeSet::from_iter(claimed);
        let rest = entries.iter().enumerate().filter(|(place, _)| !claimed.contains(place));
        let rest =
            Vec::from_iter(rest.map(|(_, entry)| entry).filter(|entry| entry.may_be_a_student()));
        let programs = Vec::from_iter(programs.iter().map(|&place| &entries[place]));

        // One late student alone looks like a project, or like a wrapper.
        if !self.is_section(folder) && !entries.iter().any(|entry| self.hints.knows(entry)) {
            let has_a_sign =
                entries.iter().any(|entry| PROJECT_SIGNS.contains(&&*entry.piece.name()));
            match (&programs[..], &rest[..]) {
                _ if has_a_sign || self.is_one_project(&programs, &rest) => {
                    return vec![Share::of(folder)];
                }
                ([], [wrapper]) if wrapper.is_folder() => return self.split(wrapper),
                _ => {}
            }
        }
        let inside = |entry: &Entry<'a>| {
            if self.is_section(entry) { self.split(entry) } else { vec![Share::of(entry)] }
        };
        parts
            .iter()
            .map(|part| share(part, &entries))
            .chain(rest.into_iter().flat_map(inside))
            .collect()
    }

    fn is_section(&self, entry: &Entry) -> bool {
        entry.is_folder() && is_a_section(&entry.title()) || self.platforms.contains(entry.path())
    }

    /// Whether these `programs`, and the `rest` that could be students, have one game among them.
    fn is_one_project(&self, programs: &[&Entry], rest: &[&Entry]) -> bool {
        // In `ada_guess_the_computer.py` the first word is a student's name.
        let is_an_extra = |entry: &Entry| {
            entry.piece.name().split(|c: char| !c.is_alphabetic()).next().is_some_and(is_accessory)
        };
        let games = Vec::from_iter(programs.iter().filter(|entry| !is_an_extra(entry)));
        let Some(game) = games.first().copied().or(programs.first()) else {
            return rest.is_empty();
        };
        let is_a_classmate = |entry: &&Entry| match entry.is_folder() {
            true => !is_accessory(&entry.piece.name()) && !entry.is_paperwork(),
            // Two names are two people.
            false => is_document(&entry.piece) && !game.person().is_empty(),
        };
        let is_a_copy =
            |other: &&&Entry| original(&other.piece.name()).0 == original(&game.piece.name()).0;
        let is_somebodys = |entry: &Entry| {
            !entry.person().is_empty() && entry.source().is_some_and(Source::looks_like_a_game)
        };
        let is_a_sidekick = |one: &Entry, other: &Entry| {
            is_named(&one.piece, self.hints.file) && !is_somebodys(other)
        };
        let has_one_game = match games[..] {
            [] => programs.len() == 1,
            [one, other] if is_a_sidekick(one, other) || is_a_sidekick(other, one) => true,
            _ => {
                games.iter().all(is_a_copy)
                    && (games.len() == 1
                        || games.iter().any(|it| original(&it.piece.name()).1 == 0))
            }
        };
        has_one_game && !rest.iter().any(is_a_classmate)
    }
}

fn share<'a>(part: &Part, entries: &[Entry<'a>]) -> Share<'a> {
    let mut share = Share::of(&entries[part.program]);
    part.own.iter().for_each(|&place| share.add(&entries[place], &entries[place].piece.name()));
    part.disputed.iter().for_each(|&place| share.withhold(&entries[place], &Why::Disputed));
    share
}

/// A share for each path that one of the `globs` matches. Of two, the deeper counts.
pub fn by_globs<'a>(entry: &Entry<'a>, globs: &[Pattern]) -> Vec<Share<'a>> {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let path = entry.path().to_string_lossy();
    let matches = |glob: &Pattern| match glob.as_str() {
        "." => path.is_empty(),
        _ => !path.is_empty() && glob.matches_with(&path, options),
    };
    let children = entry.children().into_iter().filter(Entry::may_be_a_student);
    let deeper = Vec::from_iter(children.flat_map(|child| by_globs(&child, globs)));
    if deeper.is_empty() && globs.iter().any(matches) { vec![Share::of(entry)] } else { deeper }
}
