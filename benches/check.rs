//! A full check of a typical Python program, against just launching it as often.

use std::error::Error;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 20;

fn main() -> Result<(), Box<dyn Error>> {
    // A version manager's Python starts slowly, and so would flatter the ratio.
    let path = format!("/usr/bin:{}", std::env::var("PATH")?);
    let folder = tempfile::tempdir()?;
    fs::copy("tests/programs/any/typical.py", folder.path().join("game.py"))?;
    // Seven wrong guesses and a no: one whole game.
    let answers = tempfile::NamedTempFile::new()?;
    fs::write(&answers, "0\n".repeat(7) + "n\n")?;

    let (mut checking, mut launching, mut launches) = (Duration::ZERO, Duration::ZERO, 0);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let mut check = Command::new(env!("CARGO_BIN_EXE_guess"));
        check.args(["check", "--format", "json", "game.py"]).env("PATH", &path);
        let output = check.current_dir(&folder).output()?;
        checking += start.elapsed();
        assert!(output.status.success());
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;

        for _ in 0..report["programs"][0]["launches"].as_u64().ok_or("no count")? {
            let mut game = Command::new("python3");
            game.arg("game.py").env("PATH", &path);
            game.current_dir(&folder).stdin(File::open(&answers)?);
            let start = Instant::now();
            assert!(game.stdout(Stdio::null()).status()?.success());
            launching += start.elapsed();
            launches += 1;
        }
    }
    println!(
        "mean of {ROUNDS} checks: {:.0?} for {} launches, which alone take {:.0?}",
        checking / ROUNDS as u32,
        launches / ROUNDS,
        launching / ROUNDS as u32
    );
    println!("ratio {:.2} (target: 1.5 or less)", checking.div_duration_f64(launching));
    Ok(())
}
