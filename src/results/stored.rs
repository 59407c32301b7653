//! Format 1 of `findings.json`, `decisions.json` and `exported.json`.
//!
//! Every later release must read it. So these types are used for nothing else, no field is renamed
//! or removed, and a new one has a default.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::Error;
use super::{brief, findings};
use crate::assignment::{Check, Points};
use crate::check::report::{self, Verdict};
use crate::marks;
use crate::submission;
use crate::text::trim;

const FORMAT: u32 = 1;

/// Turns a live value into its stored form, or back.
trait Turn<Other> {
    fn turn(self) -> Other;
}

impl<A: Turn<B>, B> Turn<Vec<B>> for Vec<A> {
    fn turn(self) -> Vec<B> {
        self.into_iter().map(A::turn).collect()
    }
}

impl<A: Turn<B>, B> Turn<Option<B>> for Option<A> {
    fn turn(self) -> Option<B> {
        self.map(A::turn)
    }
}

impl Turn<Vec<Line>> for report::Transcript {
    fn turn(self) -> Vec<Line> {
        self.0.turn()
    }
}

impl Turn<report::Transcript> for Vec<Line> {
    fn turn(self) -> report::Transcript {
        report::Transcript(self.turn())
    }
}

/// These are stored as they are. Checks, verdicts and points are written as users write them.
macro_rules! as_they_are {
    ($($kind:ty),*) => { $(impl Turn<$kind> for $kind { fn turn(self) -> Self { self } })* };
}
as_they_are!(String, bool, u32, i64, usize, Check, Verdict, Points);
as_they_are!(BTreeMap<Check, Points>, BTreeMap<String, Points>);

