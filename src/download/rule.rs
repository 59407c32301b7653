//! Who is who in a download that no platform has named.
//!
//! Lone wrappers and sections are looked through. Each file or folder is then one student, unless
//! it is another's helper. Nothing here judges whether a word is a person's name.

use std::collections::BTreeSet;
use std::path::Path;

use glob::{MatchOptions, Pattern};

use super::flat::{Flat, Part};
use super::hints::Hints;
use super::node::Node;
use super::share::Share;
use super::why::Why;
use crate::submission::names::is_an_extra;
use crate::text::pattern;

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
    pub fn split<'a>(&self, folder: &Node<'a>) -> Vec<Share<'a>> {
        let mut nodes = folder.children();
        // Beside a platform's files, a document is the teacher's or the platform's.
        nodes.retain(|node| !self.platforms.contains(folder.path()) || !node.is_paperwork());
        let rows = rows(&nodes, |_| true);
        // One late student alone looks like a project, or like a wrapper.
        let is_a_class =
            self.is_section(folder) || nodes.iter().any(|it| self.hints.knows(&it.title()));
        let heads = Vec::from_iter(rows.iter().filter_map(|row| row.node.as_ref()));
        let folders = heads.iter().filter(|node| node.is_folder()).count();
        match Vec::from_iter(heads.iter().filter(|node| holds_a_program(node)))[..] {
            _ if is_a_class => {}
            _ if nodes.iter().any(Node::is_a_manifest) => return vec![Share::of(folder)],
            [one] if !one.is_folder() || one.title() == "src" => return vec![Share::of(folder)],
            [wrapper] if folders == 1 => return self.split(wrapper),
            [] if heads.len() <= 1 && folders == 0 => return vec![Share::of(folder)],
            _ => {}
        }
        let inside = |row: Share<'a>| match row.node.as_ref().filter(|it| self.is_section(it)) {
            Some(section) => self.split(section),
            None => vec![row],
        };
        rows.into_iter().flat_map(inside).collect()
    }

    fn is_section(&self, node: &Node) -> bool {
        node.is_folder() && is_a_section(&node.title()) || self.platforms.contains(node.path())
    }
}

fn holds_a_program(node: &Node) -> bool {
    let is_one = node.source().is_some_and(|source| source.has_main);
    let may_hold_one = node.is_folder() && !node.is_paperwork();
    (is_one || may_hold_one) && !is_an_extra(&node.piece.name())
}

/// A share for each of the `wanted` among the `nodes` of one folder, with its helpers.
fn rows<'a>(nodes: &[Node<'a>], is_wanted: impl Fn(&Node) -> bool) -> Vec<Share<'a>> {
    let mut parts = Flat::new(nodes).divide();
    parts.retain(|part| is_wanted(&nodes[part.head]));
    let share = |part: Part| {
        let mut share = Share::of(&nodes[part.head]);
        part.own.iter().for_each(|&place| share.add(&nodes[place], &nodes[place].piece.name()));
        part.disputed.iter().for_each(|&place| share.withhold(&nodes[place], &Why::Disputed));
        share
    };
    parts.into_iter().map(share).collect()
}

/// A share for each path that one of the `globs` matches. Of two, the deeper counts.
pub fn by_globs<'a>(whole: &Node<'a>, globs: &[Pattern]) -> Vec<Share<'a>> {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let is_named = |node: &Node| globs.iter().any(|it| it.matches_path_with(node.path(), options));
    let (mut shares, mut nodes) = (Vec::new(), Vec::new());
    for node in whole.children() {
        let deeper = if node.is_folder() { by_globs(&node, globs) } else { Vec::new() };
        if deeper.is_empty() { nodes.push(node) } else { shares.extend(deeper) }
    }
    shares.extend(rows(&nodes, is_named));
    let is_the_top = whole.path().as_os_str().is_empty();
    if shares.is_empty() && is_the_top && globs.iter().any(|glob| glob.as_str() == ".") {
        return vec![Share::of(whole)];
    }
    shares
}
