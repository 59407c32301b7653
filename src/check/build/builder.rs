//! Makes a program of a student's files, once, in a scratch folder.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde_json::Value;
use tempfile::TempDir;

use super::{crates, failure};
use crate::check::dice;
use crate::check::excuse::Excuse;
use crate::check::run::{Program, Scratch, Settings, temporary, tool, toolchain};
use crate::check::setup::{Setup, as_utf8};
use crate::submission::{Found, JavaFile, Piece, Recipe, Setback, Source, run_name};
use crate::text::pattern;

/// Where a compiler puts the program, in the folder in which that starts.
const BUILT: &str = "./.game";

/// The folder in which Java's files are laid out for the compiler.
const JAVA: &str = ".java";

/// What only bash understands.
const BASH: &str = r"(?m)bash|RANDOM|\[\[|read -p|^\s*(function|source|let) |[^$]\(\(";

/// A lone Rust file does not say which `rand` it is for. The first knows most names, old and new.
const RAND_VERSIONS: [&str; 4] = ["0.9", "0.10", "0.8", "0.7"];

struct Builder<'a> {
    game: &'a Source,
    /// The other files in its language.
    others: Vec<&'a Source>,
    program: Program,
    /// Holds the files that the builder writes, and the compiler's results.
    made: TempDir,
    added: usize,
    time_allowed: Duration,
}

/// The program, and a folder that must be kept for as long as it is run.
pub fn build(found: &Found, settings: &Settings) -> Result<(Program, TempDir), Setback> {
    let (game, others, time_allowed) = (&found.game, found.others(), settings.time_allowed);
    let (made, confinement) = (temporary()?, settings.confinement.clone());
    let setup = Setup::of(found, confinement.is_some(), made.path())?;
    let Setup { files, start, has_dice, excuses } = setup;
    let tools = toolchain::named_in(if game.is_a_launcher() { &game.code } else { "" });
    let program =
        Program { files, start, confinement, has_dice, excuses, tools, ..Program::default() };
    let mut builder = Builder { game, others, program, made, added: 0, time_allowed };
    builder.follow_the_recipe()?;
    Ok((builder.program, builder.made))
}

