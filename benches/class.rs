//! Marking a class of 100, against just building its programs and launching them as often.

#[expect(dead_code, reason = "the score file is for other benchmarks")]
mod common;

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use common::{GUESS, peak_megabytes};

/// The students, their file, how it is built and how it is launched.
const LANGUAGES: [(usize, &str, &str, &str); 4] = [
    (70, "guess.py", "", "python3 guess.py"),
    (8, "guess.c", "gcc guess.c", "./a.out"),
    (7, "guess.cpp", "g++ guess.cpp", "./a.out"),
    (15, "Guess.java", "javac Guess.java", "java Guess"),
];

/// Each makes a fault in any of the four files. The last is a syntax error.
const FAULTS: [(&str, &str); 5] = [
    ("guess < 1", "guess < 0"),
    ("chances = 6", "chances = 7"),
    ("Farewell", "Bye"),
    ("guess < secret", "guess <= secret"),
    ("guess > 100", "guess > 100 ("),
];

/// The options that the checker gives Java, without which the launches alone would be slower.
const JAVA: &str = "-XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1";

fn main() -> Result<(), Box<dyn Error>> {
    // A version manager's wrapper would slow every launch, and so flatter the ratio.
    let path = format!("/usr/bin:{}", env::var("PATH")?);
    let folder = tempfile::tempdir()?;
    let (class, answers) = (folder.path().join("class"), folder.path().join("answers"));
    fs::write(&answers, "yes\n".to_owned() + &"0\n".repeat(6) + "no\n")?;
    let students = Vec::from_iter(LANGUAGES.iter().flat_map(|one| std::iter::repeat_n(one, one.0)));
    let home = |student: usize| class.join(format!("{student:03}"));
    for (student, (_, file, ..)) in students.iter().enumerate() {
        let source = fs::read_to_string(Path::new("tests/data/class").join(file))?;
        let (right, wrong) = FAULTS[student / 3 % FAULTS.len()];
        let source = if student % 3 == 1 { source.replace(right, wrong) } else { source };
        fs::create_dir_all(home(student))?;
        // Identical submissions would be checked only once.
        fs::write(home(student).join(file), source + &"\n".repeat(student))?;
    }

    let (start, report) = (Instant::now(), folder.path().join("report.json"));
    let mut command = Command::new(GUESS);
    command.args("check --assignment classic class --out results --format json".split(' '));
    command.current_dir(&folder).env("PATH", &path).stderr(Stdio::null());
    let (mut checker, mut memory) = (command.stdout(File::create(&report)?).spawn()?, 0.0);
    while checker.try_wait()?.is_none() {
        memory = peak_megabytes(checker.id()).unwrap_or(memory);
        thread::sleep(Duration::from_millis(20));
    }
    let marking = start.elapsed();
    let report: serde_json::Value = serde_json::from_slice(&fs::read(report)?)?;
    let launches = |student: usize| report["programs"][student]["launches"].as_u64().unwrap_or(0);
    for student in 0..students.len() {
        let expected = if student % 3 == 1 { "fail" } else { "pass" };
        assert_eq!(report["programs"][student]["verdict"], expected, "student {student}");
    }

    let run = |student: usize, line: &str| -> std::io::Result<()> {
        let words = Vec::from_iter(line.split_whitespace());
        let Some((runner, args)) = words.split_first() else { return Ok(()) };
        let mut command = Command::new(runner);
        command.args(args).current_dir(home(student)).stdin(File::open(&answers)?);
        command.env("PATH", &path).env("JAVA_TOOL_OPTIONS", JAVA);
        command.stdout(Stdio::null()).stderr(Stdio::null()).status().map(drop)
    };
    let (start, next) = (Instant::now(), AtomicUsize::new(0));
    let work = || -> std::io::Result<()> {
        loop {
            let student = next.fetch_add(1, Ordering::Relaxed);
            let Some((_, _, build, launch)) = students.get(student) else { return Ok(()) };
            run(student, build)?;
            (0..launches(student)).try_for_each(|_| run(student, launch))?;
        }
    };
    let cores = thread::available_parallelism()?.get();
    thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(|| assert!(work().is_ok()))));
    let alone = start.elapsed();

    let launches: u64 = (0..students.len()).map(launches).sum();
    println!("marking {marking:.1?} in {memory:.0} MB (target: under 100 MB), on {cores} cores");
    println!("the builds and {launches} launches alone, with no waits: {alone:.1?}");
    println!("ratio {:.2} (target: 1.5 or less)", marking.div_duration_f64(alone));
    Ok(())
}
