//! An assignment in plain sentences, so that a teacher can trust her file before she marks with it.

use super::check::Check;
use super::file::{Asked, Assignment, Cost, Level, Standing};
use super::scenario::{Outcome, Scenario, Start, Step};
use crate::engine::Attempts;
use crate::text::{self, count, printable};

impl Assignment {
    /// Headings, each with the lines under it.
    pub fn explanation(&self) -> Vec<(&'static str, Vec<String>)> {
        let with = |standing| self.checks().filter(move |&check| self.standing(check) == standing);
        let line = |check| {
            let category = self.rubric.category_of(check);
            let bonus = if category.is_some_and(|it| it.bonus) { " of bonus" } else { "" };
            let under = category.map(|it| format!(", under \"{}\"", it.name)).unwrap_or_default();
            let worth = count(self.worth(check), "point");
            format!("{check} ({worth}{bonus}{under}): {}", self.demands(check))
        };
        let advice = with(Standing::Advice).map(String::from).reduce(|all, one| all + ", " + &one);
        let lines = |standing| Vec::from_iter(with(standing).map(line));
        let mut sections = vec![
            ("A program fails if it breaks one of these", lines(Standing::Required)),
            ("These are extras, and a program can pass without them", lines(Standing::Optional)),
            ("These only give advice, and are worth nothing", Vec::from_iter(advice)),
            ("These are left to you", self.left_to_the_teacher()),
            ("Take care", self.loose_ends()),
        ];
        sections.retain(|(_, lines)| !lines.is_empty());
        sections.iter_mut().flat_map(|(_, lines)| lines).for_each(|line| *line = printable(line));
        sections
    }

    pub fn left_to_the_teacher(&self) -> Vec<String> {
        let categories = self.rubric.categories().iter().filter(|it| it.checks.is_empty());
        let marks = categories.map(|it| format!("{} ({})", it.name, count(it.points, "point")));
        marks.chain(self.by_hand.iter().map(|it| format!("{it} (no points)"))).collect()
    }

    /// What the file seems to ask for, but lets a program get away without. Each has its mend.
    pub fn loose_ends(&self) -> Vec<String> {
        let has_a_limit = self.attempts.and_then(Attempts::limit).is_some();
        let keys = [
            ("questions", !self.questions.is_empty(), Check::Opening),
            ("refused", !self.refused.is_empty(), Check::Opening),
            ("accepted", !self.accepted.is_empty(), Check::Opening),
            ("attempts", has_a_limit, Check::Attempts),
            ("levels", self.levels.iter().any(|it| it.attempts.is_some()), Check::Attempts),
            ("show_attempts_left", self.show_attempts_left, Check::Attempts),
            ("out_of_range", self.out_of_range.is_some(), Check::OutOfRange),
            ("refused_guesses", !self.refused_guesses.is_empty(), Check::NotANumber),
            ("phrases", !self.phrases.is_empty(), Check::Wording),
            ("trials", !self.trials.is_empty(), Check::Wording),
        ];
        let is_loose = |check| self.standing(check) > Standing::Optional;
        let loose = keys.into_iter().filter(|&(_, is_set, check)| is_set && is_loose(check));
        let mut all = Vec::from_iter(loose.map(|(key, _, check)| {
            format!("`{key}` is set, but a program that breaks it still passes. Add \"{check}\" to `required`.")
        }));
        let is_said = |it: &Scenario| it.start == Start::NoAtOnce && !is_loose(it.check);
        if self.farewell.is_some() && !self.scenarios.iter().any(is_said) {
            all.push("`farewell` is set, but a program without it still passes. Add \"ready\" to `questions`, and \"opening\" to `required`.".to_owned());
        }
        for check in self.checks().filter(|&check| !is_loose(check)) {
            if self.demands(check).is_empty() {
                all.push(format!("\"{check}\" has nothing to look for, so it is always unknown. Give it `questions` or `phrases`, or take it out."));
            } else if check.is_a_scenario() && self.rubric.leaves_out(check) {
                all.push(format!("\"{check}\" is worth nothing, since all points come from the rubric. Add it to a category's `checks`."));
            }
        }
        all
    }

