//! From findings to verdicts and a mark, by how much each check matters to the assignment.

use super::clue::{Clue, printers};
use super::code::Listing;
use super::crashes::explained;
use super::item::{Item, Verdict};
use super::transcript::Transcript;
use crate::assignment::{Assignment, Check, Points};
use crate::check::judge::{Finding, NO_RANGE, Trouble, doubt, judge, saw, unplayed};
use crate::check::read::{Evidence, Game, Heard};
use crate::submission::{Found, Setback, Source};
use crate::text::pattern;

/// Further files are shown only if a fault points at them.
const MOST_FILES: usize = 8;

/// The points for the checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub points: Points,
    /// What a person may still award, where the checker could not tell.
    pub pending: Points,
    pub max: Points,
}

/// The checklist of one program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The file that was taken as the game.
    pub file: String,
    /// Why a person should look at what was handed in, if they should.
    pub note: String,
    pub launches: usize,
    pub checks: Vec<Item>,
    /// Advice about a round that is pasted several times in place of a loop. It changes no verdict.
    pub pasted_rounds: Option<String>,
    /// The student's source files, the game first.
    pub code: Vec<Listing>,
    /// Lines of output that were feedback to a guess.
    pub feedback: Vec<String>,
}

impl Report {
    pub fn new(evidence: &Evidence) -> Self {
        let feedback = |game: &Game| {
            let (_, said) = game.turns.first()?.feedback?;
            Some(game.heard.run.steps[said.step].output.lines().nth(said.line)?.to_owned())
        };
        let feedback = evidence.first_games().filter_map(feedback).take(4).collect();
        Self { feedback, ..Self::of(judge(evidence), evidence.all, evidence.assignment) }
    }

    /// For a submission that gave no program.
    pub fn of_setback(setback: Setback, assignment: &Assignment) -> Self {
        let trouble = match &setback {
            Setback::NoProgram(instead) => {
                let seen = format!("There was no program handed in: {instead}.");
                Trouble::Fault(saw(seen, "Hand in the file that holds your code."))
            }
            Setback::Broken(message) => {
                let seen = format!("The program does not compile: {}", message[0]);
                let stop = if seen.ends_with(['.', '?']) { "" } else { "." };
                let plain = saw(seen + stop, "Mend the first error, and compile again.");
                Trouble::Fault(explained(plain, &message.join("\n")))
            }
            Setback::Unknown { why, remedy } => Trouble::Unknown(doubt(why, remedy)),
        };
        let mut report = Self::of(unplayed(&Err(trouble), assignment), &[], assignment);
        if let Setback::Broken(message) = setback {
            let runs = &mut report.checks[0];
            runs.transcript = Transcript::quoting(&message);
            runs.clues = vec![Clue::Error(message.join("\n"))];
        }
        report
    }

    fn of(findings: Vec<Finding>, runs: &[Heard], assignment: &Assignment) -> Self {
        let item = |(check, finding)| Item::new(check, finding, assignment, runs);
        let checks = assignment.checks().zip(findings).map(item).collect();
        Self { launches: runs.len(), checks, ..Self::default() }
    }

    /// The worst among the required checks.
    pub fn verdict(&self) -> Verdict {
        let required = self.checks.iter().filter(|item| item.required);
        required.map(|item| item.verdict).max().unwrap_or(Verdict::Unknown)
    }

    pub fn tally(&self) -> Tally {
        let sum = |worth: fn(&Item) -> Option<Points>| self.checks.iter().filter_map(worth).sum();
        Tally {
            points: sum(|item| Some(item.earned())),
            pending: sum(|item| item.is_open().then_some(item.worth)),
            max: sum(|item| (!item.is_bonus).then_some(item.worth)),
        }
    }

    /// Whether `random` has passed with the ends of the range untried.
    pub fn lacks_a_range(&self) -> bool {
        self.item(Check::Random).is_some_and(|item| item.seen == NO_RANGE)
    }

    pub fn item(&self, check: Check) -> Option<&Item> {
        self.checks.iter().find(|item| item.id == check)
    }

    /// It may have been made for an identical game, whose file had another name.
    pub fn of_game(mut self, game: &Source) -> Self {
        let [old, new] = [&self.file, &game.name()]
            .map(|file| file.rsplit('/').next().unwrap_or_default().replace(".txt", ""));
        for item in self.checks.iter_mut().filter(|_| !old.is_empty()) {
            let lines = item.transcript.0.iter_mut().map(|line| &mut line.text);
            let errors = item.clues.iter_mut().filter_map(Clue::error);
            let texts = lines.chain(errors).chain([&mut item.seen]);
            texts.for_each(|text| *text = text.replace(&old, &new));
        }
        Self { file: game.name(), ..self }
    }

    /// With all that is known of the files.
    pub fn of_work(self, found: &Found, assignment: &Assignment) -> Self {
        let report = Self { note: found.note.clone(), ..self };
        report.of_game(&found.game).with_code(found.code(), assignment)
    }

    /// Finds the lines of the student's `code` that the faults point at.
    pub fn with_code(mut self, code: Vec<Source>, assignment: &Assignment) -> Self {
        for item in self.checks.iter_mut().filter(|item| item.is_fault()) {
            item.place = item.clues.iter().find_map(|clue| clue.place(&code));
        }
        let calls = |name| code.iter().any(|it| pattern(name).is_match(&it.code));
        let is_unseeded = || calls(r"\brand *\(\)") && !calls(r"\bsrand *\(");
        let random = self.checks.iter_mut().find(|it| it.id == Check::Random && it.is_fault());
        if let Some(item) = random.filter(|_| is_unseeded()) {
            item.advice = "Call srand(time(NULL)) once, before the first rand().".to_owned();
        }
        let places =
            self.feedback.iter().map(|text| printers(text, &code).len()).max().unwrap_or(0);
        // The last round may give no feedback.
        let limit = assignment.attempts.and_then(|attempts| attempts.limit());
        let is_pasted = limit.is_some_and(|limit| places + 1 >= limit.max(4) as usize);
        let advice = "Write the round once, and repeat it with a loop.";
        self.pasted_rounds = is_pasted
            .then(|| format!("The same feedback is printed from {places} places. {advice}"));
        let pointed_at = Vec::from_iter(self.checks.iter().flat_map(|item| &item.place));
        let mut listings = code.into_iter().map(Listing::of);
        self.code = listings.by_ref().take(MOST_FILES).collect();
        self.code.extend(listings.filter(|it| pointed_at.iter().any(|at| at.file == it.file)));
        self
    }

    /// The items that are `wanted`. Those with one cause stand together.
    pub fn by_cause(&self, wanted: impl Fn(&Item) -> bool) -> Vec<Vec<&Item>> {
        let mut causes: Vec<Vec<&Item>> = Vec::new();
        for item in self.checks.iter().filter(|item| wanted(item)) {
            let is_alike = |other: &Item| other.seen == item.seen && other.verdict == item.verdict;
            match causes.iter_mut().find(|cause| is_alike(cause[0])) {
                Some(cause) => cause.push(item),
                None => causes.push(vec![item]),
            }
        }
        causes
    }
}
