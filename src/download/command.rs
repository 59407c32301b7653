//! A command after `--`. It runs as it would in the current folder, but on copies.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use super::beside::{all_in, divide, is_home, leads_elsewhere};
use super::hints::IsResults;
use crate::submission::{Command, Handing, Piece, Source, Student, Submission, absolute};

/// Installed tools are run where they are.
fn holds_tools(folder: &Path) -> bool {
    ["bin", "sbin", "shims", "libexec"].iter().any(|name| folder.ends_with(name))
}

/// `None` if there are no `words`.
pub fn command(words: &[OsString], is_results: IsResults) -> Option<Submission> {
    let (runner, args) = words.split_first()?;
    let line = words.join(" ".as_ref()).to_string_lossy().into_owned();
    let mut copier =
        Copier { here: absolute(".".as_ref()), files: Vec::new(), named: Vec::new(), is_results };
    let runner = match Path::new(runner).parent() {
        Some(folder) if holds_tools(folder) => absolute(runner.as_ref()).into(),
        Some(folder) if folder != "" => Path::new(".").join(copier.path(runner)).into(),
        _ => runner.clone(),
    };
    let args = args.iter().map(|arg| copier.argument(arg)).collect();
    let Copier { here, mut files, named, .. } = copier;
    // With no file named, there is no telling what it needs.
    if named.is_empty() && !is_home(&here) {
        files.extend(all_in(&here, &here, is_results));
    }
    let scripts = named.iter().filter_map(Source::read).filter(Source::is_a_launcher);
    let text = scripts.fold(line.clone(), |text, script| text + "\n" + &script.code);
    let command = Command { runner, args, files, folder: here, text };
    Some(Submission { student: Student::named(&line), work: Handing::Command(command).into() })
}

struct Copier {
    here: PathBuf,
    files: Vec<Piece>,
    named: Vec<Piece>,
    is_results: IsResults,
}

impl Copier {
    /// A class path is several paths in one word.
    fn argument(&mut self, word: &OsStr) -> OsString {
        let list = word.to_str().filter(|_| !Path::new(word).exists());
        let Some(list) = list else { return self.path(word) };
        Vec::from_iter(list.split(':').map(|it| self.path(it.as_ref()))).join(":".as_ref())
    }

    /// Copies what `word` names, if anything, and gives the name of the copy.
    fn path(&mut self, word: &OsStr) -> OsString {
        let whole = absolute(word.as_ref());
        let (Some(folder), Some(name)) = (whole.parent(), whole.file_name()) else {
            return word.into();
        };
        let is_installed = holds_tools(folder) && !whole.starts_with(&self.here);
        if word.is_empty() || is_installed || is_home(&whole) || leads_elsewhere(&whole) {
            return word.into();
        }
        let away = Path::new(".elsewhere").join(folder.file_name().unwrap_or_default());
        let place = whole.strip_prefix(&self.here).map_or(away.join(name), Path::to_owned);
        if whole.is_dir() {
            self.add(all_in(&whole, &whole, self.is_results), &place);
        } else if whole.is_file() {
            self.add_program(Piece { from: whole.clone(), to: place.clone() });
        } else {
            return word.into();
        }
        let is_a_name = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let is_plain = Path::new(word).components().all(is_a_name);
        if is_plain { word.into() } else { Path::new(".").join(place).into() }
    }

    /// It imports from its own folder, and opens files in the current one.
    fn add_program(&mut self, program: Piece) {
        let named = BTreeSet::from([program.from.clone()]);
        let is_results = self.is_results;
        let lot = |folder| divide(folder, &named, is_results).into_values().flat_map(|it| it.files);
        let (own, here) = (program.from.parent().unwrap_or(&program.from), self.here.clone());
        self.add(lot(own), program.to.parent().unwrap_or(&program.to));
        if own != here && Source::read(&program).is_some_and(|it| it.kind().is_some()) {
            self.files.extend(lot(&here).skip(1));
        }
        self.named.push(program);
    }

    fn add(&mut self, files: impl IntoIterator<Item = Piece>, place: &Path) {
        self.files.extend(files.into_iter().map(|file| Piece { to: place.join(file.to), ..file }));
    }
}
