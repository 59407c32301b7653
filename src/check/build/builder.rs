//! Makes a program of a student's files, once, in a scratch folder.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::crates::{Crates, VENDORED};
use super::{failure, java};
use crate::check::run::{Excuse, Program, Scratch, Settings, dice, temporary, tool, toolchain};
use crate::submission::names::original;
use crate::submission::{Found, JavaFile, Piece, Recipe, Setback, Source};
use crate::text::pattern;

/// Where a compiler puts the program, in the folder in which that starts.
const BUILT: &str = "./.game";

/// What only bash understands.
const BASH: &str = r"(?m)bash|RANDOM|\[\[|read -p|^\s*(function|source|let) |[^$]\(\(";

/// How programs read their arguments.
const ARGUMENTS: &str =
    r"(sys|process)\.argv|parse_args|env::args|\barg[vs]\[\w|\bargs\.length|\bargc *[<>=!]|\$#";

/// A file by its whole path, which may be one on the student's own machine.
const FOREIGN_PATH: &str = r#"["'](/Users/|/home/|[A-Za-z]:[/\\]+\w\w+[/\\])"#;
/// What confinement may refuse: a path out of the folder, the network, or a setting.
const OUTSIDE: &str = r#"["'<](/(tmp|var|root|etc|opt|mnt|media|srv|proc|run)/|\.\./)|(?i:socket)|urllib|import requests|java\.net|\bfetch\(|\bgetenv\("#;

/// A lone Rust file does not say which `rand` it is for. The first knows most names, old and new.
const RAND_VERSIONS: [&str; 4] = ["0.9", "0.10", "0.8", "0.7"];

pub struct Built {
    pub program: Program,
    /// Kept for as long as the program's files are needed.
    _folder: TempDir,
}

pub struct Builder<'a> {
    game: &'a Source,
    /// The other files in its language.
    others: Vec<&'a Source>,
    program: Program,
    /// Holds the files that the builder writes, and the compiler's results.
    made: TempDir,
    added: usize,
    time_allowed: Duration,
}

impl<'a> Builder<'a> {
    pub fn new(found: &'a Found, settings: &Settings) -> io::Result<Self> {
        let Found { game, sources, files, .. } = found;
        // A project starts above its `src`, and anything else beside the game.
        let folder = game.file.to.parent().unwrap_or("".as_ref());
        let start = folder.iter().take_while(|part| *part != "src").collect();
        // A helper that was uploaded twice is imported by its first name.
        let renamed = files.iter().filter(|file| **file != game.file).map(|file| Piece {
            to: file.to.with_file_name(original(&file.name()).0),
            from: file.from.clone(),
        });
        let files = files.iter().cloned().chain(renamed).collect();
        let is_akin = |one: &&Source| one.language == game.language && one.file != game.file;
        let others = Vec::from_iter(sources.iter().filter(is_akin));
        let has_dice = others.iter().chain([&game]).any(|source| source.is_steered());
        let (confinement, time_allowed) = (settings.confinement.clone(), settings.time_allowed);
        let program = Program { files, start, confinement, has_dice, ..Program::default() };
        Ok(Self { game, others, program, made: temporary()?, added: 0, time_allowed })
    }

    pub fn build(mut self) -> Result<Built, Setback> {
        let game = self.game;
        let path = game.file.to.strip_prefix(&self.program.start).unwrap_or(&game.file.to);
        let name = game.file.name().replace(".txt", "");
        let path = Path::new(".").join(path).with_file_name(name);
        let words: Vec<OsString> = match game.language.recipe {
            Recipe::Script(runner) => self.script(runner, path)?,
            // Beginners' scripts often need bash without saying so.
            Recipe::Shell if pattern(BASH).is_match(&game.text) => self.script("bash", path)?,
            Recipe::Shell => self.script("sh", path)?,
            Recipe::Executable => self.executable(&game.file.from, &path)?,
            Recipe::Go => {
                let dice = path.with_file_name("guess_dice.go");
                fs::write(self.add(&dice), dice::FOR_GO)?;
                let go = ["go", "build", "-o", BUILT, &dice.to_string_lossy()];
                self.native(&go, &path.with_extension("go"))?
            }
            Recipe::Linked(compiler) => self.linked(compiler, &path)?,
            Recipe::Rust => self.rust(&path)?,
            Recipe::Java => self.java()?,
        };
        let mut words = words.into_iter();
        (self.program.runner, self.program.args) =
            (words.next().unwrap_or_default(), words.collect());
        self.program.tools =
            toolchain::named_in(if game.is_a_launcher() { &game.code } else { "" });
        let names =
            |what| self.others.iter().chain([&game]).any(|it| pattern(what).is_match(&it.code));
        if names(FOREIGN_PATH) || self.program.confinement.is_some() && names(OUTSIDE) {
            self.program.excuses.push(Excuse::LooksOutside);
        }
        if pattern(ARGUMENTS).is_match(&game.code) {
            self.program.excuses.push(Excuse::ReadsArguments);
        }
        Ok(Built { program: self.program, _folder: self.made })
    }

