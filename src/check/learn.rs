//! The first runs: finds the way to the guess prompt, and learns the program's
//! wording by guessing both ends of the range, where the right answer is known.

use super::ending::wants_a_guess;
use super::game::End;
use super::lexicon::Lexicon;
use super::opening::Manner;
use super::plan::Plan;
use super::questions::Question;
use super::report::Finding;
use super::session::{Session, State};
use super::tester::Tester;
use super::words::{self, Way};
use crate::engine::Range;

/// How far inside each end to guess, run by run. Some programs refuse the very
/// ends, and the secret may sit on one.
const INSETS: [i64; 8] = [0, 0, 1, 1, 1, 2, 2, 2];
/// More attempts than this count as unlimited, unless a limit is promised or required.
pub const MANY_ATTEMPTS: usize = 20;

/// Why a program cannot be played.
#[derive(Debug)]
pub struct Obstacle {
    pub why: String,
    pub transcript: String,
    /// A fault in `win`, if the obstacle proves one.
    pub fault: Option<Finding>,
}

impl Obstacle {
    pub fn new(why: impl Into<String>, transcript: String) -> Self {
        Self {
            why: why.into(),
            transcript,
            fault: None,
        }
    }
}

/// Leaves `tester` able to play, or tells why not.
pub fn learn(tester: &mut Tester) -> Result<(), Obstacle> {
    let Err(obstacle) = wording(tester, Reach::Ends) else {
        return Ok(());
    };
    if obstacle.transcript.is_empty() || obstacle.why == SILENT || obstacle.why == FLOODS {
        return Err(obstacle);
    }
    // Perhaps an answer was spelled wrongly, or a question was taken for the guess prompt.
    let usual = Manner::default();
    let respelled = (1..4).map(|n| Manner {
        yes_spelling: n,
        level_spelling: n,
        ..usual
    });
    let blind = (1..3).map(|n| Manner {
        unknown_questions: n,
        ..usual
    });
    let was_asked = tester
        .launch()
        .is_ok_and(|session| Question::at_end_of(&session.reply.text).is_some());
    for manner in respelled.filter(|_| was_asked).chain(blind) {
        (tester.manner, tester.lexicon) = (manner, Lexicon::default());
        if wording(tester, Reach::Ends).is_ok() {
            return Ok(());
        }
    }
    for reach in [Reach::FarAbove, Reach::FarBeyondBoth] {
        (tester.manner, tester.lexicon) = (usual, Lexicon::default());
        if wording(tester, reach).is_ok() && tester.lexicon.is_directional() {
            return Ok(());
        }
    }
    Err(obstacle)
}

/// Where to probe. Both ends draw the same answer if the real range is much wider.
#[derive(Clone, Copy)]
enum Reach {
    Ends,
    FarAbove,
    FarBeyondBoth,
}

impl Reach {
    /// Nearly the most that C and Java can read.
    const FAR: i64 = i32::MAX as i64 - 1;

    /// A guess that should be too low, and one that should be too high.
    fn guesses(self, range: Range, inset: i64) -> [(i64, Way); 2] {
        let inset = if range.size() > 7 { inset } else { 0 };
        let (low, high) = match self {
            Self::Ends => (range.min() + inset, range.max() - inset),
            Self::FarAbove => (range.min() + inset, Self::FAR),
            Self::FarBeyondBoth => (-Self::FAR, Self::FAR),
        };
        [(low, Way::Up), (high, Way::Down)]
    }
}

/// Loses on purpose, to learn the limit on attempts and what a loss sounds like.
pub fn limit(tester: &mut Tester) {
    for _ in 0..4 {
        let Some(game) = tester.game(Plan::Miss(MANY_ATTEMPTS)) else {
            return;
        };
        if game.end == End::Lost && game.survived() + 1 == game.turns.len() {
            tester.limit = Some(game.turns.len());
        }
        // A small range can run out of wrong numbers, and the first guess can be right.
        if tester.limit.is_some() || game.survived() >= MANY_ATTEMPTS || game.end == End::Conflict {
            return;
        }
    }
}

const SILENT: &str =
    "The program neither asked for input nor ended in time. If it is only slow, raise --timeout.";
const FLOODS: &str = "The program printed without end before it took a guess.";

fn wording(tester: &mut Tester, reach: Reach) -> Result<(), Obstacle> {
    let mut crashes = 0;
    let mut transcript = String::new();
    for (run, inset) in INSETS.into_iter().enumerate() {
        let mut session = tester.launch().map_err(|error| {
            let advice = "Give the command after --, as in: guess check -- python3 game.py";
            Obstacle::new(
                format!("The program could not be started: {error}. {advice}"),
                String::new(),
            )
        })?;
        let setup = tester
            .open(&mut session)
            .ok_or_else(|| never_asked(&session))?;
        let asks_for_guess = words::has(&words::shape(words::last_line(&setup.latest)), "guess");
        let mut guesses = reach.guesses(setup.range, inset);
        // The order alternates, so that words such as "first" are not taken for a direction.
        guesses.rotate_left(run % 2);
        probe(tester, &mut session, guesses);
        transcript = session.transcript();
        crashes += usize::from(asks_for_guess && session.reply.state == State::Crashed);

        if tester.lexicon.is_plain() || run >= 3 && tester.lexicon.is_usable() {
            return Ok(());
        }
        if !tester.has_time() || matches!(session.reply.state, State::Hung | State::Flooded) {
            break;
        }
    }
    if tester.lexicon.is_usable() {
        return Ok(());
    }
    let why = "The checker heard no higher/lower feedback. If the program asks other questions first, \
               answer them with --answer; if it does not say its range, give --min and --max.";
    let crash = "The program crashes on an ordinary guess, so nobody can win. The error's last line says why.";
    Err(Obstacle {
        fault: (crashes == INSETS.len()).then(|| Finding::fault(crash, &transcript)),
        ..Obstacle::new(why, transcript)
    })
}

fn probe(tester: &mut Tester, session: &mut Session, guesses: [(i64, Way); 2]) {
    for (guess, way) in guesses {
        let reply = tester.guess(session, &guess.to_string());
        let clauses = words::clauses(&reply);
        let is_plain = clauses
            .iter()
            .any(|clause| words::plain_way(clause).is_some());
        let goes_on = wants_a_guess(&session.reply);
        if !is_plain && (!goes_on || clauses.iter().any(|clause| words::says_won(clause))) {
            return;
        }
        // With a single attempt, feedback comes with the ending, which is no part of it.
        let feedback = reply
            .lines()
            .filter(|line| goes_on || words::plain_way(&words::shape(line)).is_some());
        tester
            .lexicon
            .learn(way, &feedback.collect::<Vec<_>>().join("\n"));
        if !goes_on {
            return;
        }
    }
}

fn never_asked(session: &Session) -> Obstacle {
    let why = match session.reply.state {
        State::Hung => SILENT,
        State::Flooded => FLOODS,
        State::Crashed => {
            "The program crashed before it took a guess. If it needs other answers first, give them with --answer."
        }
        State::Exited => {
            "The program ended before it took a guess. If it needs other answers first, give them with --answer."
        }
        State::Waiting => {
            "The checker could not answer the opening questions. Give the answers with --answer."
        }
    };
    Obstacle::new(why, session.transcript())
}
