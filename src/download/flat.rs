//! Whose file is whose, in a folder that several students' programs share.
//!
//! A program has what it imports or names, and what is named after it.

use std::collections::{BTreeSet, HashMap};

use super::entry::Entry;
use crate::check::build::names::{is_accessory, is_document, original, stem};
use crate::check::build::{Source, hides_a_module};
use crate::text::pattern;

/// One program's part of the folder, as places among its entries.
pub struct Part {
    pub program: usize,
    pub own: Vec<usize>,
    /// The data files that it names, but so does another. They could be anybody's.
    pub disputed: Vec<usize>,
}

pub struct Flat<'a> {
    entries: &'a [Entry<'a>],
    /// For each entry, the code that it imports and the data that it names.
    imports: Vec<Vec<usize>>,
    data: Vec<Vec<usize>>,
}

/// Google Drive numbers in this way the files of different people that have one name.
pub fn is_numbered_by_drive(entry: &Entry) -> bool {
    pattern(r"\S\(\d+\)\.").is_match(&entry.piece.name())
}

impl<'a> Flat<'a> {
    pub fn new(entries: &'a [Entry<'a>]) -> Self {
        let (mut stems, mut names) = (HashMap::<_, Vec<usize>>::new(), HashMap::new());
        for (place, entry) in entries.iter().enumerate() {
            stems.entry(stem(&entry.piece)).or_default().push(place);
            // A classmate's program, folder or zip is not to be had by naming it.
            match entry.is_folder() {
                true if entry.is_paperwork() => {
                    names.insert(entry.piece.name().into_owned(), place);
                    names.insert(format!("{}/", entry.piece.name()), place)
                }
                false if !entry.source().is_some_and(Source::looks_like_a_game) => {
                    names.insert(entry.piece.name().into_owned(), place)
                }
                _ => None,
            };
        }
        let imports = |source: &Source| {
            let named =
                source.imported.iter().filter_map(|name| stems.get(name)).flatten().copied();
            let is_imported = |&place: &usize| match &entries[place] {
                other if other.is_folder() => source.imports_the_package(&other.piece),
                other => {
                    source.imports(&other.piece)
                        && !other.source().is_some_and(Source::stands_alone)
                }
            };
            Vec::from_iter(named.filter(is_imported))
        };
        let data = |source: &Source| {
            let named = source.mentioned().into_iter().filter_map(|name| names.get(name)).copied();
            Vec::from_iter(named.filter(|&place| !hides_a_module(&entries[place].piece)))
        };
        let of_each = |find: &dyn Fn(&Source) -> Vec<usize>| {
            Vec::from_iter(entries.iter().map(|entry| entry.source().map(find).unwrap_or_default()))
        };
        Self { entries, imports: of_each(&imports), data: of_each(&data) }
    }

    /// The entries that are programs, and no other's helper.
    pub fn programs(&self) -> Vec<usize> {
        let users = self
            .entries
            .iter()
            .zip(&self.imports)
            .filter(|(it, _)| !is_accessory(&it.piece.name()));
        let helpers = BTreeSet::from_iter(users.flat_map(|(_, imports)| imports));
        let is_one =
            |place: &usize| self.entries[*place].source().is_some() && !helpers.contains(place);
        (0..self.entries.len()).filter(is_one).collect()
    }

    /// A part for each of the `programs` that is not named after another.
    pub fn divide(&self, programs: &[usize]) -> Vec<Part> {
        let companions = self.companions(programs);
        let followers = BTreeSet::from_iter(companions.values().flatten());
        let leaders = programs.iter().filter(|place| !followers.contains(place));
        let own = |program| companions.get(program).map_or(&[][..], Vec::as_slice);
        self.parts(leaders.map(|program| [&[*program], own(program)].concat()).collect())
    }

    /// The parts that grow from these `seeds`, each of which begins with its program.
    pub fn parts(&self, seeds: Vec<Vec<usize>>) -> Vec<Part> {
        let taken = BTreeSet::from_iter(seeds.iter().flatten().copied());
        let needs = Vec::from_iter(seeds.into_iter().map(|seed| self.needs(seed, &taken)));
        let code = BTreeSet::from_iter(self.imports.iter().flatten());
        let mut users = vec![0; self.entries.len()];
        needs.iter().flatten().for_each(|&place| users[place] += 1);
        let part = |all: &Vec<usize>| {
            let (own, disputed) =
                all[1..].iter().partition(|&it| users[*it] == 1 || code.contains(it));
            Part { program: all[0], own, disputed }
        };
        needs.iter().map(part).collect()
    }

    /// `all`, and what they import or name, directly or through their helpers.
    fn needs(&self, mut all: Vec<usize>, taken: &BTreeSet<usize>) -> Vec<usize> {
        let mut read = 0;
        while let Some(&place) = all.get(read) {
            for other in self.imports[place].iter().chain(&self.data[place]) {
                if !all.contains(other) && !taken.contains(other) {
                    all.push(*other);
                }
            }
            read += 1;
        }
        all
    }

    /// For each program, the files that are named after it: as `ada.pdf`, `ada (1).py` and
    /// `ada_test.py` are after `ada.py`. But `ada.c` and `ada-marie.docx` are not.
    fn companions(&self, programs: &[usize]) -> HashMap<usize, Vec<usize>> {
        let key = |entry: &Entry| match entry.person() {
            person if person.is_empty() => {
                let stem = stem(&entry.piece);
                String::from_iter(stem.split(['_', '-', ' ']).filter(|word| !is_accessory(word)))
            }
            person => person,
        };
        let mut leaders = HashMap::new();
        for &place in programs {
            let (entry, name) = (&self.entries[place], self.entries[place].piece.name());
            if !is_accessory(&name) && original(&name).1 == 0 {
                leaders.entry(key(entry)).or_insert(place);
                leaders.insert(name.into_owned(), place);
            }
        }
        let mut companions = HashMap::<_, Vec<usize>>::new();
        for (place, entry) in self.entries.iter().enumerate().filter(|(_, it)| !it.is_folder()) {
            let (name, person) = (entry.piece.name(), entry.person());
            let leader = if is_accessory(&name) || is_document(&entry.piece) {
                leaders.get(&key(entry))
            } else {
                leaders
                    .get(&original(&name).0)
                    .filter(|_| !person.is_empty() && !is_numbered_by_drive(entry))
            };
            if let Some(&leader) = leader.filter(|&&leader| leader != place) {
                companions.entry(leader).or_default().push(place);
            }
        }
        companions
    }
}
