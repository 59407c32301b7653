//! The table of platforms: how each names what a student hands in.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;

use super::hints::Hints;
use super::listing::is_archive;
use super::node::Node;
use super::share::Share;
use super::why::Why;
use crate::submission::Student;
use crate::submission::names::extension;
use crate::text::pattern;

struct Platform {
    name: &'static str,
    /// The first pattern that fits counts. Its groups give the student's `name` and `id`, the
    /// `attempt`, and what else the platform knows. The `file`'s own name is what follows.
    patterns: &'static [&'static str],
    /// The format of an attempt's time.
    time: &'static str,
    /// Whether people name files in the same shape by chance.
    is_common: bool,
}

const PLATFORMS: [Platform; 4] = [
    Platform {
        name: "Moodle",
        patterns: &[r"^(?<name>.+?)(?:_(?<id>\d+)|(?<group>))_assignsubmission_[a-z]+_?"],
        time: "",
        is_common: false,
    },
    Platform {
        name: "Blackboard",
        patterns: &[
            r"^(?<titled>.+?)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_|(?<receipt>\.txt)$)",
        ],
        time: "%Y-%m-%d-%H-%M-%S",
        is_common: false,
    },
    Platform {
        name: "Brightspace",
        patterns: &[
            r"^(?<id>\d+)-\d+ - (?<name>.+?) - (?<attempt>\w+ \d+, \d{4} \d{3,4} [AP]M)(?: - |$)",
        ],
        time: "%b %d, %Y %I%M %p",
        is_common: false,
    },
    Platform {
        name: "Canvas",
        patterns: &[
            r"^(?<late>(?i:late)_)?(?<id>(?<name>anon_[[:alnum:]]+))_(?:(?<attachment>\d+)_|(?<file>(?:text|link)\.html)$)",
            // A group's name may end in a small number.
            r"^(?<name>.*?\D(?:_\d\d?)+)_(?<id>\d{3,})_(?:(?<attachment>\d{3,})_|(?<file>(?:text|link)\.html)$)",
            r"^(?<name>.+?)_(?<late>(?i:late)_)?(?<id>\d+)_(?:(?<attachment>\d+)_|(?<file>(?:text|link)\.html)$)",
        ],
        time: "",
        is_common: true,
    },
];

/// A phone names a picture in Canvas's shape, by its date and time.
const PICTURE: &str = r"(?i)^(screenshot|img|pxl|vid)_20\d{6}_";

/// What one name says.
struct Upload {
    student: Student,
    /// Files of one attempt have one time, where the platform gives any.
    time: Option<i64>,
    /// `None` for a receipt.
    file: Option<String>,
}

impl Platform {
    fn read(&self, name: &str) -> Option<Upload> {
        let parts = self.patterns.iter().find_map(|it| pattern(it).captures(name))?;
        let part = |which| parts.name(which).map(|found| found.as_str());
        // An hour may lack its first 0.
        let time = |text| {
            let time = DateTime::strptime(self.time, &*pattern(r" (\d{3} )").replace(text, " 0$1"));
            time.map(|time| time.duration_since(DateTime::ZERO).as_secs())
        };
        let time = part("attempt").map(time).transpose().ok()?;
        let student = Student {
            id: part("id").unwrap_or_default().to_owned(),
            late: self.is_common.then_some(part("late").is_some()),
            platform: Some(self.name.to_owned()),
            attachment: part("attachment").map(str::to_owned),
            is_group: part("group").is_some(),
            titled: part("titled").map(str::to_owned),
            attempt: time.or(part("attachment").and_then(|id| id.parse().ok())),
            ..Student::named(part("name").or(part("titled"))?)
        };
        let file = part("file").unwrap_or(&name[parts[0].len()..]).to_owned();
        let upload = Upload { student, time, file: part("receipt").is_none().then_some(file) };
        Some(upload).filter(|_| !pattern(PICTURE).is_match(name))
    }

    /// The outermost nodes in `folder` whose names fit.
    fn uploads<'a>(&self, folder: &Node<'a>) -> Vec<(Node<'a>, Upload)> {
        // Canvas gives no plain folder.
        let may_fit = |node: &Node| !self.is_common || !node.is_folder() || is_archive(&node.piece);
        let within = |node: Node<'a>| match self.read(&node.piece.name()) {
            Some(upload) if may_fit(&node) => vec![(node, upload)],
            _ => self.uploads(&node),
        };
        folder.children().into_iter().flat_map(within).collect()
    }

    /// Whether the download as a whole is this platform's: the names that fit hold the programs
    /// of two students, or all that there are.
    fn has_made(&self, download: &Node, uploads: &[(Node, Upload)], is_expected: bool) -> bool {
        let programs = Vec::from_iter(uploads.iter().filter(|(node, _)| !node.is_paperwork()));
        let holds_all = uploads.iter().flat_map(|(node, _)| node.sources()).count()
            == download.sources().count();
        let mut names = BTreeMap::<_, BTreeSet<_>>::new();
        for (node, Upload { student, .. }) in &programs {
            let who = (&student.name, (!self.is_common).then_some(&student.id));
            names.entry(node.path().parent().filter(|_| self.is_common)).or_default().insert(who);
        }
        let has_two = names.values().any(|names| names.len() > 1);
        if !self.is_common {
            return has_two || holds_all;
        }
        // Several games under one name are rather a class whose names only look like Canvas's.
        let games = uploads.iter().flat_map(|(node, _)| node.games()).count();
        let is_one_class = holds_all && names.len() <= 1 && (games <= 1 || is_expected);
        is_sound(uploads) && (has_two || is_one_class)
    }
}