    /// Puts a new file at `path`, which is relative to the start, and gives its real place.
    fn add(&mut self, path: &Path) -> PathBuf {
        let from = self.made.path().join(self.added.to_string());
        self.added += 1;
        let piece = Piece { from: from.clone(), to: self.program.start.join(path) };
        self.program.files.insert(0, piece);
        from
    }

    /// Where a build has put `path`. A build may run the student's code, and so name any file.
    fn built_in(&self, scratch: &Scratch, path: impl AsRef<Path>) -> io::Result<PathBuf> {
        let built = fs::canonicalize(scratch.work().join(&self.program.start).join(path))?;
        match built.starts_with(fs::canonicalize(scratch.root())?) {
            true => Ok(built),
            false => Err(io::Error::other("it is not in the build's own folder")),
        }
    }

    /// The source is written afresh, since few tools read every way of saving text. A line
    /// that declares the old way must go.
    fn script(&mut self, runner: &str, path: PathBuf) -> io::Result<Vec<OsString>> {
        let declared = pattern(r"\A(.*\n)?#.*coding[:=].*");
        fs::write(self.add(&path), &*declared.replace(&self.game.text, "$1"))?;
        Ok(vec![runner.into(), path.into()])
    }

    /// A zip may not have kept the right to execute it.
    fn executable(&mut self, from: &Path, path: &Path) -> io::Result<Vec<OsString>> {
        let copy = self.add(path);
        fs::copy(from, &copy)?;
        fs::set_permissions(copy, fs::Permissions::from_mode(0o755))?;
        Ok(vec![path.into()])
    }

    fn tool(
        &self,
        scratch: &Scratch,
        words: &[&str],
        files: &[PathBuf],
    ) -> Result<String, Setback> {
        let args = words[1..].iter().map(Into::into).chain(files.iter().map(Into::into)).collect();
        // Rust links with the C compiler.
        let tools = vec!["cc".into()];
        let tool = Program { runner: words[0].into(), args, tools, ..self.program.clone() };
        let outcome = tool::run(&tool, scratch, self.time_allowed).map_err(Setback::lacking)?;
        match outcome.has_succeeded {
            true => Ok(outcome.output),
            false => Err(failure::setback(&outcome.output, outcome.excuse)),
        }
    }

    /// Compiles the game alone and, if that is not enough, with its `helpers`.
    fn compile(
        &self,
        words: &[&str],
        game: &Path,
        helpers: &[PathBuf],
    ) -> Result<Scratch, Setback> {
        let scratch = Scratch::new(&self.program.files)?;
        match self.tool(&scratch, words, &[game.into()]) {
            Err(Setback::Broken(_)) if !helpers.is_empty() => {
                self.tool(&scratch, words, &[&[game.into()], helpers].concat())
            }
            outcome => outcome,
        }?;
        Ok(scratch)
    }

    /// Builds the game, and its helpers if it needs them, into machine code.
    fn native(&mut self, compiler: &[&str], path: &Path) -> Result<Vec<OsString>, Setback> {
        fs::write(self.add(path), &self.game.text)?;
        let mut helpers = Vec::from_iter(self.others.iter().filter(|other| !other.has_main));
        if helpers.iter().any(|helper| helper.serves(self.game)) {
            let users = || self.others.iter().chain([&self.game]);
            helpers.retain(|helper| users().any(|user| helper.serves(user)));
        }
        let up = PathBuf::from_iter(self.program.start.iter().map(|_| ".."));
        let helpers =
            Vec::from_iter(helpers.iter().map(|one| Path::new(".").join(&up).join(&one.file.to)));
        let scratch = self.compile(compiler, path, &helpers)?;
        Ok(self.executable(&self.built_in(&scratch, BUILT)?, BUILT.as_ref())?)
    }

    fn linked(&mut self, compiler: &[&str], path: &Path) -> Result<Vec<OsString>, Setback> {
        let mut words = [compiler, &["-w", "-I.", "-Iinclude", "-o", BUILT]].concat();
        // Only GNU's linker can wrap a function, or must be told to keep the maths library.
        self.program.has_dice &= cfg!(target_os = "linux");
        words.extend(cfg!(target_os = "linux").then_some("-Wl,--no-as-needed"));
        if self.program.has_dice {
            fs::write(self.add(".dice.c".as_ref()), dice::FOR_C)?;
            words.extend(["-Wl,--wrap=rand,--wrap=srand", ".dice.c"]);
        }
        words.push("-lm");
        self.native(&words, path)
    }

