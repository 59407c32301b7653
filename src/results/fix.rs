//! Checks a copy of a student's program that the teacher has mended.

use std::fs;
use std::path::PathBuf;

use crate::assignment::Assignment;
use crate::check::report::{Item, Listing, Place, Report};
use crate::check::{Settings, check_all, temporary};
use crate::marks::{Fix, Kept, digest};
use crate::submission::{Handing, Piece, Work};

/// All that a trial needs, so that the results need not be held while it runs.
pub struct Trial {
    pub original: Report,
    pub files: Vec<Kept>,
    pub folder: PathBuf,
    pub assignment: Assignment,
    pub settings: Settings,
}

impl Trial {
    /// `code` stands in place of the original's. An error says why the copy settles nothing.
    pub fn run(self, code: Vec<Listing>) -> Result<Fix, String> {
        let room = temporary().map_err(|error| error.to_string())?;
        let mut files = Vec::new();
        for (place, listing) in code.iter().enumerate() {
            let from = room.path().join(place.to_string());
            fs::write(&from, &listing.text).map_err(|error| error.to_string())?;
            // A notebook is edited as the script that it stands for.
            files.push(Piece { from, to: listing.file.replace(".ipynb", ".py").into() });
        }
        let others = self.files.iter().filter(|file| code.iter().all(|it| it.file != file.name));
        files.extend(others.filter_map(|file| file.piece(&self.folder)));
        let work = Work::from(Handing::Named(files));
        let reports = check_all(&[&work], &self.assignment, &self.settings, |_, _, _| {});
        let copy = reports.and_then(|mut all| all.pop()).ok_or("The check was stopped.")?;
        let settled = |item: &Item| match copy.item(item.id) {
            Some(new) if item.is_open() && !new.is_open() => {
                let place = new.place.as_ref().and_then(|it| moved(it, &copy, &self.original));
                Item { place, clues: Vec::new(), ..new.clone() }
            }
            _ => item.clone(),
        };
        let checks = Vec::from_iter(self.original.checks.iter().map(settled));
        if checks == self.original.checks {
            let causes = copy.by_cause(Item::needs_attention);
            let first = causes.first().map(|items| items[0].detail()).unwrap_or_default();
            return Err(format!("The copy settles nothing that is open. {first}"));
        }
        let rules = digest(&self.assignment.rules());
        Ok(Fix { code, report: Report { checks, ..self.original }, rules })
    }
}

/// The student reads their own code, where the line of a fault may have another number, or none.
fn moved(place: &Place, copy: &Report, original: &Report) -> Option<Place> {
    let new = copy.code.iter().find(|it| it.file == place.file)?;
    let text = new.text.lines().nth(place.line - 1)?;
    let old = original.code.iter().find(|it| it.file.replace(".ipynb", ".py") == place.file)?;
    let same = (1..).zip(old.text.lines()).filter(|(_, line)| *line == text);
    let (line, _) = same.min_by_key(|&(number, _)| place.line.abs_diff(number))?;
    Some(Place { line, file: old.file.clone(), ..place.clone() })
}
