//! When the rule does not settle who is who, the teacher is asked.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use glob::Pattern;

use super::hints::Hints;
use super::node::Node;
use super::rule::by_globs;
use super::share::Share;
use crate::submission::Source;
use crate::submission::names::is_named;
use crate::text::{count, printable, some};

pub struct Question {
    seen: String,
    /// The values of `--students` for each answer.
    answers: Vec<Vec<String>>,
}

/// A row that holds two games may be two students.
pub fn about_crowds(shares: &[Share], hints: &Hints) -> Option<Question> {
    let rows = Vec::from_iter(shares.iter().filter_map(|share| share.node.as_ref()));
    let crowds = rows.iter().map(|row| (row, row.games()));
    let crowds = Vec::from_iter(crowds.filter(|(row, games)| is_unclear(row, games, hints.file)));
    let paths = some(crowds.first()?.1.iter().map(|game| game.name()));
    let forks = Vec::from_iter(crowds.iter().map(|(_, games)| common_folder(games)));
    let as_they_are = BTreeSet::from_iter(rows.iter().map(|row| beside(row.path())));
    let opened = as_they_are.iter().cloned().chain(forks.iter().map(|fork| inside(fork)));
    let all_as_deep = vec!["*/".repeat(forks[0].iter().count()) + "*"];
    Some(Question {
        seen: format!("These could be one student's games, or several students': {paths}."),
        answers: vec![Vec::from_iter(as_they_are.clone()), all_as_deep, opened.collect()],
    })
}

fn is_unclear(row: &Node, games: &[&Source], wanted: Option<&str>) -> bool {
    let is_named_once = games.iter().filter(|game| is_named(&game.file, wanted)).count() == 1;
    games.len() > 1 && !is_named_once && !row.has_a_manifest_over(common_folder(games))
}

/// A late student's program, alone in a download, may be named after them or after the game.
pub fn about_a_newcomer(shares: &[Share], hints: &Hints) -> Option<Question> {
    let [Share { node: Some(row), .. }] = shares else { return None };
    let game = row.sources().find(|source| source.has_main)?;
    let is_at_the_top = row.path().as_os_str().is_empty() && game.file.to.iter().count() == 1;
    (is_at_the_top && !is_named(&game.file, hints.file)).then(|| Question {
        seen: format!("The student could be called after it, or after {}.", game.name()),
        answers: vec![vec![".".to_owned()], vec!["*".to_owned()]],
    })
}

impl Question {
    /// With what each answer would make of the `whole` download, which has this `name`.
    pub fn text(&self, whole: &Node, name: &str) -> String {
        let mut lines = vec![
            printable(&format!("it is unclear who is who in {name}. {}", self.seen)),
            "Nothing was run. Say which paths are one student each:".to_owned(),
        ];
        let mut told = BTreeSet::new();
        for globs in &self.answers {
            let patterns = Vec::from_iter(globs.iter().flat_map(|glob| Pattern::new(glob)));
            let titles = by_globs(whole, &patterns).into_iter().map(|share| share.student.name);
            let mut names =
                Vec::from_iter(titles.map(|it| if it.is_empty() { name.into() } else { it }));
            names.sort();
            let flags = Vec::from_iter(globs.iter().map(|glob| format!("--students '{glob}'")));
            let students = count(names.len(), "student");
            let line = format!("  {} gives {students}: {}", flags.join(" "), some(&names));
            lines.extend(told.insert(names).then(|| printable(&line)));
        }
        lines.join("\n")
    }
}

fn common_folder<'a>(games: &[&'a Source]) -> &'a Path {
    let holds_all = |folder: &&Path| games.iter().all(|game| game.file.to.starts_with(folder));
    games.first().and_then(|game| game.file.to.ancestors().find(holds_all)).unwrap_or("".as_ref())
}

/// The glob for `path` and its siblings.
fn beside(path: &Path) -> String {
    path.parent().map_or(".".to_owned(), inside)
}

fn inside(folder: &Path) -> String {
    // A quotation mark would end the value in a shell.
    let part = |it: &OsStr| Pattern::escape(&it.to_string_lossy()).replace('\'', "?") + "/";
    String::from_iter(folder.iter().map(part)) + "*"
}
