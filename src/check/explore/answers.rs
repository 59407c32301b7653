//! What the checker can answer to a question before a game.

use crate::assignment::{Assignment, Blank, blanks};
use crate::check::experiment::INITIALS;
use crate::check::read::{Prompt, Spellings};
use crate::check::recording::{Basis, Input, Question};
use crate::engine::Range;

const MOST_SPELLINGS: usize = 6;

/// `None` takes the question for the prompt for a guess.
pub type Choices = Vec<Option<Input>>;

/// The things about which the checker has a choice in one run.
#[derive(Clone, Copy)]
pub struct Wishes<'a> {
    pub assignment: &'a Assignment,
    /// What is typed at the first questions, whatever they ask.
    pub answers: &'a [String],
    pub player: &'static str,
    pub seed: i64,
    /// The place of the level among the assignment's.
    pub level: usize,
}

impl Wishes<'_> {
    pub fn range(self) -> Range {
        self.assignment.range_on(self.level).unwrap_or(Range::USUAL)
    }

    fn level_name(&self) -> Option<&str> {
        self.assignment.levels.get(self.level).map(|level| level.name.as_str())
    }

    /// Fills in an answer from an assignment or from `--answer`, which is given to `question`
    /// unless a placeholder says otherwise.
    pub fn fill(self, answer: &str, mut question: Question) -> Input {
        // Typed as it stands, a level's name would have every level judged by that one's games.
        let is_named = |name: &str| name.eq_ignore_ascii_case(answer);
        let named = self.assignment.levels.iter().position(|level| is_named(&level.name));
        let answer = if named.is_some_and(|it| it != self.level) { "{level}" } else { answer };
        let mut text = answer.to_owned();
        for (written, blank) in blanks(answer) {
            if let Some((value, meant)) = self.value(blank, self.range()) {
                (text, question) = (text.replace(&written, &value), meant);
            }
        }
        Input::Answer(question, text, Basis::Given)
    }

    /// What `blank` stands for, if that is known before a game, and the question that it answers.
    pub fn value(self, blank: Blank, range: Range) -> Option<(String, Question)> {
        Some(match blank {
            Blank::Name => (self.player.to_owned(), Question::Name),
            Blank::Level => (self.level_name().unwrap_or("easy").to_owned(), Question::Level),
            Blank::Seed => (self.seed.to_string(), Question::Seed),
            Blank::Min(by) => (range.min().saturating_add(by).to_string(), Question::Min),
            Blank::Max(by) => (range.max().saturating_add(by).to_string(), Question::Max),
            Blank::Secret(_) | Blank::Decision(_) => return None,
        })
    }

    /// All that can be typed at `prompt`, likeliest first. `follows_a_number` if a number was
    /// just typed blindly.
    pub fn choices(self, question: Question, prompt: Prompt, follows_a_number: bool) -> Choices {
        let invited = |text: &dyn ToString| (text.to_string(), Basis::Invited);
        let (min, max, name) = (self.range().min(), self.range().max(), self.player);
        let own: Spellings = match question {
            // A program may want a long name, or initials.
            Question::Name => {
                vec![invited(&name), invited(&format!("{name}rine")), invited(&&name[..INITIALS])]
            }
            Question::Seed => vec![invited(&self.seed)],
            Question::Min => vec![invited(&min)],
            Question::Max => vec![invited(&max)],
            Question::Bounds => vec![(format!("{min} {max}"), Basis::Blind)],
            Question::Attempts => vec![invited(&10)],
            Question::Pause => vec![invited(&"")],
            Question::Level => prompt.levels(self.level_name(), self.level),
            Question::YesOrNo => {
                // The program may not take what its own prompt offers.
                let yes = !prompt.offers_an_extra();
                [prompt.decisions(yes), Prompt::default().decisions(yes)].concat()
            }
            Question::Menu => [prompt.decisions(true)[..1].to_vec(), prompt.offers()].concat(),
            Question::Unknown | Question::Guess => prompt.offers(),
        };
        // Two unknown numbers in a row may be bounds.
        let numbers = if follows_a_number { ["100", "1"] } else { ["1", "100"] };
        let blind = match question {
            Question::Unknown | Question::Guess => &[numbers[0], numbers[1], name][..],
            Question::Seed | Question::Bounds | Question::Attempts | Question::Pause => &numbers,
            _ => &[],
        };
        let blind = blind.iter().map(|&text| (text.to_owned(), Basis::Blind));
        let is_first = |(_, basis): &(_, Basis)| match question {
            Question::Unknown => *basis == Basis::Invited,
            other => other != Question::Guess,
        };
        let (first, later): (Spellings, Spellings) = own.into_iter().partition(is_first);
        let answer = |(text, basis)| Some(Input::Answer(question, text, basis));
        let mut choices: Vec<_> = first.into_iter().take(MOST_SPELLINGS).map(answer).collect();
        for choice in [None].into_iter().chain(later.into_iter().chain(blind).map(answer)) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }
}