/// Defines a stored type. Each field stands for the live type's field of its name, and those after
/// the braces are not stored.
macro_rules! stored {
    ($name:ident for $live:path { $($(#[$rule:meta])* $field:ident: $kind:ty),* $(,)? } $($rest:ident)*) => {
        #[derive(Serialize, Deserialize)]
        struct $name { $($(#[$rule])* $field: $kind,)* }

        impl Turn<$name> for $live {
            fn turn(self) -> $name { $name { $($field: self.$field.turn(),)* } }
        }
        impl Turn<$live> for $name {
            fn turn(self) -> $live { $live { $($field: self.$field.turn(),)* $($rest: Vec::new(),)* } }
        }
    };
}

stored!(Brief for brief::Brief {
    name: String, text: String, min: Option<i64>, max: Option<i64>, answers: Vec<String>,
    thorough: bool, timeout: Option<u32>, by_silence: bool,
});
stored!(Student for submission::Student {
    program: String, #[serde(rename = "student")] name: String, id: String, late: Option<bool>,
    platform: Option<String>, attachment: Option<String>, is_group: bool, titled: Option<String>,
    section: Option<String>, origin: Option<String>, attempt: Option<i64>,
    attachment_kind: Option<String>,
});
stored!(Handed for marks::Handed {
    slug: String, digest: String, #[serde(default)] earlier: Vec<String>, files: Vec<Kept>,
    is_whole: bool, withheld: Vec<Withheld>, note: String,
});
stored!(Kept for marks::Kept { name: String, path: String });
stored!(Withheld for submission::Withheld { name: String, why: String });
stored!(Item for report::Item {
    id: Check, verdict: Verdict, required: bool, applies: bool,
    #[serde(rename = "detail")] seen: String, remedy: String, transcript: Vec<Line>,
    place: Option<Place>, worth: Points, is_bonus: bool, advice: String, is_absent: bool,
} clues);
stored!(Line for report::Line { text: String, is_telling: bool });
stored!(Place for report::Place { file: String, line: usize, role: String });
stored!(Listing for report::Listing { file: String, kind: String, text: String });
stored!(Decision for marks::Decision {
    about: String, checks: BTreeMap<Check, Points>, categories: BTreeMap<String, Points>,
    comment: String, adjustment: Option<Adjustment>, ruled: Option<String>, fix: Option<Fix>,
});
stored!(Fix for marks::Fix { code: Vec<Listing>, report: Mended, rules: String });
stored!(Mended for report::Report {
    file: String, note: String, launches: usize, checks: Vec<Item>, pasted_rounds: Option<String>,
    code: Vec<Listing>,
} feedback);
stored!(Adjustment for marks::Adjustment {
    #[serde(skip_serializing_if = "Option::is_none")] add: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")] take: Option<Points>, reason: String,
});

#[derive(Serialize, Deserialize)]
struct Findings {
    format: u32,
    brief: Brief,
    students: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    handed: Handed,
    report: Report,
}

#[derive(Serialize, Deserialize)]
struct Report {
    label: Label,
    verdict: Verdict,
    launches: usize,
    checks: Vec<Item>,
    pasted_rounds: Option<String>,
    code: Vec<Listing>,
}

#[derive(Serialize, Deserialize)]
struct Label {
    #[serde(flatten)]
    student: Student,
    file: String,
    note: String,
}

#[derive(Serialize, Deserialize)]
struct Decisions {
    format: u32,
    students: BTreeMap<String, Filed>,
}

#[derive(Serialize, Deserialize)]
struct Filed {
    student: Option<Student>,
    #[serde(flatten)]
    decision: Decision,
}

/// What `guess export` has written, for each heading and id in a sheet.
#[derive(Serialize, Deserialize)]
pub struct Exported {
    format: u32,
    pub rows: BTreeMap<String, Sent>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Sent {
    pub grades: Vec<f64>,
    /// Without their white space.
    pub comments: BTreeSet<String>,
    /// The digests of the last page, and of the sheet that it was packed for.
    pub page: String,
    pub sheet: String,
}

impl Default for Exported {
    fn default() -> Self {
        Self { format: FORMAT, rows: BTreeMap::new() }
    }
}

pub fn findings(brief: &brief::Brief, rows: &[marks::Row]) -> impl Serialize + use<> {
    let (brief, students) = (brief.clone().turn(), rows.to_vec().turn());
    Findings { format: FORMAT, brief, students }
}

pub fn findings_in(text: &str) -> io::Result<findings::Findings> {
    let Findings { brief, students, .. } = parse(text)?;
    Ok(findings::Findings { brief: brief.turn(), rows: students.turn() })
}

pub fn decisions(all: Vec<marks::Filed>) -> impl Serialize {
    let one = |marks::Filed { key, student, decision }| {
        (key, Filed { student: student.turn(), decision: decision.turn() })
    };
    Decisions { format: FORMAT, students: all.into_iter().map(one).collect() }
}

pub fn decisions_in(text: &str) -> io::Result<Vec<marks::Filed>> {
    let one = |(key, Filed { student, decision })| marks::Filed {
        key,
        student: student.turn(),
        decision: decision.turn(),
    };
    Ok(parse::<Decisions>(text)?.students.into_iter().map(one).collect())
}

/// `None` if there is no such file.
pub fn read<T>(path: &Path, content: fn(&str) -> io::Result<T>) -> Result<Option<T>, Error> {
    let read = || content(&fs::read_to_string(path)?);
    path.exists().then(read).transpose().map_err(Error::cannot("read", path))
}

pub fn parse<T: DeserializeOwned>(text: &str) -> io::Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    match serde_json::from_str(trim(text))? {
        Version { format: FORMAT } => Ok(serde_json::from_str(trim(text))?),
        Version { format } => {
            Err(io::Error::other(format!("its format is {format}, which needs a newer guess")))
        }
    }
}

impl Turn<Row> for marks::Row {
    fn turn(self) -> Row {
        let Self { student, handed, report } = self;
        let (verdict, student) = (report.verdict(), student.turn());
        let report::Report { file, note, launches, checks, pasted_rounds, code, .. } = report;
        let (checks, code) = (checks.turn(), code.turn());
        let label = Label { student, file, note };
        let report = Report { label, verdict, launches, checks, pasted_rounds, code };
        Row { handed: handed.turn(), report }
    }
}

impl Turn<marks::Row> for Row {
    fn turn(self) -> marks::Row {
        let Report { label, launches, mut checks, pasted_rounds, code, .. } = self.report;
        let Label { mut student, file, note } = label;
        // The first files had no `attempt`, another order, and the advice in `detail` too.
        student.attempt = student.attempt.or_else(|| student.attachment.as_ref()?.parse().ok());
        checks.sort_by_key(|item| Check::built_in().take_while(|&it| it != item.id).count());
        for Item { seen, advice, .. } in &mut checks {
            *seen = seen.strip_suffix(&*advice).unwrap_or(seen).trim_end().to_owned();
        }
        let (checks, code, feedback) = (checks.turn(), code.turn(), Vec::new());
        let report = report::Report { file, note, launches, checks, pasted_rounds, code, feedback };
        marks::Row { student: student.turn(), handed: self.handed.turn(), report }
    }
}
