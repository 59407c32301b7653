//! The first runs: finds the way to the guess prompt, and learns the program's
//! wording by guessing both ends of the range, where the right answer is known.

use super::ending::wants_a_guess;
use super::game::End;
use super::lexicon::{Lexicon, Sample};
use super::opening::{Manner, Setup};
use super::plan::Plan;
use super::questions::Question;
use super::report::{DOUBT, Finding, join};
use super::session::{Session, State};
use super::tester::Tester;
use super::words::{self, Way};
use crate::engine::Range;

/// How far inside each end to guess, run by run. Some programs refuse the very
/// ends, and the secret may sit on one.
const INSETS: [i64; 8] = [0, 0, 1, 1, 1, 2, 2, 2];
/// More attempts than this count as unlimited, unless a limit is promised or required.
pub const MANY_ATTEMPTS: usize = 20;

const MOST_RUNS: usize = 12;
const GAMES_TO_CONFIRM: std::ops::RangeInclusive<usize> = 8..=60;
const STREAKS: u32 = 5;

const NO_FEEDBACK: &str = "The checker heard no higher/lower feedback. If the program asks other \
    questions first, answer them with --answer; if it does not say its range, give --min and --max.";

/// Why a program cannot be played.
#[derive(Debug)]
pub struct Obstacle {
    pub why: String,
    pub transcript: String,
    /// A fault in `win`, if the obstacle proves one.
    pub fault: Option<Finding>,
    /// Whether other answers could make no difference.
    is_final: bool,
}

impl Obstacle {
    pub fn new(why: impl Into<String>, transcript: String) -> Self {
        Self { why: why.into(), transcript, fault: None, is_final: false }
    }

    fn proving(fault: Finding) -> Self {
        Self {
            fault: Some(fault),
            is_final: true,
            ..Self::new("No game could be played.", String::new())
        }
    }
}

/// Leaves `tester` able to play, or tells why not.
pub fn learn(tester: &mut Tester) -> Result<(), Obstacle> {
    let usual = Manner::default();
    let first_try = try_out(tester, usual, Reach::Ends);
    if let Some(fault) = wrong_guesses_win(tester) {
        return Err(Obstacle::proving(fault));
    }
    let Err(obstacle) = first_try else {
        return Ok(());
    };
    if obstacle.is_final {
        return Err(obstacle);
    }
    // Perhaps an answer was spelled wrongly, a question was taken for the guess
    // prompt, or the range is far wider than it seems.
    let was_asked =
        tester.launch().is_ok_and(|session| Question::at_end_of(&session.reply.text).is_some());
    let respelled = (1..4).map(|n| Manner { yes_spelling: n, level_spelling: n, ..usual });
    let blind = (1..3).map(|n| Manner { unknown_questions: n, ..usual });
    let manners = respelled.filter(|_| was_asked).chain(blind).map(|manner| (manner, Reach::Ends));
    let mut others = manners.chain([(usual, Reach::FarAbove), (usual, Reach::FarBeyondBoth)]);
    if others.any(|(manner, reach)| try_out(tester, manner, reach).is_ok()) {
        Ok(())
    } else {
        Err(obstacle)
    }
}