    fn rust(&mut self, path: &Path) -> Result<Vec<OsString>, Setback> {
        fs::write(self.add(path), &self.game.text)?;
        let manifest = self.program.start.join("Cargo.toml");
        if self.program.files.iter().any(|file| file.to == manifest) {
            return self.cargo();
        } else if !self.game.text.contains("rand::") {
            let rustc = ["rustc", "--edition=2021", "--crate-name=game", "-Awarnings", "-o", BUILT];
            let scratch = self.compile(&rustc, path, &[])?;
            return Ok(self.executable(&self.built_in(&scratch, BUILT)?, BUILT.as_ref())?);
        }
        let path = serde_json::Value::from(path.to_string_lossy());
        for version in RAND_VERSIONS {
            let manifest = format!(
                "[package]\nname = 'game'\nedition = '2021'\n[dependencies]\nrand = '{version}'\n\
                 [[bin]]\nname = 'game'\npath = {path}"
            );
            fs::write(self.add("Cargo.toml".as_ref()), manifest)?;
            match self.cargo() {
                Err(Setback::Broken(lines))
                    if pattern("(?i)rand|rng").is_match(&lines.concat()) => {}
                outcome => return outcome,
            }
        }
        let why = "The file does not say which version of rand it needs, and builds with none that was tried.";
        Err(Setback::refused(why.to_owned()))
    }

    fn cargo(&mut self) -> Result<Vec<OsString>, Setback> {
        let ask = ["cargo", "metadata", "--no-deps", "--offline", "--format-version=1"];
        let metadata = self.tool(&Scratch::new(&self.program.files)?, &ask, &[])?;
        let crates = Crates::fetch(&metadata, self.time_allowed)?;
        // A lock file may name other versions than those that were fetched, and other sources.
        self.program.files.retain(|file| file.name() != "Cargo.lock");
        let linker = self.add(".link".as_ref());
        fs::write(&linker, include_str!("link.sh"))?;
        fs::set_permissions(linker, fs::Permissions::from_mode(0o755))?;
        self.program.files.insert(0, crates.folder(&self.program.start));
        let scratch = Scratch::new(&self.program.files)?;
        let linker = scratch.work().join(&self.program.start).join(".link");
        let linker = serde_json::json!([format!("-Clinker={}", linker.display())]);
        let linker = format!("--config=build.rustflags={linker}");
        let format = "--message-format=json-render-diagnostics";
        let build =
            ["cargo", "build", "--quiet", "--offline", "--target-dir=.target", format, &linker];
        let output = self.tool(&scratch, &[&build[..], &VENDORED].concat(), &[]);
        self.program.files.remove(0);
        let output = output?;
        let messages = output.lines().flat_map(serde_json::from_str::<serde_json::Value>);
        let is_the_game = |message: &serde_json::Value| {
            message["target"]["src_path"]
                .as_str()
                .is_some_and(|own| own.ends_with(&self.game.file.name().replace(".txt", "")))
        };
        let built = messages
            .filter(is_the_game)
            .find_map(|one| Some(PathBuf::from(one["executable"].as_str()?)));
        let built =
            built.ok_or_else(|| Setback::refused("The project builds no program.".to_owned()))?;
        let built = built.strip_prefix(&self.program.start).unwrap_or(&built);
        Ok(self.executable(&self.built_in(&scratch, built)?, BUILT.as_ref())?)
    }

    /// A copy with dice that does not build says nothing about the program.
    fn java(&mut self) -> Result<Vec<OsString>, Setback> {
        if self.program.has_dice {
            fs::write(self.add(java::DICE.as_ref()), dice::FOR_JAVA)?;
            if let Ok(words) = self.javac(java::with_dice) {
                return Ok(words);
            }
            self.program.has_dice = false;
        }
        self.javac(str::to_owned)
    }

    /// Each file is first put, with the `edit`, where its package and its class say that it belongs.
    fn javac(&mut self, edit: fn(&str) -> String) -> Result<Vec<OsString>, Setback> {
        let mut helpers = Vec::new();
        let game = JavaFile::of(self.game);
        let place_of = |file: &JavaFile| Path::new(java::SOURCES).join(file.place());
        for source in self.others.clone().into_iter().chain([self.game]) {
            let place = place_of(&JavaFile::of(source));
            fs::write(self.add(&place), edit(&source.text))?;
            helpers.extend((!source.has_main && place != place_of(&game)).then_some(place));
        }
        let javac = [
            "javac",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
            "-d",
            BUILT,
            "-sourcepath",
            java::SOURCES,
        ];
        let scratch = self.compile(&javac, &place_of(&game), &helpers)?;
        let classes = self.add(BUILT.as_ref());
        fs::rename(self.built_in(&scratch, BUILT)?, &classes)?;
        Ok(["java", "-cp", BUILT, &game.main_class(&classes)].map(Into::into).into())
    }
}
