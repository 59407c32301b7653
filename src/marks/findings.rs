//! What was handed in and what the checker found, as the results folder stores it.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::error::Error;
use super::folder::{Content, HANDED_IN, is_inside};
use crate::check::build::{Submission, Withheld, Work};
use crate::check::report::Report;
use crate::check::{Assignment, Piece};
use crate::engine::Range;

/// The version of both data files. A later release must still read this one.
const FORMAT: u32 = 1;
/// The bytes that a stored file's path may have, well within every system's limit for one name.
const LONGEST_PATH: usize = 200;

/// All that a finding depends on, apart from the submission: the assignment, and the flags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brief {
    pub name: String,
    pub text: String,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub answers: Vec<String>,
    pub thorough: bool,
    pub timeout: Option<u32>,
    pub by_silence: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub brief: Brief,
    pub students: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub handed: Handed,
    pub report: Report,
}

/// What one student handed in.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Handed {
    /// The student's name in paths and links. It never changes.
    pub slug: String,
    /// It changes whenever the files do.
    pub digest: String,
    pub files: Vec<Kept>,
    /// Whether the files are all that is needed to check it again.
    is_whole: bool,
    withheld: Vec<Withheld>,
    note: String,
}

/// A student's file in the results.
#[derive(Clone, Serialize, Deserialize)]
pub struct Kept {
    pub name: String,
    path: String,
}

impl Brief {
    pub fn assignment(&self) -> Result<Assignment, String> {
        let mut assignment = Assignment::read(&self.name, &self.text)?;
        if self.min.or(self.max).is_some() {
            let range = assignment.range.unwrap_or(Range::USUAL).changed(self.min, self.max);
            assignment.range = Some(range.map_err(|why| format!("{why}; check --min and --max"))?);
        }
        if !self.answers.is_empty() {
            assignment.answers.clone_from(&self.answers);
        }
        assignment.thorough = self.thorough;
        Ok(assignment)
    }

    /// Whether the findings are the same under both, whatever the assignment's file is called.
    pub fn agrees_with(&self, other: &Self) -> bool {
        *other == Self { name: other.name.clone(), ..self.clone() }
    }
}

impl Handed {
    /// `own` are the submission's files.
    pub fn of(submission: &Submission, own: &[Piece], slug: String, digest: String) -> Self {
        let folders = own.iter().flat_map(|file| file.to.ancestors().skip(1));
        let mut taken =
            HashSet::<_>::from_iter(folders.map(|it| it.to_string_lossy().to_lowercase()));
        let kept = |(place, file): (usize, &Piece)| {
            // A zip can hold names that a folder cannot.
            let name = file.to.to_string_lossy().into_owned();
            let fits = name.len() <= LONGEST_PATH && taken.insert(name.to_lowercase());
            let path = if fits { format!("{slug}/{name}") } else { format!("{slug}.{place}") };
            Kept { name, path: format!("{HANDED_IN}/{path}") }
        };
        Self {
            files: own.iter().enumerate().map(kept).collect(),
            slug,
            digest,
            is_whole: matches!(&submission.work, Work::Files(all) if all.len() == own.len()),
            withheld: submission.withheld.clone(),
            note: submission.label.note.clone(),
        }
    }

    /// The files of a submission that can be read, and their digest.
    pub fn survey(submission: &Submission) -> (Vec<Piece>, String) {
        let mut own = submission.own_files();
        own.sort();
        let read = |file: Piece| {
            let sum = Sha256::digest(fs::read(&file.from).ok()?).to_vec();
            Some(((file.to.to_string_lossy().into_owned(), sum), file))
        };
        let (sums, own): (Vec<_>, Vec<_>) = own.into_iter().filter_map(read).unzip();
        let withheld = Vec::from_iter(submission.withheld.iter().map(|file| &file.name));
        (own, digest(&(sums, withheld)))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }
}

impl Kept {
    pub fn piece(&self, folder: &Path) -> Option<Piece> {
        let piece = Piece { to: (&self.name).into(), from: folder.join(&self.path) };
        (is_inside(&self.name) && is_inside(&self.path) && piece.from.is_file()).then_some(piece)
    }
}

impl Entry {
    /// The submission as it is stored in `folder`, to be checked again.
    pub fn submission(&self, folder: &Path) -> Result<Submission, Error> {
        let Handed { files, is_whole, withheld, note, .. } = &self.handed;
        let files =
            Option::from_iter(files.iter().map(|file| file.piece(folder))).filter(|_| *is_whole);
        let files = files.ok_or_else(|| Error::Refused(format!(
            "the assignment or a flag has changed, and the results do not hold all that {} needs to be checked again; give it to --update too",
            self.report.label.program
        )))?;
        let mut submission = Submission::new(self.report.label.student.clone(), Work::Files(files));
        submission.label.note.clone_from(note);
        submission.withheld.clone_from(withheld);
        Ok(submission)
    }
}

/// The same in every release, for the same JSON.
pub fn digest(value: &impl Serialize) -> String {
    let sum = Sha256::digest(serde_json::to_vec(value).unwrap_or_default());
    sum.iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}

#[derive(Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    data: T,
}

/// A data file's content.
pub fn data_file(data: &impl Serialize) -> Content {
    Content::Data(
        serde_json::to_vec_pretty(&Versioned { format: FORMAT, data }).unwrap_or_default(),
    )
}

/// `None` if there is no such file.
pub fn read_data_file<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Error> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let read = || {
        let text = fs::read_to_string(path)?;
        match serde_json::from_str(crate::text::trim(&text))? {
            Version { format: FORMAT } => Ok(serde_json::from_str(crate::text::trim(&text))?),
            Version { format } => {
                Err(io::Error::other(format!("its format is {format}, which needs a newer guess")))
            }
        }
    };
    path.exists().then(read).transpose().map_err(Error::cannot("read", path))
}