/// Canvas gives an id one name. It never gives it one attachment twice, nor one name for two files.
fn is_sound(uploads: &[(Node, Upload)]) -> bool {
    let (mut names, mut seen) = (BTreeMap::new(), BTreeSet::new());
    uploads.iter().all(|(node, Upload { student, file, .. })| {
        let who = (node.path().parent(), &student.id);
        let mut marks = [&student.attachment, file].into_iter().flatten();
        *names.entry(who).or_insert(&student.name) == &student.name
            && marks.all(|mark| seen.insert((who, mark)))
    })
}

/// The student that a name stands for by itself, if it is a platform's.
pub fn student(name: &str) -> Option<Student> {
    let student = PLATFORMS.iter().find_map(|platform| platform.read(name))?.student;
    (!student.id.is_empty() || student.is_group || student.titled.is_some()).then_some(student)
}

/// The shares of the platforms that made `download`, and the files that they leave.
pub fn claim<'a>(download: &Node<'a>, hints: &Hints) -> (Vec<Share<'a>>, Node<'a>) {
    let (mut all, mut rest) = (Vec::new(), download.clone());
    for platform in &PLATFORMS {
        let uploads = platform.uploads(&rest);
        let is_expected = hints.roll.iter().any(|it| it.platform.as_deref() == Some(platform.name));
        if platform.has_made(&rest, &uploads, is_expected) {
            let taken = BTreeSet::from_iter(uploads.iter().map(|(node, _)| node.path()));
            rest.files.retain(|file| !file.piece.to.ancestors().any(|path| taken.contains(path)));
            all.extend(shares(&uploads));
        }
    }
    (all, rest)
}

/// Each student's latest attempt. The same name in two sections is two students.
fn shares<'a>(uploads: &[(Node<'a>, Upload)]) -> Vec<Share<'a>> {
    let mut students = BTreeMap::<_, Vec<_>>::new();
    for one @ (node, Upload { student, .. }) in uploads {
        students.entry((node.path().parent(), &student.name, &student.id)).or_default().push(one);
    }
    let has_groups = uploads.iter().any(|(_, upload)| upload.student.is_group);
    let share = |own: Vec<&(Node<'a>, Upload)>| {
        let mut share = Share::new(Student { is_group: has_groups, ..own[0].1.student.clone() });
        let latest = own.iter().filter_map(|(_, upload)| upload.time).max();
        // Feedback goes back under the name of a file, and opens best under that of a program.
        let attached = own.iter().filter(|(_, upload)| upload.student.attachment.is_some());
        let best = attached.min_by_key(|(node, _)| (node.source().is_none(), !node.is_folder()));
        if let Some((node, upload)) = best {
            share.student.attachment.clone_from(&upload.student.attachment);
            share.student.attachment_kind = Some(extension(&node.piece));
        }
        for (node, upload) in own {
            share.student.late = share.student.late.max(upload.student.late);
            share.student.attempt = share.student.attempt.max(upload.student.attempt);
            match &upload.file {
                None => share.withhold(node, &Why::Receipt),
                Some(_) if upload.time != latest => share.withhold(node, &Why::Earlier),
                Some(name) => share.add(node, name),
            }
        }
        share
    };
    let mut shares = Vec::from_iter(students.into_values().map(share));
    drop_the_title(&mut shares);
    shares
}

/// Blackboard joins the assignment's title to each username, and either may hold a `_`.
/// The title is what all names begin with.
fn drop_the_title(shares: &mut [Share]) {
    let Some(first) = shares.first().filter(|it| it.student.titled.is_some()) else { return };
    let first = first.student.name.clone();
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let title = titles.find(|title| shares.iter().all(|it| it.student.name.starts_with(title)));
    for Share { student, .. } in shares {
        student.name.drain(..title.map_or(0, str::len));
        student.id.clone_from(&student.name);
        student.program.clone_from(&student.name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_the_platforms_write_them() {
        for (name, expected) in [
            ("doejane_12_345_guess-1.py", "doejane|12|Some(false)|guess-1.py"),
            ("de_la_cruz_LATE_7_8_hw_1_2_a.c", "de_la_cruz|7|Some(true)|hw_1_2_a.c"),
            ("group_3_103_9003_guess.py", "group_3|103|Some(false)|guess.py"),
            ("group_3_LATE_103_9003_guess.py", "group_3|103|Some(true)|guess.py"),
            ("group_3_103_text.html", "group_3|103|Some(false)|text.html"),
            ("ann_101_9001_2026_guess.py", "ann|101|Some(false)|2026_guess.py"),
            ("shannon_7_8_canon_1_2_a.py", "shannon|7|Some(false)|canon_1_2_a.py"),
            ("müllerzoë_9_text.html", "müllerzoë|9|Some(false)|text.html"),
            ("LATE_anon_x7Kq2_88_game.py", "anon_x7Kq2|anon_x7Kq2|Some(true)|game.py"),
            ("Jane Doe_41_assignsubmission_file_", "Jane Doe|41|None|"),
            ("Jane Doe_41_assignsubmission_file", "Jane Doe|41|None|"),
            ("Jane Doe_41_assignsubmission_file_my_game.py", "Jane Doe|41|None|my_game.py"),
            ("Default group_assignsubmission_onlinetext", "Default group||None|"),
            ("13-80 - A - B - Mar 29, 2018 1205 PM - a - b.py", "A - B|13|None|a - b.py"),
        ] {
            let upload = PLATFORMS.iter().find_map(|platform| platform.read(name)).unwrap();
            let (Student { name, id, late, .. }, file) = (upload.student, upload.file.unwrap());
            assert_eq!(format!("{name}|{id}|{late:?}|{file}"), expected);
        }
        for plain in ["game.py", "2026_01_game.py", "lab_3_game.py"] {
            assert_eq!(student(plain), None);
        }
    }
}
