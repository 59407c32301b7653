//! All that happened while a program was checked, as plain data. The verdicts follow
//! from a recording and an assignment alone.

use serde::{Deserialize, Serialize};

use super::experiment::Experiment;
use crate::assignment;
use crate::text::encoding::decode;
use crate::text::printable;

/// For each opening question, which of its possible answers is given; the first by default.
pub type Route = Vec<usize>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// The route that leads to the game. Runs on other routes only show what did not.
    pub route: Route,
    pub runs: Vec<Run>,
}

/// One launch of the program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub purpose: Experiment,
    pub route: Route,
    /// From launch to end, in milliseconds since the check began.
    pub time: [u64; 2],
    /// How the last step left the program.
    pub state: State,
    /// The files that it wrote, if the purpose was to see them. `None` if it may have tried to
    /// save where it could not.
    pub files: Option<Vec<File>>,
    #[serde(skip)]
    pub steps: Vec<Step>,
}

/// One input, and all that the program printed before it wanted another.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub input: Input,
    pub output: String,
}

/// What was typed, and what the checker meant by it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    Launch,
    /// An answer to a question before a game.
    Answer(Question, String, Basis),
    Guess(i64),
    /// An answer to a question in passing, such as "Do you want a hint?".
    Aside(String),
    /// A yes or a no to playing.
    Decision(bool, String),
    /// Text that no program needs to accept.
    Nonsense(String),
    /// A step of a scenario, with its blanks filled in.
    Step(assignment::Step),
    /// The end of input.
    CtrlD,
}

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Guess,
    Name,
    Seed,
    Min,
    Max,
    /// Both bounds on one line.
    Bounds,
    Attempts,
    Level,
    /// "Press Enter to go on."
    Pause,
    YesOrNo,
    Menu,
    Unknown,
}

/// Why an answer was chosen. Only an invited one can put the program at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// The prompt offered it, or plainly asked for such a thing.
    Invited,
    /// The assignment or `--answer` gave it.
    Given,
    /// The checker had to try something.
    Blind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Waiting,
    /// With this exit code.
    Exited(i32),
    /// By this signal, such as "a segmentation fault".
    Killed(String),
    /// It printed more than any reply holds.
    Flooded,
    /// It used the processor for seconds, and neither printed nor read.
    Spinning,
    /// It was not heard to the end in time, which a busy machine can cause too.
    TimedOut,
    /// It could not be run, or was stopped, for this reason that is no fault of its own.
    Prevented(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

impl File {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: printable(name), text: decode(bytes).into() }
    }
}

impl Run {
    pub fn files(&self) -> &[File] {
        self.files.as_deref().unwrap_or_default()
    }
}

impl Input {
    /// The line that is typed, if there is one.
    pub fn line(&self) -> Option<String> {
        match self {
            Self::Launch | Self::CtrlD => None,
            Self::Step(step) => Some(step.typed.clone()),
            Self::Guess(number) => Some(number.to_string()),
            Self::Answer(_, text, _)
            | Self::Aside(text)
            | Self::Decision(_, text)
            | Self::Nonsense(text) => Some(text.clone()),
        }
    }
}

/// A recording's file has one of these on each line, as JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    Route(Route),
    Run(Run),
    Step(Input, String),
}

impl Recording {
    pub fn to_text(&self) -> String {
        let mut lines = vec![Line::Route(self.route.clone())];
        for run in &self.runs {
            lines.push(Line::Run(run.clone()));
            let steps = run.steps.iter().cloned();
            lines.extend(steps.map(|step| Line::Step(step.input, step.output)));
        }
        lines.iter().flat_map(serde_json::to_string).map(|line| line + "\n").collect()
    }

    pub fn from_text(text: &str) -> Result<Self, String> {
        let mut recording = Self::default();
        for line in serde_json::Deserializer::from_str(text).into_iter() {
            match (line.map_err(|error| error.to_string())?, recording.runs.last_mut()) {
                (Line::Route(route), _) => recording.route = route,
                (Line::Run(run), _) => recording.runs.push(run),
                (Line::Step(input, output), Some(run)) => run.steps.push(Step { input, output }),
                (Line::Step(..), None) => return Err("a step comes before any run".to_owned()),
            }
        }
        let is_launched = |run: &Run| run.steps.first().is_some_and(|s| s.input == Input::Launch);
        let is_whole = recording.runs.iter().all(is_launched);
        is_whole.then_some(recording).ok_or("a run does not begin with its launch".to_owned())
    }
}
