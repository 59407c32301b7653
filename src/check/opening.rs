//! Gets a program from its first words to its first guess prompt.

use super::assignment::Assignment;
use super::questions::{self, Question};
use super::session::{Session, State};
use super::words;
use crate::engine::Range;

/// Short, letters only, and unlikely to be in a file by chance.
pub const PLAYER: &str = "Zephy";
const MOST_QUESTIONS: usize = 16;

/// How to answer where a question leaves room for doubt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    /// Which of the assignment's levels to choose.
    pub level: usize,
    /// Which spelling of yes, and of a level, to try first.
    pub yes_spelling: usize,
    pub level_spelling: usize,
    /// How many prompts that look like a guess are really questions.
    pub unknown_questions: usize,
}

/// What the opening settled.
#[derive(Clone, Debug)]
pub struct Setup {
    pub range: Range,
    /// `false` if the range is only our assumption, which can prove nothing.
    pub range_is_stated: bool,
    pub seed: Option<i64>,
    /// Whether this game follows another in the same run.
    pub is_second: bool,
    pub asked: Vec<Question>,
    /// All that was printed before the first guess.
    pub text: String,
    /// What was printed after the last answer.
    pub latest: String,
}

impl Setup {
    /// The chance of drawing one given secret. A range that is only assumed may be small.
    pub fn chance_of_one(&self) -> f64 {
        if self.range_is_stated { 1.0 / self.range.size() as f64 } else { 0.2 }
    }
}

/// Fills in an answer from an assignment or from `--answer`.
pub fn fill(answer: &str, range: Range, seed: i64, level: &str) -> String {
    answer
        .replace("{name}", PLAYER)
        .replace("{level}", level)
        .replace("{seed}", &seed.to_string())
        .replace("{min}", &range.min().to_string())
        .replace("{max}", &range.max().to_string())
}

/// Types `answers`, and then answers questions until the program seems to want a
/// guess. `None` if it never does.
pub fn open(
    session: &mut Session,
    assignment: &Assignment,
    answers: &[String],
    manner: Manner,
    seed: i64,
) -> Option<Setup> {
    let level = assignment.levels.get(manner.level);
    let level_name = level.map(|level| level.name.as_str());
    let given = level.and_then(|level| level.range).or(assignment.range);
    let range = given.unwrap_or(Range::USUAL);
    let (mut text, mut asked) = (String::new(), Vec::new());

    for answer in answers {
        text += &session.reply.text;
        let marks = [
            ("{name}", Question::Name),
            ("{level}", Question::Level),
            ("{seed}", Question::Seed),
            ("{min}", Question::Min),
            ("{max}", Question::Max),
        ];
        asked.extend(
            marks.iter().filter(|(mark, _)| answer.contains(mark)).map(|&(_, question)| question),
        );
        session.send(&fill(answer, range, seed, level_name.unwrap_or("easy")));
    }

    let mut unknown_left = manner.unknown_questions;
    for _ in 0..MOST_QUESTIONS {
        let reply = session.reply.clone();
        if reply.state != State::Waiting {
            return None;
        }
        text += &reply.text;
        let Some(question) = Question::at_end_of(&reply.text) else {
            if unknown_left == 0 {
                let (range, range_is_stated) = find_range(given, &asked, &text, &reply.text);
                let seed = asked.contains(&Question::Seed).then_some(seed);
                return Some(Setup {
                    range,
                    range_is_stated,
                    seed,
                    is_second: false,
                    asked,
                    text,
                    latest: reply.text,
                });
            }
            unknown_left -= 1;
            session.send("1");
            continue;
        };
        // Being asked again means that the last spelling was refused.
        let refused = asked.iter().rev().take_while(|&&earlier| earlier == question).count();
        let pick = |spellings: Vec<String>, first: usize| {
            spellings[(first + refused) % spellings.len()].clone()
        };
        session.send(&match question {
            Question::Name => PLAYER.to_owned(),
            Question::Seed => seed.to_string(),
            Question::Min => range.min().to_string(),
            Question::Max => range.max().to_string(),
            Question::Bounds => format!("{} {}", range.min(), range.max()),
            Question::Attempts => "10".to_owned(),
            Question::Pause => String::new(),
            Question::Level => {
                pick(questions::level(level_name, manner.level + 1, &text), manner.level_spelling)
            }
            Question::YesOrNo | Question::Menu => {
                pick(questions::yes_or_no(true, &reply.text), manner.yes_spelling)
            }
        });
        asked.push(question);
    }
    None
}

/// The range, and whether it is beyond doubt.
fn find_range(given: Option<Range>, asked: &[Question], text: &str, latest: &str) -> (Range, bool) {
    let typed = asked.contains(&Question::Min) && asked.contains(&Question::Max);
    // A menu names the ranges of levels that were not chosen.
    let had_menu =
        asked.iter().any(|question| matches!(question, Question::Level | Question::Menu));
    let all = words::ranges(text);
    let said =
        words::only(words::ranges(latest)).or(words::only(all.clone()).filter(|_| !had_menu));
    // So few numbers are more likely the entries of a menu.
    let said = said.filter(|range| range.size() > 4);
    match given.or(said).or(typed.then_some(Range::USUAL)) {
        Some(range) => (range, true),
        None => (all.into_iter().find(|range| range.size() > 5).unwrap_or(Range::USUAL), false),
    }
}
