//! The checker's dice in each language: what they show, and what they must leave alone.

use std::process::Command;

use crate::homework::{Row, check, with};

const PYTHON: &str = "import random, secrets, time
DRAW
while (guess := int(input('Guess a number from 1 to 100: '))) != secret:
    print('Too low.' if guess < secret else 'Too high.')
print('Correct!')";

const NODE: &str = "const secret = DRAW;
const lines = require('readline').createInterface(process.stdin, process.stdout);
const ask = () => lines.question('Guess a number from 1 to 100: ', (guess) => {
  if (guess === String(secret)) { console.log('Correct!'); process.exit(); }
  console.log(guess < secret ? 'Too low.' : 'Too high.'); ask();
});
ask();";

#[cfg(target_os = "linux")]
const C: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    int guess, secret;
    DRAW;
    while (printf("Guess a number from 1 to 100: "), scanf("%d", &guess) == 1 && guess != secret)
        puts(guess < secret ? "Too low." : "Too high.");
    if (guess == secret) puts("Correct!");
}"#;

const JAVA: &str = r#"import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
public class Game { public static void main(String[] a) {
    Scanner in = new Scanner(System.in);
    DRAW;
    while (true) {
        System.out.print("Guess a number from 1 to 100: ");
        int guess = in.nextInt();
        if (guess == secret) break;
        System.out.println(guess < secret ? "Too low." : "Too high.");
    }
    System.out.println("Correct!");
} }"#;

const BOTH: (&str, &str) = ("pass", "both ends of the range are drawn");
const SHIFTED: (&str, &str) = ("fail", "The secret can be 0, and can never be 100");
const SHORT: (&str, &str) = ("fail", "The secret can never be 100");
#[cfg(target_os = "linux")]
const FIXED: (&str, &str) = ("fail", "a second apart");

/// What `random` says of `game` with each way to draw.
#[track_caller]
fn assert_draws(file: &str, game: &str, draws: &[(&str, (&str, &str))]) -> Vec<Row> {
    let sandbox =
        with(&[("my.toml", b"required = ['random']\nskip = ['win', 'attempts', 'replay']")]);
    for (place, (draw, _)) in draws.iter().enumerate() {
        sandbox.write(&format!("class/{place:02}/{file}"), game.replace("DRAW", draw));
    }
    let rows = check(&sandbox, "--assignment my.toml class");
    assert_eq!(rows.len(), draws.len());
    rows.iter()
        .zip(draws)
        .for_each(|(row, (_, (verdict, words)))| row.has("random", verdict, words));
    rows
}

#[test]
#[ignore = "needs python3"]
fn pythons_ends_are_those_of_the_secret_and_not_of_the_draw() {
    let draws = [
        ("secret = random.randrange(100) + 1", BOTH),
        ("secret = int(random.random() * 100) + 1", BOTH),
        ("secret = random.choice(range(1, 100))", SHORT),
        ("secret = secrets.randbelow(100)", SHIFTED),
        ("secret = random.randint(1, 101)", ("fail", "The secret can be 101")),
        ("random.seed(time.time()); secret = random.randrange(1, 100)", SHORT),
        ("all = list(range(1, 101)); random.shuffle(all); secret = all[0]", BOTH),
    ];
    assert_draws("game.py", PYTHON, &draws);
}

#[test]
#[ignore = "needs node"]
fn nodes_dice_never_give_exactly_0() {
    let draws =
        [("Math.ceil(Math.random() * 100)", BOTH), ("Math.floor(Math.random() * 100)", SHIFTED)];
    assert_draws("game.js", NODE, &draws);
}

