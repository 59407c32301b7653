//! A bot that plays one game by halving: `cargo run --example bot [SEED]`.

use std::error::Error;

use guess::engine::{Game, Level, Secrets, Seed, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let seed: Seed = std::env::args().nth(1).as_deref().unwrap_or("1").parse()?;
    let mut game = Game::new(Level::Medium.rules(), &mut Secrets::new(&seed));
    while game.status() == Status::Playing {
        let turn = game.guess(game.candidates().middle())?;
        let left = turn.after.count();
        println!("{:>3}: {:?}, {left} left", turn.guess, turn.feedback);
    }
    println!("{:?} in {} attempts", game.status(), game.attempts_used());
    Ok(())
}
