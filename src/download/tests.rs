//! The promise, held over generated layouts. Each file's last line says which file it is.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use glob::Pattern;
use zip::write::SimpleFileOptions;

use super::{Download, Error, Hints};
use crate::engine::{Range, Secrets, Seed};
use crate::submission::{Handing, Submission, Work};

const NAMES: [&str; 8] = ["ann", "Bo Birch", "cy_dale", "zoë", "s1234", "O'Neil", "小明", "ed-fox"];

struct Maker {
    dice: Secrets,
    /// For each file, the student whose game it is, if it is a game.
    games: Vec<Option<usize>>,
    /// A glob for each folder that holds students.
    places: Vec<String>,
    /// Whether the layout is one that must raise no question.
    is_usual: bool,
}

/// A path, in which a zip counts as a folder, and the place of its file among the maker's.
type Files = Vec<(String, usize)>;

impl Maker {
    fn below(&mut self, count: usize) -> usize {
        self.dice.draw(Range::new(0, 9999).unwrap()) as usize % count
    }

    fn pick<'a>(&mut self, all: &[&'a str]) -> &'a str {
        all[self.below(all.len())]
    }

    fn file(&mut self, path: String, game: Option<usize>) -> (String, usize) {
        self.games.push(game);
        (path, self.games.len() - 1)
    }

    /// What one student hands in, named by this `scheme`.
    fn student(&mut self, scheme: usize, student: usize) -> Files {
        let (name, id) = (NAMES[student], 100 + student);
        let game = self.pick(&["guess.py", "main.py", "hw.zip/guess.py", "hw.zip/src/highlow.py"]);
        let extras = ["flowchart.pdf", "README.md", "old.rar", "test_it.py"];
        let own = [game].into_iter().chain(extras.into_iter().filter(|_| self.below(3) == 0));
        let own = Vec::from_iter(own);
        let named = |(place, file): (usize, &str)| match scheme {
            0 => format!("{name}/{file}"),
            1 => format!("{name}.zip/{file}"),
            2 => format!("{name}_{id}_{}_{file}", 10 * id + place),
            3 => format!("{name}_{id}_assignsubmission_file/{file}"),
            4 => format!("HW_3_{id}_attempt_2026-03-02-09-00-00_{file}"),
            5 => format!("{id}-5001 - {name} - Mar 2, 2026 900 AM/{file}"),
            6 => format!("{name}.py"),
            7 => format!("guess({student}).py"),
            8 => format!("guess-1{id}.py"),
            _ => format!("lab_1_20261{id}_guess.py"),
        };
        let paths = own.into_iter().enumerate().take(if scheme < 6 { 9 } else { 1 }).map(named);
        paths
            .enumerate()
            .map(|(place, path)| self.file(path, (place == 0).then_some(student)))
            .collect()
    }

    fn class(&mut self) -> Files {
        let (scheme, students) = (self.below(10), 4 + self.below(5));
        // Without a platform, each student may hand in in a way of their own.
        let is_mixed = self.below(4) == 0;
        let sections = [
            ["", ""],
            ["period1/", "period2/"],
            ["mon/", "tue/"],
            ["", "late/"],
            ["a.zip/", "b.zip/"],
            ["period_1_2026_fall/", "period_2_2026_fall/"],
        ];
        let sections = sections[self.below(sections.len())];
        self.is_usual = sections[1].is_empty() || sections[1] == "period2/";
        let wrapper =
            self.pick(&["", "", "class/", "all.zip/", "all.zip/inner/", "hw_2026_10_03/"]);
        let (first, mut files) = (2 + self.below(students - 2), Files::new());
        for student in 0..students {
            let section = sections[usize::from(student >= first)];
            let scheme = if is_mixed { [0, 1, 6][self.below(3)] } else { scheme };
            let own = self.student(scheme, student).into_iter();
            // What the teacher would say, if asked.
            let place = format!("{wrapper}{section}*");
            self.places.extend((!self.places.contains(&place)).then_some(place));
            files.extend(own.map(|(path, file)| (format!("{wrapper}{section}{path}"), file)));
        }
        for stray in ["README.txt", "rubric.pdf", "__MACOSX/._ann"] {
            if self.below(3) == 0 {
                files.push(self.file(stray.to_owned(), None));
            }
        }
        files
    }

    /// The files on a disk, with what is inside a zip packed.
    fn packed(&self, files: &Files) -> Vec<(String, Vec<u8>)> {
        let (mut plain, mut zips) = (Vec::new(), BTreeMap::<_, Files>::new());
        for (path, file) in files {
            let code = if self.games[*file].is_some() { "input(random)" } else { "" };
            match path.split_once(".zip/") {
                Some((zip, inside)) => zips.entry(zip).or_default().push((inside.into(), *file)),
                None => plain.push((path.clone(), format!("{code}\n{file}").into_bytes())),
            }
        }
        for (name, files) in zips {
            let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (path, bytes) in self.packed(&files) {
                zip.start_file(path, SimpleFileOptions::default()).unwrap();
                zip.write_all(&bytes).unwrap();
            }
            plain.push((format!("{name}.zip"), zip.finish().unwrap().into_inner()));
        }
        plain
    }
}

