//! A whole piped `guess classic` game against an empty Rust program.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const RUNS: usize = 3000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [source, empty, answers] =
        ["empty.rs", "empty", "answers"].map(|name| folder.path().join(name));
    fs::write(&source, "fn main() {}")?;
    fs::write(&answers, "yes\n50\n75\n65\n58\n63\n61\nno\n")?;
    let built = Command::new("rustc").arg("-O").arg(&source).arg("-o").arg(&empty).status()?;
    assert!(built.success());

    let time = |program: &Path| -> Result<Duration, Box<dyn Error>> {
        let mut command = Command::new(program);
        command.args(["classic", "--seed", "40917"]);
        command.stdin(File::open(&answers)?).stdout(Stdio::piped());
        // Cargo's library folders would slow the loader, and so flatter the ratio.
        command.env_remove("LD_LIBRARY_PATH");
        let start = Instant::now();
        let mut child = command.spawn()?;
        assert!(child.wait()?.success());
        Ok(start.elapsed())
    };
    // Taking turns spreads any other load evenly over the two.
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        times[0].push(time(&empty)?);
        times[1].push(time(Path::new(env!("CARGO_BIN_EXE_guess")))?);
    }
    let [empty, game] = times.map(|mut times| {
        times.sort();
        times[RUNS / 2]
    });
    println!("median of {RUNS} runs: empty program {empty:.2?}, classic game {game:.2?}");
    println!("ratio {:.2} (target: 1.5 or less)", game.div_duration_f64(empty));
    Ok(())
}
