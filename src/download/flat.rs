//! Whose file is whose, in a folder that several students' programs share.
//!
//! A program has what it imports or names, and what is named after it.

use std::collections::{BTreeSet, HashMap};

use super::node::Node;
use crate::submission::names::{is_accessory, is_document, is_listed, stem};
use crate::submission::{Source, hides_a_module};

/// One student's part of the folder, as places among its nodes.
pub struct Part {
    /// The program, or else the file or folder that stands alone.
    pub head: usize,
    pub own: Vec<usize>,
    /// The data files that it names, but so does another. They could be anybody's.
    pub disputed: Vec<usize>,
}

impl Part {
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.own.iter().chain(&self.disputed).chain([&self.head]).copied()
    }
}

pub struct Flat<'a> {
    nodes: &'a [Node<'a>],
    /// For each node, the code that it imports and the data that it names.
    imports: Vec<Vec<usize>>,
    data: Vec<Vec<usize>>,
}

impl<'a> Flat<'a> {
    pub fn new(nodes: &'a [Node<'a>]) -> Self {
        let (mut stems, mut names) = (HashMap::<_, Vec<usize>>::new(), HashMap::new());
        for (place, node) in nodes.iter().enumerate() {
            stems.entry(stem(&node.piece)).or_default().push(place);
            // A classmate's program, folder or zip is not to be had by naming it.
            let name = node.piece.name().into_owned();
            if node.is_folder() {
                names.extend(node.is_paperwork().then_some((name + "/", place)));
            } else if !node.source().is_some_and(Source::looks_like_a_game) {
                names.entry(name.to_lowercase()).or_insert(place);
                names.insert(name, place);
            }
        }
        let imports = |source: &Source| {
            let named = source.imported.iter().filter_map(|name| stems.get(name)).flatten();
            Vec::from_iter(named.copied().filter(|&place| is_imported(&nodes[place], source)))
        };
        // On Windows and macOS, capitals do not matter.
        let by_name = |name: &str| names.get(name).or_else(|| names.get(&name.to_lowercase()));
        let data = |source: &Source| {
            // A folder's name may also be a string of its own, to be joined to a file's.
            let folders =
                source.code.split(['"', '\'']).filter_map(|it| names.get(&format!("{it}/")));
            let named = source.mentioned().into_iter().filter_map(by_name);
            let named = named.chain(folders).copied();
            Vec::from_iter(named.filter(|&place| !hides_a_module(&nodes[place].piece)))
        };
        let of_each = |find: &dyn Fn(&Source) -> Vec<usize>| {
            Vec::from_iter(nodes.iter().map(|node| node.source().map(find).unwrap_or_default()))
        };
        Self { nodes, imports: of_each(&imports), data: of_each(&data) }
    }

    /// A part for each program that is no other's helper or companion, and for all else that can
    /// be a student's.
    pub fn divide(&self) -> Vec<Part> {
        let users =
            self.nodes.iter().zip(&self.imports).filter(|(it, _)| !is_accessory(&it.piece.name()));
        let helpers = BTreeSet::from_iter(users.flat_map(|(_, imports)| imports));
        let mut places = Vec::from_iter((0..self.nodes.len()).filter(|it| !helpers.contains(it)));
        places.retain(|&place| may_be_a_student(&self.nodes[place]));
        places.sort_by_key(|&place| is_a_companion(&self.nodes[place]));
        let (mut seeds, mut leaders) = (Vec::<Vec<usize>>::new(), HashMap::new());
        for place in places {
            let node = &self.nodes[place];
            let leader = *leaders.entry(owner(node)).or_insert(seeds.len());
            match seeds.get_mut(leader).filter(|_| is_a_companion(node)) {
                Some(seed) => seed.push(place),
                None => seeds.push(vec![place]),
            }
        }
        // What a program names is its own, even a folder.
        let (programs, others): (Vec<_>, Vec<_>) =
            seeds.into_iter().partition(|seed| self.nodes[seed[0]].source().is_some());
        let mut parts = self.parts(programs);
        let claimed = BTreeSet::from_iter(parts.iter().flat_map(Part::places));
        for seed in others.iter().filter(|seed| !claimed.contains(&seed[0])) {
            parts.push(Part { head: seed[0], own: seed[1..].into(), disputed: Vec::new() });
        }
        parts
    }

    /// The parts that grow from these `seeds`, each of which begins with its program.
    pub fn parts(&self, seeds: Vec<Vec<usize>>) -> Vec<Part> {
        let taken = BTreeSet::from_iter(seeds.iter().flatten().copied());
        let needs = Vec::from_iter(seeds.into_iter().map(|seed| self.needs(seed, &taken)));
        let code = BTreeSet::from_iter(self.imports.iter().flatten());
        let mut users = vec![0; self.nodes.len()];
        needs.iter().flatten().for_each(|&place| users[place] += 1);
        let part = |all: &Vec<usize>| {
            let (own, disputed) =
                all[1..].iter().partition(|&it| users[*it] == 1 || code.contains(it));
            Part { head: all[0], own, disputed }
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
}

fn is_imported(node: &Node, by: &Source) -> bool {
    match node.is_folder() {
        true => by.imports_the_package(&node.piece),
        false => by.imports(&node.piece) && !node.source().is_some_and(Source::stands_alone),
    }
}

/// A document counts unless its name says only what it is, as `rubric.pdf` does.
fn may_be_a_student(node: &Node) -> bool {
    match node.is_folder() {
        true => !is_listed(&node.piece.name(), "docs tests"),
        false => !node.is_paperwork() || is_document(&node.piece) && !owner(node).is_empty(),
    }
}

/// Whether it goes with the work that it is named after, as `ada.pdf` and `ada_test.py` go with
/// `ada.py`.
fn is_a_companion(node: &Node) -> bool {
    !node.is_folder() && (is_accessory(&node.piece.name()) || is_document(&node.piece))
}

/// Its name, without words such as `test` and `report`.
fn owner(node: &Node) -> String {
    let name = stem(&node.piece);
    Vec::from_iter(name.split(['_', '-', ' ']).filter(|word| !is_accessory(word))).join(" ")
}
