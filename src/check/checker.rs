//! Builds and checks real programs, side by side.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, OnceLock};
use std::{fs, thread};

use parking_lot::Mutex;
use regex_lite::escape;

use super::build::build;
use super::excuse::Excuse;
use super::recording::Recording;
use super::report::Report;
use super::run::{Process, Program, Settings, is_cancelled, toolchain};
use super::trial::check;
use crate::assignment::Assignment;
use crate::submission::names::extension;
use crate::submission::{Command, Found, Handing, Piece, Withheld, Work};

/// With more, a program would be taken for one that sleeps, and be given other experiments.
const MOST_CORES_EACH: usize = 4;

/// Checks the works side by side, and tells `done` of each, by its place, as it is finished.
/// `None` if cancelled.
pub fn check_all(
    works: &[&Work],
    assignment: &Assignment,
    settings: &Settings,
    done: impl FnMut(usize, &Report, &Recording) + Send,
) -> Option<Vec<Report>> {
    let queue = Mutex::new(works.iter().enumerate());
    let next = || queue.lock().next();
    let results = Mutex::new((BTreeMap::new(), done));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let cores_each = (cores / works.len().max(1)).clamp(1, MOST_CORES_EACH);
    let (keys, known) = (RandomState::new(), Mutex::default());
    let checker = Checker { assignment, settings, cores_each, keys, known };
    // Programs spend part of their time asleep.
    let workers = 2 * cores;
    thread::scope(|scope| {
        for _ in 0..workers.min(works.len()) {
            scope.spawn(|| {
                while let Some((place, work)) = next() {
                    let (report, recording) = checker.check(work);
                    if is_cancelled() {
                        return;
                    }
                    let (reports, done) = &mut *results.lock();
                    done(place, &report, &recording);
                    reports.insert(place, report);
                }
            });
        }
    });
    let (reports, _) = results.into_inner();
    (!is_cancelled()).then(|| reports.into_values().collect())
}

struct Checker<'a> {
    assignment: &'a Assignment,
    settings: &'a Settings,
    cores_each: usize,
    /// The report for each fingerprint, which is made with these keys.
    known: Mutex<HashMap<u64, Arc<OnceLock<Report>>>>,
    keys: RandomState,
}

impl Checker<'_> {
    /// Identical works share one report, so that luck cannot tell them apart.
    fn check(&self, work: &Work) -> (Report, Recording) {
        let (assignment, mut recording) = (self.assignment, Recording::default());
        if let Handing::Command(command) = &work.handing {
            return self.play(&self.program_of(command));
        }
        let found = match work.find_the_game(assignment.file.as_deref()) {
            Ok(found) => found,
            Err(setback) => {
                let report = Report::of_setback(setback, assignment);
                return (Report { note: work.note.clone(), ..report }, recording);
            }
        };
        let fingerprint = self.fingerprint(&found, &work.withheld);
        let shared = Arc::clone(self.known.lock().entry(fingerprint).or_default());
        let report = shared.get_or_init(|| {
            let report;
            (report, recording) = self.build_and_play(&found, &work.withheld);
            report.of_game(&found.game)
        });
        (report.clone().of_work(&found, assignment), recording)
    }

    fn program_of(&self, command: &Command) -> Program {
        Program {
            runner: command.runner.clone(),
            args: command.args.clone(),
            tools: toolchain::named_in(&command.text),
            files: command.files.clone(),
            confinement: self.settings.confinement.clone(),
            excuses: vec![Excuse::LeftIn(command.folder.clone())],
            ..Program::default()
        }
    }

    fn build_and_play(&self, found: &Found, withheld: &[Withheld]) -> (Report, Recording) {
        let (mut program, _kept) = match build(found, self.settings) {
            Ok(built) => built,
            Err(why) => return (Report::of_setback(why, self.assignment), Recording::default()),
        };
        let folder = found.game.file.from.parent().filter(|_| found.is_named);
        let named = |file: &Withheld| Excuse::Says(escape(&file.name), file.why.clone());
        program.excuses.extend(withheld.iter().map(named));
        program.excuses.extend(folder.map(|folder| Excuse::LeftIn(folder.to_owned())));
        self.play(&program)
    }

    fn play(&self, program: &Program) -> (Report, Recording) {
        check(&Process::new(program, self.settings, self.cores_each), self.assignment)
    }

    /// The same for two works only if they must behave alike.
    fn fingerprint(&self, found: &Found, withheld: &[Withheld]) -> u64 {
        let is_name_free = found.sources.len() == 1 && !found.game.depends_on_its_name();
        let of_file = |file: &Piece| {
            let is_the_game = *file == found.game.file;
            let name =
                if is_the_game && is_name_free { extension(file).into() } else { file.name() };
            // For a folder, its place stands for it.
            let content = fs::read(&file.from).map_err(|_| &file.from);
            self.keys.hash_one((is_the_game, file.to.parent(), name, content))
        };
        let mut files = Vec::from_iter(found.files.iter().map(of_file));
        files.sort_unstable();
        self.keys.hash_one((files, withheld))
    }
}