/// The games in each row, having made sure that each file is in one row or is left out.
fn rows(download: &Download, maker: &Maker, files: &Files) -> Vec<Vec<usize>> {
    let row = |work: &Work| {
        let Handing::Files(pieces) = &work.handing else { panic!("refused") };
        let texts = pieces.iter().map(|piece| fs::read_to_string(&piece.from).unwrap());
        Vec::from_iter(texts.map(|text| text.lines().last().unwrap().parse::<usize>().unwrap()))
    };
    let rows = Vec::from_iter(download.submissions.iter().map(|one| row(&one.work)));
    for (path, file) in files {
        let given = rows.iter().flatten().filter(|it| *it == file).count();
        let left = download.left_out.iter().filter(|it| Path::new(path).starts_with(&it.0)).count();
        assert_eq!(given + left, 1, "{path} in {files:#?}");
    }
    let games = |row: &Vec<usize>| Vec::from_iter(row.iter().filter_map(|&file| maker.games[file]));
    let mut games = Vec::from_iter(rows.iter().map(games));
    games.sort();
    games
}

#[test]
fn every_file_has_one_place_and_every_student_one_row() {
    let mut asked = 0;
    for seed in 0..600 {
        let mut maker = Maker {
            dice: Secrets::new(&Seed::from(seed)),
            games: Vec::new(),
            places: Vec::new(),
            is_usual: true,
        };
        let (files, folder) = (maker.class(), tempfile::tempdir().unwrap());
        for (path, bytes) in maker.packed(&files) {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let read = |students| {
            Download::read(
                folder.path(),
                &Hints {
                    file: Some("guess.py"),
                    students,
                    out: None,
                    is_results: |_, _| false,
                    roll: Vec::new(),
                },
            )
        };
        let download = read(Vec::new()).unwrap_or_else(|error| {
            let Error::Unclear(question) = error else { panic!("{error}") };
            asked += 1;
            assert!(!maker.is_usual, "seed {seed}: {question}");
            read(maker.places.iter().map(|glob| Pattern::new(glob).unwrap()).collect()).unwrap()
        });
        let expected = Vec::from_iter(maker.games.iter().flatten().map(|&student| vec![student]));
        // The assignment's file tells which game counts, but the teacher hears of the other.
        let is_noted = |one: &Submission| {
            one.work.find_the_game(Some("guess.py")).is_ok_and(|it| it.note.contains("and not"))
        };
        let found = rows(&download, &maker, &files);
        let merged = found.iter().filter(|games| games.len() > 1).count();
        assert!(
            merged <= download.submissions.iter().filter(|one| is_noted(one)).count(),
            "seed {seed}: {files:#?}"
        );
        assert!(
            found == expected || merged > 0 && !maker.is_usual,
            "seed {seed}: {found:?} {files:#?}"
        );
    }
    assert!((1..300).contains(&asked), "asked {asked} times");
}

#[test]
fn a_student_is_no_helper_for_having_the_name_that_a_classmate_gives_a_module() {
    let class = tempfile::tempdir().unwrap();
    for (name, first_line) in [("ab.py", "import tkinter as tk"), ("cd.py", ""), ("tk.py", "")] {
        fs::write(class.path().join(name), format!("{first_line}\ninput(random)")).unwrap();
    }
    let (students, roll) = (Vec::new(), Vec::new());
    let hints = Hints { file: None, students, out: None, is_results: |_, _| false, roll };
    let download = Download::read(class.path(), &hints).unwrap();
    let names = Vec::from_iter(download.submissions.iter().map(|one| &one.student.name));
    assert_eq!(names, ["ab", "cd", "tk"]);
}
