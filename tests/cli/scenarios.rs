//! A teacher's own rules, and `--explain`.

use std::fs;

use crate::homework::{GAME, Row, check, marks, with};
use crate::http::between;
use crate::marking::Desk;
use crate::sandbox::{Sandbox, assert_in_order, guess};

const CLOSE: &str = include_str!("../data/scenarios/close.py");
/// So that only the scenarios take time.
const BARE: &str = "required = []\nskip = ['win', 'feedback', 'random', 'secret-hidden', 'attempts', \
    'out-of-range', 'not-a-number', 'replay', 'score-file', 'end-of-input']\n";

fn worked_example() -> String {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/teaching.md"));
    let manual = manual.unwrap();
    between(manual.split_once("## Your own rules").unwrap().1, "```toml\n", "```").unwrap().into()
}

/// The `game` as it is, and then with each of the `slips`.
fn class(assignment: &str, (name, game): (&str, &str), slips: &[(&str, &str)]) -> Sandbox {
    let sandbox = with(&[("my.toml", assignment.as_bytes())]);
    sandbox.write(&format!("hw/0/{name}"), game);
    for (place, (right, wrong)) in (1..).zip(slips) {
        assert!(game.contains(right), "{right}");
        sandbox.write(&format!("hw/{place}/{name}"), game.replace(right, wrong));
    }
    sandbox
}

fn verdicts(rows: &[Row], id: &str) -> String {
    Vec::from_iter(rows.iter().map(|row| row.check(id).text("verdict").to_owned())).join(" ")
}

#[test]
#[ignore = "needs python3"]
fn the_manuals_example_tells_a_right_game_from_broken_ones() {
    let slips = [
        ("<= 5", "< 5"),
        ("<= 5", "<= 6"),
        ("raise SystemExit", "continue"),
        ("print(\"It was\", secret)", "print(\"It was\", str(secret) + \"0\")"),
    ];
    let sandbox = class(&worked_example(), ("game.py", CLOSE), &slips);
    let rows = check(&sandbox, "--assignment my.toml hw");
    assert_eq!(verdicts(&rows, "Warns when close"), "pass fail fail pass pass");
    assert_eq!(verdicts(&rows, "q quits"), "pass pass pass fail fail");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row.0["points"])), [7, 5, 5, 6, 6]);
    rows[1].has("Warns when close", "fail", "is typed, the reply should have \"close\".");
    rows[2].has("Warns when close", "fail", "But close!   <--");
    assert_eq!(rows[2].check("Warns when close").0["where"]["line"], 16);
}

#[test]
#[ignore = "needs python3"]
fn text_begins_with_a_word_and_numbers_count_by_their_value() {
    let rules = "ignore_case = true\n[[scenario]]\nname = 'Words'\n\
        steps = [{ type = '{ secret + 9 }', never = 'hot' }, { type = '{ secret }', expect = 'correct in 1.5' }]";
    let game = CLOSE.replace("Guess 1", "Take a shot, 1").replace("You win!", "Correct in 1.50 s");
    let slips = [("Correct", "You win, incorrect"), ("1.50", "1.55"), ("a shot", "a hot one")];
    let sandbox = class(&format!("{BARE}{rules}"), ("game.py", &game), &slips);
    assert_eq!(
        verdicts(&check(&sandbox, "--assignment my.toml hw"), "Words"),
        "pass fail fail fail"
    );
}

#[test]
#[ignore = "needs python3"]
fn a_level_that_is_named_in_the_answers_does_not_keep_the_others_from_being_played() {
    let rules = "required = ['attempts']\nanswers = ['{name}', 'easy']\n\
        levels = [{ name = 'easy', attempts = 8 }, { name = 'hard', attempts = 5 }]";
    let asks = "turns = 5 if input('Level (easy or hard)? ') == 'hard' else 8\nwhile True";
    let game = CLOSE.replace("while True", asks).replace("range(8)", "range(turns)");
    let sandbox = class(rules, ("game.py", &game), &[("5 if", "6 if")]);
    assert_eq!(verdicts(&check(&sandbox, "--assignment my.toml hw"), "attempts"), "pass fail");
}

