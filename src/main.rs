//! The `guess` command.

fn main() -> std::process::ExitCode {
    guess::run()
}