/// Learns all anew in one manner.
fn try_out(tester: &mut Tester, manner: Manner, reach: Reach) -> Result<(), Obstacle> {
    (tester.manner, tester.lexicon) = (manner, Lexicon::default());
    (tester.limit, tester.games) = (None, Vec::new());
    tester.is_learning = true;
    let (transcript, setup) = wording(tester, reach)?;
    // If what we took for a question drew feedback, it was the guess prompt after all.
    if manner.unknown_questions > 0 && tester.lexicon.read(&setup.latest).is_sure {
        return Err(Obstacle::new(NO_FEEDBACK, transcript));
    }
    tester.is_learning = false;
    limit(tester);
    if tester.lexicon.is_directional() {
        return Ok(());
    }
    let is_confirmed = confirm(tester);
    if !is_confirmed && !tester.lexicon.is_half_plain() {
        return Err(Obstacle::new(NO_FEEDBACK, transcript));
    }
    // If games show plain words for both ways, or lead nowhere, then the other words
    // that an end drew were no feedback, but a refusal perhaps.
    let replies = tester.games.iter().flat_map(|game| &game.turns).map(|turn| &turn.reply);
    let clauses = replies.flat_map(|reply| words::clauses(reply));
    let ways: Vec<Way> = clauses.filter_map(|clause| words::plain_way(&clause)).collect();
    if !is_confirmed || ways.contains(&Way::Up) && ways.contains(&Way::Down) {
        tester.lexicon.distrust_other_words();
        (tester.limit, tester.games) = (None, Vec::new());
        limit(tester);
    }
    Ok(())
}

/// Two replies that differ need not be feedback: they may come from a menu, or be a
/// refusal. They are believed once they have led a long way to one secret, or a short
/// way to two, and in several games have never contradicted each other.
fn confirm(tester: &mut Tester) -> bool {
    for played in 1..=*GAMES_TO_CONFIRM.end() {
        tester.game(Plan::Win);
        if tester.games.iter().any(|game| game.end == End::Conflict && game.is_clean()) {
            return false;
        }
        let led_to = |times| tester.games.iter().filter_map(move |game| game.led_to(times));
        let has_led = led_to(2).next().is_some() || led_to(1).min() != led_to(1).max();
        if has_led && GAMES_TO_CONFIRM.contains(&played) {
            return true;
        }
    }
    false
}

/// If guesses near one end won again and again, tries others there. One secret
/// cannot be all of them, so every other check would be misled.
fn wrong_guesses_win(tester: &mut Tester) -> Option<Finding> {
    let way = tester.lexicon.suspiciously_lucky()?;
    // The secret may lie beyond a guess and break a streak, so there are several tries.
    (0..STREAKS).find_map(|_| winning_streak(tester, way))
}

fn winning_streak(tester: &mut Tester, way: Way) -> Option<Finding> {
    let (mut chance, mut proof) = (f64::from(STREAKS), Vec::new());
    for inset in (0..2).cycle() {
        let mut visit = tester.visit()?;
        let range = visit.setup.range;
        let guess = if way == Way::Up {
            range.min().saturating_add(inset)
        } else {
            range.max().saturating_sub(inset)
        };
        let reply = tester.guess(&mut visit.session, &guess.to_string());
        let says =
            |test: fn(&str) -> bool| words::clauses(&reply).iter().any(|clause| test(clause));
        if !says(words::says_won) || says(words::says_lost) || wants_a_guess(&visit.session.reply) {
            return None;
        }
        chance *= visit.setup.chance_of_one();
        proof.push(visit.session.transcript());
        if chance < DOUBT && proof.len() >= 2 {
            break;
        }
    }
    let side = if way == Way::Up { "low" } else { "high" };
    let detail = format!(
        "Every {side} guess wins. Test for equality before you congratulate: an else belongs to the last if only."
    );
    Some(Finding::fault(detail, &join(&proof)))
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
        let inset = inset.min((range.size() / 8).try_into().unwrap_or(inset));
        let (low, high) = match self {
            Self::Ends => (range.min() + inset, range.max() - inset),
            Self::FarAbove => (range.min() + inset, Self::FAR),
            Self::FarBeyondBoth => (-Self::FAR, Self::FAR),
        };
        [(low, Way::Up), (high, Way::Down)]
    }
}