#[test]
#[ignore = "needs python3"]
fn the_secret_is_that_of_the_latest_game() {
    let rules = "[[scenario]]\nname = 'Best of three'\nsteps = [{ type = '{secret}', ends = false },\
        { type = '{secret-1}', expect = 'low' },\
        { type = '{secret}', expect = '{name} takes the match', ends = true }]";
    let game = ("game.py", include_str!("../data/scenarios/best-of-three.py"));
    let slips = [("wins == 2", "wins == 3"), ("wins == 2", "wins == 1")];
    let rows = check(&class(&format!("{BARE}{rules}"), game, &slips), "--assignment my.toml hw");
    assert_eq!(verdicts(&rows, "Best of three"), "pass fail fail");
}

#[test]
#[ignore = "needs python3"]
fn answers_open_the_way_to_the_opening_and_a_pause_is_passed() {
    let rules = "ignore_case = true\n\
        [[scenario]]\nname = 'Level'\nanswers = []\n\
        steps = [{ type = 'mild', expect = 'NO SUCH  level' }, { type = 'hard', expect = 'guess' }]\n\
        [[scenario]]\nname = 'Hint'\nanswers = ['hard']\n\
        steps = [{ type = 'hint', expect = '{secret-3} and {secret+3}' }, { type = '{max+1}', expect = 'high' }]";
    let game = ("game.py", include_str!("../data/scenarios/hint-on-demand.py"));
    let slips = [("There is no such level", "What"), ("secret + 3", "secret + 2")];
    let rows = check(&class(&format!("{BARE}{rules}"), game, &slips), "--assignment my.toml hw");
    assert_eq!(verdicts(&rows, "Level"), "pass fail pass");
    assert_eq!(verdicts(&rows, "Hint"), "pass pass fail");
}

#[test]
fn without_dice_only_a_scenario_that_names_the_secret_is_unknown() {
    let rules = "[[scenario]]\nname = 'Named'\nsteps = [{ type = '{secret}', expect = 'Hooray' }]\n\
        [[scenario]]\nname = 'Plain'\nsteps = [{ type = '{min-1}', expect = 'not between' }]\n\
        [[scenario]]\nname = 'Chancy'\nsteps = [{ type = '50', expect = 'Too high' }]";
    // The secrets go up and down by turns, as no dice would have them.
    let sandbox = with(&[("my.toml", format!("{BARE}{rules}").as_bytes())]);
    let count = sandbox.path("count").display().to_string();
    let draw = format!("echo >> {count}; secret=$(($(wc -l < {count}) * 37 % 100 + 1)) #");
    sandbox.write("guess.sh", GAME.replace("secret=$(($(od", &draw));
    let rows = check(&sandbox, "--no-confine --assignment my.toml guess.sh");
    rows[0].has("Named", "unknown", "cannot be known in advance");
    rows[0].has("Plain", "pass", "");
    rows[0].has("Chancy", "unknown", "In some games only");
}

#[test]
fn a_scenario_is_a_check_in_the_rubric_on_the_pages_and_in_every_format() {
    let name = "=Says <b>sorry";
    let rules = format!(
        "[[rubric]]\nname = 'Manners'\npoints = 6\nchecks = ['runs', '{name}']\n\
        [[scenario]]\nname = '{name}'\npoints = 2\nsteps = [{{ type = '0', expect = 'Sorry' }}]"
    );
    let sandbox =
        class(&format!("{BARE}{rules}"), ("g.sh", GAME), &[("That is", "Sorry, that is")]);
    sandbox.run("check --assignment my.toml hw --out results", "").exits(1).says(&[name]);
    assert_eq!(marks(&sandbox, &["'=Says <b>sorry", "total"]), ["fail 2", "pass 6"]);
    let page = sandbox.read("results/feedback/0.html");
    assert_in_order(
        &page,
        &["What to mend", "=Says &lt;b&gt;sorry", "<mark>That is not", "line 12"],
    );
    let mut desk = Desk::at(&sandbox);
    assert!(desk.browser.get("/student/0").body.contains("name=\"check-=Says &lt;b&gt;sorry\""));
    desk.decide("0", "check-%3DSays+%3Cb%3Esorry=4");
    sandbox.run("check --update --out results", "").warns(&["checking 0 of 2"]);
    assert_eq!(marks(&sandbox, &["'=Says <b>sorry", "total"]), ["pass 6", "pass 6"]);
    let run = |format| {
        sandbox.run(&format!("check --assignment my.toml --format {format} hw/0/g.sh"), "")
    };
    run("csv").says(&[",'=Says <b>sorry,notes"]);
    run("gradescope").says(&["=Says <b>sorry: fail"]);
}