    fn demands(&self, check: Check) -> String {
        let range = self.range.map_or("the range that the program names".to_owned(), text::range);
        let own = match check {
            Check::Runs => "It starts, and neither crashes nor hangs in ordinary play.".into(),
            Check::Opening => sentences(self.questions.iter().map(|&it| question(it).to_owned())),
            Check::Win => "A right guess wins and ends the game.".into(),
            Check::Feedback => "A wrong guess is truly called too high or too low.".into(),
            Check::Random => format!("The secret changes, and is drawn from all of {range}."),
            Check::SecretHidden => "The secret is not printed during the game.".into(),
            Check::Attempts => self.limits(),
            Check::OutOfRange => {
                let cost = self.out_of_range.map(|it| if it == Cost::Free { "no" } else { "an" });
                let cost = cost.map(|it| format!(", and costs {it} attempt")).unwrap_or_default();
                format!("A guess outside {range} gets an answer of its own{cost}.")
            }
            Check::NotANumber => "A word in place of a guess does no harm.".into(),
            Check::Replay => "After a game, yes starts another and no ends the program.".into(),
            Check::Wording => sentences(self.phrases.iter().map(|it| format!("It says \"{it}\"."))),
            Check::Seeded => "The secret is the one that Python draws for the seed.".into(),
            Check::ScoreFile => "A winner's name and score are added to a file.".into(),
            Check::EndOfInput => "It stops when its input ends.".into(),
            Check::Hint => "A true hint comes after the third miss.".into(),
            Check::Leaderboard => "An earlier player's name is shown to a later one.".into(),
            Check::Scenario(_) => String::new(),
        };
        let scenarios = self.scenarios.iter().filter(|it| it.check == check);
        sentences([own].into_iter().chain(scenarios.map(told)))
    }

    fn limits(&self) -> String {
        let limit = |place| match self.attempts_on(place).map(Attempts::limit) {
            Some(Some(limit)) => count(limit, "attempt"),
            Some(None) => "no limit on attempts".to_owned(),
            None => "as many attempts as it promises".to_owned(),
        };
        let on_level = |(at, it): (_, &Level)| format!("On {}, a game has {}.", it.name, limit(at));
        let mut all = Vec::from_iter(self.levels.iter().enumerate().map(on_level));
        all.extend(all.is_empty().then(|| format!("A game has {}.", limit(0))));
        all.extend(self.show_attempts_left.then(|| "The attempts left are shown.".into()));
        let can_be_lost = self.attempts != Some(Attempts::UNLIMITED);
        all.extend((self.reveal && can_be_lost).then(|| "A loss shows the secret.".into()));
        all.join(" ")
    }
}

fn question(asked: Asked) -> &'static str {
    match asked {
        Asked::Ready => "It asks whether to play, and leaves on a no.",
        Asked::Name => "It asks for a name.",
        Asked::Level => "It asks for a level, and survives an unknown one.",
        Asked::Seed => "It asks for a seed.",
        Asked::Bounds => "It asks for the bounds, until they are good.",
    }
}

fn told(Scenario { start, steps, outcome, .. }: &Scenario) -> String {
    let start = match start {
        Start::Guess => "From the first guess".to_owned(),
        Start::Answers(all) if all.is_empty() => "From the first question".to_owned(),
        Start::Answers(all) => format!("After the answers \"{}\"", all.join("\", \"")),
        Start::NoAtOnce => "After a no to playing".to_owned(),
        Start::NoAfterAWin => "After a win and a no".to_owned(),
        Start::NoAfterALoss => "After a loss and a no".to_owned(),
    };
    let step = |Step { typed, expect, never, ends }: &Step| {
        let demands = [
            expect.as_ref().map(|it| format!("says \"{it}\"")),
            never.as_ref().map(|it| format!("does not say \"{it}\"")),
            ends.map(|ends| if ends { "ends" } else { "goes on" }.to_owned()),
        ];
        let demands = demands.into_iter().flatten().reduce(|all, one| all + " and " + &one);
        let demands = demands.map(|it| format!(", and it {it}")).unwrap_or_default();
        format!("\"{typed}\" is typed{demands}")
    };
    let outcome = outcome.as_ref().map(|outcome| match outcome {
        Outcome::Says(words) => format!("it says \"{words}\""),
        Outcome::Refused => "it asks again".to_owned(),
        Outcome::Accepted => "it takes that".to_owned(),
        Outcome::PlaysOn => "the game goes on".to_owned(),
    });
    format!("{start}: {}.", Vec::from_iter(steps.iter().map(step).chain(outcome)).join("; "))
}

fn sentences(all: impl Iterator<Item = String>) -> String {
    Vec::from_iter(all.filter(|it| !it.is_empty())).join(" ")
}
