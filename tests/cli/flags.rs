//! Bad flags, help, completions and the man page.

use crate::sandbox::guess;

#[test]
fn a_bad_flag_exits_2_and_names_the_cause() {
    for (args, cause) in [
        ("--min 200", "(200) must be below the highest (100)"),
        ("reverse --min 5 --max 5", "must be below"),
        ("--max 9223372036854775808", "out of range"),
        ("--attempts 0", "from 1 to 1000"),
        ("--attempts 1001", "from 1 to 1000"),
        ("--hint-after 0", "1 or more"),
        ("--hint-after 2 --no-hint", "cannot be used with"),
        ("--level adaptive --max 5", "sets its own rules"),
        ("scores --level devious", "not ranked"),
        ("scores --top 0", "1 or more"),
        ("--name \u{200b}", "1 to 32"),
        ("--level silly", "not a level"),
        ("--seed 1.5", "not a whole number"),
        (&format!("--seed {}", "1".repeat(4301)), "4300 digits"),
        (&format!("--name {}", "x".repeat(33)), "1 to 32"),
        ("--seed 1 classic", "after the command"),
    ] {
        guess(args, "").exits(2).warns(&[cause]);
    }
}

#[test]
fn the_command_describes_itself() {
    guess("--help", "").exits(0).says(&["Usage:", "--level", "Examples:"]);
    guess("--version", "").exits(0).says(&["guess ", env!("CARGO_PKG_VERSION")]);
    guess("completions bash", "").exits(0).says(&["--hint-after", "easy medium hard"]);
    guess("man", "").exits(0).says(&[".TH guess 1", "EXAMPLES", "GUESS REVERSE", "attempts"]);
}

#[test]
fn the_score_file_is_listed_where_it_is_used_and_accepted_everywhere() {
    for (command, is_used) in [
        ("", true),
        ("scores", true),
        ("stats", true),
        ("serve", true),
        ("odds", false),
        ("liar", false),
        ("check", false),
    ] {
        assert_eq!(
            guess(&format!("{command} --help"), "").stdout.contains("--scores"),
            is_used,
            "{command}"
        );
    }
    for args in ["odds --scores x", "--scores x odds", "seed --scores x"] {
        guess(args, "").exits(2);
    }
    for args in ["scores --scores x", "--scores x scores"] {
        guess(args, "").exits(0);
    }
}
