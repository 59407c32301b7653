//! What the benchmarks share: a large score file, and a process's peak memory.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use guess::engine::{Range, Secrets, Seed};

pub const GUESS: &str = env!("CARGO_BIN_EXE_guess");

/// Writes `rows` games by 1,000 players, a tenth of them with names beyond ASCII.
pub fn write_scores(path: &Path, rows: i64) -> io::Result<()> {
    let mut dice = Secrets::new(&Seed::from(1));
    let mut roll = || dice.draw(Range::USUAL);
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "\u{feff}time,name,level,result,guesses,score,skill,min,max,attempts,practice")?;
    for row in 0..rows {
        let time =
            jiff::Timestamp::from_second(1_700_000_000 + 30 * row).map_err(io::Error::other)?;
        let name = if roll() <= 10 { "Zoë".to_owned() } else { format!("Player{}", roll() % 9) };
        let (level, attempts) = [("easy", 10), ("medium", 7), ("hard", 5)][roll() as usize % 3];
        let (player, guesses, skill) = (roll(), 1 + roll() % attempts, roll());
        let (result, score) = match roll() {
            ..=30 => ("lost", 0),
            _ => ("won", skill + 10 * (attempts - guesses)),
        };
        writeln!(
            file,
            "{time},{name} {player},{level},{result},{guesses},{score},{skill},1,100,{attempts},no"
        )?;
    }
    file.flush()
}

/// The most memory that a running process has held so far, where the system tells.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
