//! What a program that is named by itself gets of the folder that it lies in.
//!
//! The folder may be the teacher's own, or the whole class's. So a program gets what it imports
//! or names, and never what is hidden, packed, linked from elsewhere, or more private than itself.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::flat::{Flat, Part};
use super::hints::IsResults;
use super::listing::{File, SUBMISSION, is_archive, why_needless};
use super::node::Node;
use crate::submission::{Piece, Source, hides_a_module};

/// No more than so many files are looked at below the folder itself.
const MOST_FILES: usize = 2000;

/// Tools find these without being told.
const IMPLIED: [&str; 3] = ["node_modules", "package.json", "include"];

/// One program's files, with itself first.
pub struct Lot {
    pub files: Vec<Piece>,
    /// The names of the data files that another program names too.
    pub disputed: Vec<String>,
}

/// By the path of the program.
pub type Lots = HashMap<PathBuf, Lot>;

/// The lot of each of the `named` programs in `folder`.
pub fn divide(folder: &Path, named: &BTreeSet<PathBuf>, is_results: IsResults) -> Lots {
    let own = BTreeSet::from_iter(named.iter().map(|from| Piece::of(from)));
    let first = named.first().map_or(folder, |it| it);
    let all = BTreeSet::from_iter(all_in(folder, first, is_results));
    let files = Vec::from_iter(all.union(&own).map(|piece| File::read(piece.clone(), 0)));
    let nodes = Node::at("".as_ref(), files.iter().collect()).all_children();
    let seeds = (0..nodes.len()).filter(|&place| own.contains(&nodes[place].piece));
    let parts = Flat::new(&nodes).parts(seeds.map(|place| vec![place]).collect());
    let claimed = BTreeSet::from_iter(parts.iter().flat_map(Part::places));
    let spare = Vec::from_iter((0..nodes.len()).filter(|place| !claimed.contains(place)));
    let is_alone = named.len() == 1 && !is_home(folder);
    let lot = |part: &Part| {
        let program = &nodes[part.head];
        let is_wanted = |other: &&usize| also_wants(program.source(), &nodes[**other], is_alone);
        let places =
            [&part.head].into_iter().chain(&part.own).chain(spare.iter().filter(is_wanted));
        let files = places.flat_map(|&place| &nodes[place].files).map(|file| file.piece.clone());
        let disputed = part.disputed.iter().map(|&place| nodes[place].piece.name().into_owned());
        (program.piece.from.clone(), Lot { files: files.collect(), disputed: disputed.collect() })
    };
    parts.iter().map(lot).collect()
}

/// What a `program` may need without importing it.
fn also_wants(program: Option<&Source>, other: &Node, is_alone: bool) -> bool {
    let name = other.piece.name();
    match program.filter(|source| source.kind().is_some()) {
        _ if hides_a_module(&other.piece) => false,
        // There is no telling what machine code or another language needs.
        None => is_alone,
        Some(_) if IMPLIED.contains(&&*name) => true,
        Some(source) if source.is_a_launcher() => is_alone && source.mentioned().contains(&*name),
        Some(source) => other.source().is_some_and(|it| it.kind() == source.kind() && !it.has_main),
    }
}

/// The files in `folder` that the `program` may be given, the nearest first.
pub fn all_in(folder: &Path, program: &Path, is_results: IsResults) -> Vec<Piece> {
    let mut queue = VecDeque::from(Piece::all_in(folder, "".as_ref()));
    let most = queue.len() + if is_home(folder) { 0 } else { MOST_FILES };
    let is_private = !fs::metadata(program).is_ok_and(|it| is_open(&it));
    let (mut files, mut bytes) = (Vec::new(), 0);
    for _ in 0..most {
        let Some(piece) = queue.pop_front() else { break };
        let found = fs::metadata(&piece.from).ok().filter(|it| is_private || is_open(it));
        let Some(found) = found.filter(|_| may_be_copied(&piece, is_results)) else { continue };
        let inside = Piece::all_in(&piece.from, &piece.to);
        if !inside.is_empty() && piece.name() != "node_modules" {
            queue.extend(inside);
        } else if (found.is_file() || found.is_dir()) && bytes + found.len() <= SUBMISSION {
            bytes += found.len();
            files.push(piece);
        }
    }
    files
}

fn may_be_copied(piece: &Piece, is_results: IsResults) -> bool {
    let is_hidden = piece.name().starts_with('.')
        || why_needless(&piece.from, &Path::exists, is_results).is_some();
    !is_hidden && !is_archive(piece) && !leads_elsewhere(&piece.from)
}

/// Whether it is a link to something outside its own folder.
pub fn leads_elsewhere(path: &Path) -> bool {
    let folder = || fs::canonicalize(path.parent()?).ok();
    let is_near = |real: PathBuf| real.parent() == folder().as_deref();
    path.is_symlink() && !fs::canonicalize(path).is_ok_and(is_near)
}

/// Whether others than its owner can read it.
fn is_open(file: &fs::Metadata) -> bool {
    file.permissions().mode() & 0o044 != 0
}

/// Whether it is the user's home, or holds it.
pub fn is_home(folder: &Path) -> bool {
    let home = env::home_dir().and_then(|home| fs::canonicalize(home).ok());
    home.is_some_and(|home| home.starts_with(folder))
}