/// Loses on purpose, to learn the limit on attempts and what a loss sounds like.
fn limit(tester: &mut Tester) {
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

/// Fills the lexicon, and returns the transcript and opening of the last run.
fn wording(tester: &mut Tester, reach: Reach) -> Result<(String, Setup), Obstacle> {
    let (mut crashes, mut samples) = (0, Vec::new());
    let mut transcript = String::new();
    for (run, inset) in INSETS.into_iter().cycle().take(MOST_RUNS).enumerate() {
        let mut session = tester.launch().map_err(|error| {
            let why = format!("The program could not be started: {error}. If it needs a command, give that after --.");
            Obstacle { is_final: true, ..Obstacle::new(why, String::new()) }
        })?;
        let setup = tester.open(&mut session).ok_or_else(|| never_asked(&session))?;
        let mut guesses = reach.guesses(setup.range, inset);
        // The order alternates, so that words such as "first" are not taken for a direction.
        guesses.rotate_left(run % 2);
        probe(tester, &mut session, guesses, &mut samples);
        tester.lexicon = Lexicon::new(&samples, &setup.latest);
        transcript = session.transcript();
        let asked_for_guess = words::has(&words::shape(words::last_line(&setup.latest)), "guess");
        crashes += usize::from(asked_for_guess && session.reply.state == State::Crashed);

        if session.reply.state == State::Flooded
            && (asked_for_guess
                || words::plain_way(&words::shape(words::last_line(&transcript))).is_some())
        {
            let detail = "After an ordinary guess the program prints without end. Read a new guess inside the loop.";
            return Err(Obstacle::proving(Finding::fault(detail, &transcript)));
        }
        // On a small range many probes hit or pass the secret, so it takes more of them.
        let runs_needed = if setup.range.size() <= 30 { INSETS.len() } else { 4 };
        if tester.lexicon.is_plain() || run + 1 >= runs_needed && tester.lexicon.is_usable() {
            return Ok((transcript, setup));
        }
        if !tester.has_time() || matches!(session.reply.state, State::Hung | State::Flooded) {
            let why = "The program hung or printed without end after a guess. If it is only slow, raise --timeout.";
            return Err(Obstacle {
                is_final: session.reply.state != State::Flooded,
                ..Obstacle::new(why, transcript)
            });
        }
    }
    let crash = "The program crashes on an ordinary guess, so nobody can win. The error's last line says why.";
    Err(Obstacle {
        fault: (crashes == MOST_RUNS).then(|| Finding::fault(crash, &transcript)),
        ..Obstacle::new(NO_FEEDBACK, transcript)
    })
}

/// Adds the replies to `guesses` to `samples`, for as long as the game goes on.
fn probe(
    tester: &Tester,
    session: &mut Session,
    guesses: [(i64, Way); 2],
    samples: &mut Vec<Sample>,
) {
    for (guess, way) in guesses {
        let reply = tester.guess(session, &guess.to_string());
        let clauses = words::clauses(&reply);
        let is_plain = clauses.iter().any(|clause| words::plain_way(clause).is_some());
        let goes_on = wants_a_guess(&session.reply);
        let says_won = clauses.iter().any(|clause| words::says_won(clause));
        let is_feedback = is_plain || goes_on && !says_won;
        // With a single attempt, feedback comes with the ending, which is no part of it.
        let lines =
            reply.lines().filter(|line| goes_on || words::plain_way(&words::shape(line)).is_some());
        samples.push(Sample {
            way,
            feedback: is_feedback.then(|| lines.flat_map(words::clauses).collect()),
            won: says_won && !goes_on,
        });
        if !goes_on || !is_feedback {
            return;
        }
    }
}

fn never_asked(session: &Session) -> Obstacle {
    let state = session.reply.state;
    let what = match state {
        State::Hung => {
            "neither asked for input nor ended in time. If it is only slow, raise --timeout"
        }
        State::Flooded => "printed without end before it took a guess",
        State::Crashed => {
            "crashed before it took a guess; the error's last line says why. If the checker answered a question wrongly, use --answer"
        }
        State::Exited => {
            "ended before it took a guess. If it needs other answers first, give them with --answer"
        }
        State::Waiting => "kept asking questions. Give the answers with --answer",
    };
    Obstacle {
        is_final: state == State::Hung,
        ..Obstacle::new(format!("The program {what}."), session.transcript())
    }
}