impl Builder<'_> {
    fn follow_the_recipe(&mut self) -> Result<(), Setback> {
        let game = self.game;
        let path = game.file.to.strip_prefix(&self.program.start).unwrap_or(&game.file.to);
        let path = Path::new(".").join(path).with_file_name(run_name(game));
        match game.language.recipe {
            Recipe::Script(runner) => self.script(runner, path),
            // Beginners' scripts often need bash without saying so.
            Recipe::Shell if pattern(BASH).is_match(&game.text) => self.script("bash", path),
            Recipe::Shell => self.script("sh", path),
            Recipe::Executable => self.executable(&game.file.from, &path),
            Recipe::Go => {
                let dice = path.with_file_name("guess_dice.go");
                fs::write(self.add(&dice), dice::FOR_GO)?;
                let go = ["go", "build", "-o", BUILT, &dice.to_string_lossy()];
                self.native(&go, &path.with_extension("go"))
            }
            Recipe::Linked(compiler) => self.linked(compiler, &path),
            Recipe::Rust => self.rust(&path),
            Recipe::Java => self.java(),
        }
    }

    /// Puts a new file at `path`, which is relative to the start, and gives its real place.
    fn add(&mut self, path: impl AsRef<Path>) -> PathBuf {
        let from = self.made.path().join(self.added.to_string());
        self.added += 1;
        let piece = Piece { from: from.clone(), to: self.program.start.join(path) };
        self.program.files.insert(0, piece);
        from
    }

    /// Where a build has put `path`. A build may run the student's code, and so name any file.
    fn built_in(&self, scratch: &Scratch, path: impl AsRef<Path>) -> io::Result<PathBuf> {
        let built = fs::canonicalize(scratch.work().join(&self.program.start).join(path))?;
        let is_inside = built.starts_with(fs::canonicalize(scratch.root())?);
        is_inside.then_some(built).ok_or(io::Error::other("it is not in the build's own folder"))
    }

    fn script(&mut self, runner: &str, path: PathBuf) -> Result<(), Setback> {
        fs::write(self.add(&path), as_utf8(&self.game.text))?;
        (self.program.runner, self.program.args) = (runner.into(), vec![path.into()]);
        Ok(())
    }

    /// A zip may not have kept the right to execute it.
    fn executable(&mut self, from: &Path, path: &Path) -> Result<(), Setback> {
        let copy = self.add(path);
        fs::copy(from, &copy)?;
        fs::set_permissions(copy, fs::Permissions::from_mode(0o755))?;
        self.program.runner = path.into();
        Ok(())
    }

    fn tool(&self, scratch: &Scratch, words: &[&str], on: &[PathBuf]) -> Result<String, Setback> {
        let args = words[1..].iter().map(Into::into).chain(on.iter().map(Into::into)).collect();
        // Rust links with the C compiler.
        let tools = vec!["cc".into()];
        let mut tool = Program { runner: words[0].into(), args, tools, ..self.program.clone() };
        tool.excuses.retain(|excuse| matches!(excuse, Excuse::Says(..)));
        let outcome = tool::run(&tool, scratch, self.time_allowed).map_err(Setback::lacking)?;
        let tool::Outcome { has_succeeded, output, excuse } = outcome;
        if has_succeeded { Ok(output) } else { Err(failure::setback(&output, excuse)) }
    }

    /// Compiles the game alone and, if that is not enough, with the `rest`.
    fn compile(&self, words: &[&str], game: &Path, rest: &[PathBuf]) -> Result<Scratch, Setback> {
        let (scratch, alone) = (Scratch::new(&self.program.files)?, [game.to_owned()]);
        match self.tool(&scratch, words, &alone) {
            Err(Setback::Broken(_)) if !rest.is_empty() => {
                self.tool(&scratch, words, &[&alone, rest].concat())
            }
            outcome => outcome,
        }?;
        Ok(scratch)
    }

    /// Builds the game, and its helpers if it needs them, into machine code.
    fn native(&mut self, compiler: &[&str], path: &Path) -> Result<(), Setback> {
        fs::write(self.add(path), &self.game.text)?;
        let mut helpers = Vec::from_iter(self.others.iter().filter(|other| !other.has_main));
        if helpers.iter().any(|helper| helper.serves(self.game)) {
            let users = || self.others.iter().chain([&self.game]);
            helpers.retain(|helper| users().any(|user| helper.serves(user)));
        }
        let up = PathBuf::from_iter(self.program.start.iter().map(|_| ".."));
        let helpers = helpers.iter().map(|one| Path::new(".").join(&up).join(&one.file.to));
        let scratch = self.compile(compiler, path, &Vec::from_iter(helpers))?;
        self.executable(&self.built_in(&scratch, BUILT)?, BUILT.as_ref())
    }

    fn linked(&mut self, compiler: &[&str], path: &Path) -> Result<(), Setback> {
        let mut words =
            [compiler, &["-w", "-Wfatal-errors", "-I.", "-Iinclude", "-o", BUILT]].concat();
        // Only GNU's linker can wrap a function, or must be told to keep the maths library.
        self.program.has_dice &= cfg!(target_os = "linux");
        words.extend(cfg!(target_os = "linux").then_some("-Wl,--no-as-needed"));
        if self.program.has_dice {
            fs::write(self.add(".dice.c"), dice::FOR_C)?;
            words.extend(["-Wl,--wrap=rand,--wrap=srand", ".dice.c"]);
        }
        words.push("-lm");
        self.native(&words, path)
    }

    fn rust(&mut self, path: &Path) -> Result<(), Setback> {
        fs::write(self.add(path), &self.game.text)?;
        let manifest = self.program.start.join("Cargo.toml");
        if self.program.files.iter().any(|file| file.to == manifest) {
            return self.cargo();
        }
        let why = "The file needs a crate, and has no Cargo.toml to say which version.";
        self.program.excuses.push(Excuse::Says("(unlinked|undeclared) crate".into(), why.into()));
        if !self.game.text.contains("rand::") {
            let rustc = ["rustc", "--edition=2021", "--crate-name=game", "-Awarnings", "-o", BUILT];
            let scratch = self.compile(&rustc, path, &[])?;
            return self.executable(&self.built_in(&scratch, BUILT)?, BUILT.as_ref());
        }
        let path = Value::from(path.to_string_lossy());
        let is_about_rand = |lines: &[String]| pattern("(?i)rand|rng").is_match(&lines.concat());
        for version in RAND_VERSIONS {
            let manifest = format!(
                "[package]\nname = 'game'\nedition = '2021'\n[dependencies]\nrand = '{version}'\n\
                 [[bin]]\nname = 'game'\npath = {path}"
            );
            fs::write(self.add("Cargo.toml"), manifest)?;
            match self.cargo() {
                Err(Setback::Broken(lines)) if is_about_rand(&lines) => {}
                outcome => return outcome,
            }
        }
        let why = "The file does not say which version of rand it needs, and builds with none that was tried.";
        Err(Setback::refused(why))
    }

    fn cargo(&mut self) -> Result<(), Setback> {
        let ask = ["cargo", "metadata", "--no-deps", "--offline", "--format-version=1"];
        let metadata = self.tool(&Scratch::new(&self.program.files)?, &ask, &[])?;
        let crates = crates::fetch(&metadata, self.time_allowed)?;
        // A lock file may name other versions than those that were fetched, and other sources.
        self.program.files.retain(|file| file.name() != "Cargo.lock");
        let linker = self.add(".link");
        fs::write(&linker, include_str!("link.sh"))?;
        fs::set_permissions(linker, fs::Permissions::from_mode(0o755))?;
        let (from, to) = (crates.work().join("vendor"), self.program.start.join(".crates"));
        self.program.files.insert(0, Piece { from, to });
        let scratch = Scratch::new(&self.program.files)?;
        let linker = scratch.work().join(&self.program.start).join(".link");
        let linker = serde_json::json!([format!("-Clinker={}", linker.display())]);
        let linker = format!("--config=build.rustflags={linker}");
        let format = "--message-format=json-render-diagnostics";
        let build =
            ["cargo", "build", "--quiet", "--offline", "--target-dir=.target", format, &linker];
        let output = self.tool(&scratch, &[&build[..], &crates::VENDORED].concat(), &[]);
        self.program.files.remove(0);
        let (output, name) = (output?, run_name(self.game));
        let game_in = |message: Value| {
            let is_the_game = message["target"]["src_path"].as_str()?.ends_with(&name);
            message["executable"].as_str().filter(|_| is_the_game).map(PathBuf::from)
        };
        let built = output.lines().flat_map(serde_json::from_str).find_map(game_in);
        let built = built.ok_or_else(|| Setback::refused("The project builds no program."))?;
        let built = built.strip_prefix(&self.program.start).unwrap_or(&built);
        self.executable(&self.built_in(&scratch, built)?, BUILT.as_ref())
    }

    /// A copy with dice that does not build says nothing about the program.
    fn java(&mut self) -> Result<(), Setback> {
        if self.program.has_dice {
            fs::write(self.add(Path::new(JAVA).join("guess_checker/Dice.java")), dice::FOR_JAVA)?;
            if self.javac(dice::load_into_java).is_ok() {
                return Ok(());
            }
            self.program.has_dice = false;
        }
        self.javac(str::to_owned)
    }

    /// Each file is first put, with the `edit`, where its package and its class say that it belongs.
    fn javac(&mut self, edit: fn(&str) -> String) -> Result<(), Setback> {
        let mut helpers = Vec::new();
        let game = JavaFile::of(self.game);
        let place_of = |file: &JavaFile| Path::new(JAVA).join(file.place());
        for source in self.others.clone().into_iter().chain([self.game]) {
            let place = place_of(&JavaFile::of(source));
            fs::write(self.add(&place), edit(&source.text))?;
            helpers.extend((!source.has_main && place != place_of(&game)).then_some(place));
        }
        // Older compilers do not make the folder for their output.
        fs::create_dir(self.add(BUILT))?;
        let options = ["javac", "-encoding", "UTF-8", "-nowarn", "-proc:none"];
        let javac = [&options[..], &["-d", BUILT, "-sourcepath", JAVA]].concat();
        let scratch = self.compile(&javac, &place_of(&game), &helpers)?;
        let classes = self.add(BUILT);
        fs::rename(self.built_in(&scratch, BUILT)?, &classes)?;
        self.program.runner = "java".into();
        self.program.args = ["-cp", BUILT, &game.main_class(&classes)].map(Into::into).into();
        Ok(())
    }
}