#[test]
fn a_bad_scenario_is_refused_with_its_line() {
    let (sandbox, good) = (Sandbox::new(), "{ type = '1' }");
    let scenario =
        |name: &str, steps: &str| format!("[[scenario]]\nname = '{name}'\nsteps = [\n{steps}]\n");
    let many = String::from_iter((0..21).map(|it| scenario(&it.to_string(), good)));
    for (text, line, cause) in [
        (scenario("a", "{ type = '1' },\n{ type = '{secrte}' }"), 6, "cannot be filled in"),
        (scenario("a", "{ type = '{name+1}' }"), 5, "cannot be filled in"),
        (scenario("a", "{ type = '1', expects = 'x' }"), 5, "unknown field `expects`"),
        (scenario("a", "{ expect = 'x' }"), 5, "missing field `type`"),
        (scenario("a", "{ type = '1', never = ' ' }"), 5, "need some text"),
        (scenario("a", "{ type = \"1\\n2\" }"), 5, "one line"),
        (scenario("a", "{ type = 'q', ends = true },\n{ type = '1' }"), 6, "no step can follow"),
        (scenario("a", ""), 3, "1 to 30 steps"),
        (scenario("a", &[good; 31].join(",")), 3, "1 to 30 steps"),
        (scenario("win", good), 3, "another check is called"),
        (scenario("a", good).repeat(2), 3, "another check is called"),
        (scenario(&"a".repeat(41), good), 3, "1 to 40 characters"),
        (scenario("a", good) + "answers = ['{secret}']", 6, "can only be in a step"),
        ("optional = [\"b\"]\n".to_owned() + &scenario("a", good), 2, "there is no check `b`"),
        (many, 83, "20 scenarios"),
    ] {
        sandbox.write("my.toml", format!("required = []\n{text}"));
        sandbox
            .run("check --explain my.toml", "")
            .exits(2)
            .warns(&[&format!("line {line}:"), cause]);
    }
}

#[test]
fn explain_says_what_is_checked_what_it_is_worth_and_what_is_left() {
    let sandbox =
        with(&[("my.toml", format!("by_hand = ['Loops']\n{}", worked_example()).as_bytes())]);
    sandbox.run("check --explain my.toml", "").exits(0).never_says("Take care").says(&[
        "my.toml is marked out of 7.",
        "random (1 point): The secret changes, and is drawn from all of 1 to 100.",
        "Warns when close (2 points)",
        "\"q\" is typed, and it says \"It was {secret}\" and ends.",
        "left to you",
        "Loops (no points)",
    ]);
    guess("check --explain levels-125", "").says(&[
        "out of 125",
        "On hard, a game has 5 attempts",
        "5 points of bonus",
        "Functions (10 points)",
    ]);
    for name in ["any", "classic", "lab", "levels", "levels-125", "cs50p", "rust-book"] {
        guess(&format!("check --explain {name}"), "").exits(0).never_says("Take care");
    }
}

#[test]
fn a_key_without_its_check_is_named_with_the_mend_before_anything_runs() {
    let text = format!("attempts = 8\nphrases = ['Bye']\n{BARE}");
    let sandbox = with(&[("my.toml", text.as_bytes()), ("g.sh", GAME.as_bytes())]);
    let mends =
        ["`attempts` is set", "Add \"attempts\" to", "`phrases` is set", "Add \"wording\" to"];
    sandbox.run("check --explain my.toml", "").says(&mends);
    sandbox.run("check --assignment my.toml g.sh", "").exits(0).warns(&mends);
}