#[test]
#[ignore = "needs gcc and g++"]
#[cfg(target_os = "linux")]
fn rand_is_steered_but_a_missing_srand_still_shows() {
    let draws = [
        ("srand(time(0)); secret = rand() % 100", SHIFTED),
        ("srand(time(0)); secret = rand() % 99 + 1", SHORT),
        ("srand(time(0)); secret = rand() / (RAND_MAX + 1.0) * 100 + 1", BOTH),
        ("secret = rand() % 100 + 1", FIXED),
    ];
    assert_draws("game.c", C, &draws);
    assert_draws("game.cpp", C, &draws[..2]);
    let twister = |ends| {
        format!(
            "std::mt19937 dice(std::random_device{{}}()); secret = std::uniform_int_distribution<int>({ends})(dice)"
        )
    };
    let draws = [
        (&*twister("1, 99"), SHORT),
        (&*twister("1, 100"), BOTH),
        ("std::random_device dice; secret = dice() % 100", SHIFTED),
        (
            "std::random_device seed; std::mt19937 dice{seed()}, copy(dice); secret = copy() % 99 + 1",
            SHORT,
        ),
        (
            "std::default_random_engine dice(std::random_device{}()); secret = dice() % 100 + 1",
            BOTH,
        ),
        ("std::mt19937 dice(42); secret = dice() % 100 + 1", FIXED),
    ];
    let rows = assert_draws("game.cpp", &format!("#include <random>\n{C}"), &draws);
    // Left to chance, either end would take hundreds of games.
    assert!(rows.iter().all(|row| row.0["launches"].as_u64() < Some(100)));
}

#[test]
#[ignore = "needs a JDK"]
fn javas_generators_are_steered() {
    let draws = [
        ("int secret = new Random().nextInt(100)", SHIFTED),
        ("int secret = (int) (Math.random() * 100) + 1", BOTH),
        (
            "ThreadLocalRandom dice = ThreadLocalRandom.current(); int secret = dice.nextInt(1, 100)",
            SHORT,
        ),
        ("int secret = new java.security.SecureRandom().nextInt(100)", SHIFTED),
    ];
    assert_draws("Game.java", JAVA, &draws);
}

#[test]
#[ignore = "needs python3"]
fn a_program_gets_the_same_report_each_time_and_may_sleep_for_free() {
    let game = PYTHON.replace("DRAW", "time.sleep(500); secret = random.randint(1, 100)");
    let sandbox = with(&[("a/game.py", game.as_bytes()), ("b/game.py", b"")]);
    let (alone, in_a_class) =
        (check(&sandbox, "a/game.py"), check(&sandbox, "b/game.py a/game.py"));
    assert_eq!(alone[0].text("verdict"), "pass");
    assert_eq!(alone[0].0, in_a_class[1].0);
}

#[test]
fn identical_submissions_are_checked_once_and_keep_their_own_names() {
    let script: &[u8] = b"echo $$ $0";
    let sandbox =
        with(&[("hw/ann.sh", script), ("hw/bo.sh", script), ("hw/cy.sh", b"echo  $$ $0")]);
    let rows = check(&sandbox, "hw");
    let shown =
        Vec::from_iter(rows.iter().map(|row| row.check("runs").text("transcript").to_owned()));
    assert_eq!(shown[0].replace("./ann.sh", "./bo.sh"), shown[1]);
    assert_ne!(shown[0].replace("./ann.sh", "./cy.sh"), shown[2]);
    rows[1].printed("./bo.sh");
}

#[test]
#[ignore = "needs python3"]
fn the_same_text_under_the_name_of_a_module_is_another_program() {
    let game =
        PYTHON.replace("DRAW", "from colorsys import rgb_to_hsv; secret = random.randint(1, 100)");
    let files = ["hw/a/game.py", "hw/b/colorsys.py"];
    let sandbox = with(&files.map(|file| (file, game.as_bytes())));
    let rows = check(&sandbox, "hw");
    rows[0].has("runs", "pass", "");
    rows[1].has("runs", "fail", "crashes before it asks");
}

#[test]
#[ignore = "needs python3"]
fn the_dice_do_not_mend_a_file_called_random_py() {
    let game = PYTHON.replace("DRAW", "secret = random.randint(1, 100)");
    let sandbox = with(&[("random.py", game.as_bytes())]);
    // Such a file works on a Python that imports the real module as it starts.
    let alone = Command::new("python3").arg(sandbox.path("random.py")).output().unwrap();
    let verdict = if alone.stdout.starts_with(b"Guess") { "pass" } else { "fail" };
    check(&sandbox, "random.py")[0].has("runs", verdict, "");
}
