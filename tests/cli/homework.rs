//! Homework for the checker's tests, and a short way to read its reports.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::sandbox::{Outcome, Sandbox};

/// A correct `classic` game that needs only `sh`.
pub const GAME: &str = include_str!("../data/class/guess.sh");

pub type Files<'a> = &'a [(&'a str, &'a [u8])];

pub fn zip(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (name, bytes) in files {
        match name.split_once(" -> ") {
            Some((name, target)) => zip.add_symlink(name, target, options).unwrap(),
            None => zip.start_file(name, options).map(|()| zip.write_all(bytes).unwrap()).unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

pub fn with(files: Files) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    sandbox
}

/// One submission's report.
#[derive(Debug)]
pub struct Row(pub Value);

impl Row {
    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap()
    }

    pub fn check(&self, id: &str) -> Self {
        let checks = self.0["checks"].as_array().unwrap();
        Self(checks.iter().find(|check| check["id"] == id).unwrap().clone())
    }

    /// The check `id` has this verdict, and its detail or transcript these words.
    #[track_caller]
    pub fn has(&self, id: &str, verdict: &str, words: &str) {
        let check = self.check(id);
        let all = check.text("detail").to_owned() + check.text("transcript");
        assert!(check.text("verdict") == verdict && all.contains(words), "{check:?}");
    }

    /// The program printed these words, and ended.
    #[track_caller]
    pub fn printed(&self, words: &str) {
        self.has("runs", "fail", "ends before it asks");
        self.has("runs", "fail", &format!("{words}   <--"));
    }
}

pub fn rows(outcome: &Outcome) -> Vec<Row> {
    let report: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    report["programs"].as_array().unwrap().iter().cloned().map(Row).collect()
}

pub fn check(sandbox: &Sandbox, args: &str) -> Vec<Row> {
    rows(&sandbox.run(&format!("check --format json {args}"), ""))
}

/// The game with one fault: 0 is taken for a guess.
pub fn faulty() -> String {
    GAME.replace("-lt 1 ]", "-lt 0 ]")
}

/// Its first line is no shell.
pub const BROKEN: &str = "if then\n";

/// Three checks, of which `GAME` passes all, `faulty` two, and `BROKEN` leaves two pending.
pub const SHORT: &str = "range = [1, 100]\nrequired = ['win', 'out-of-range']\n\
    skip = ['feedback', 'random', 'secret-hidden', 'attempts', 'replay', 'score-file', 'end-of-input']\n";

/// A sandbox whose `results` are those of these `files`, in the download `hw`.
pub fn checked(assignment: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = with(&[("my.toml", assignment.as_bytes())]);
    files.iter().for_each(|(name, text)| sandbox.write(&format!("hw/{name}"), text));
    sandbox.run("check --assignment my.toml hw --out results", "").says(&["guess mark results"]);
    sandbox
}

/// The rows of a CSV file, by their headings.
pub fn table(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// These columns of `marks.csv`, a row in each string.
pub fn marks(sandbox: &Sandbox, columns: &[&str]) -> Vec<String> {
    let cells = |row: BTreeMap<String, String>| {
        Vec::from_iter(columns.iter().map(|it| &*row[*it])).join(" ")
    };
    table(&sandbox.read("results/marks.csv")).into_iter().map(cells).collect()
}
