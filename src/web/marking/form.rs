//! The form on a student's page, and the decision that it stands for.

use crate::assignment::{Category, Points};
use crate::check::report::Item;
use crate::marks::{Adjustment, Decision, Marked};
use crate::results;
use crate::text::{printable, quoted, sentence, trim};

/// The fields, as they were typed.
pub struct Typed(pub Vec<(String, String)>);

/// What the button that was pressed asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Next,
    Stay,
    /// To another page. Nothing is saved unless something was typed.
    Go,
    TakeBack,
}

pub enum Refusal {
    /// A field, and what is wrong with it.
    Mistake(String, String),
    /// Sending the form again confirms this adjustment.
    Doubtful(String),
    /// The page showed another decision or submission than there is now.
    Outdated,
    NotSaved(String),
}

impl From<results::Error> for Refusal {
    fn from(error: results::Error) -> Self {
        Self::NotSaved(sentence(error))
    }
}

pub fn check_field(item: &Item) -> String {
    format!("check-{}", item.id)
}

pub fn category_field(name: &str) -> String {
    format!("category-{name}")
}

/// The field that the teacher should fill in first.
pub fn first_open(marked: Marked) -> Option<String> {
    let pending = (marked.for_checks().pending > Points::ZERO).then(|| "pending".to_owned());
    pending.or(marked.unmarked().next().map(|it| category_field(&it.name)))
}

impl Typed {
    /// The form that stands for the saved decision.
    pub fn of(marked: Marked) -> Self {
        let field = |name: &str, value: &str| (name.to_owned(), value.to_owned());
        let mut fields = vec![field("seen", &marked.version()), field("comment", marked.comment())];
        let ruling = |item| Some((check_field(item), marked.ruling(item)?.to_string()));
        fields.extend(marked.report.checks.iter().filter_map(ruling));
        let given = |it: &Category| Some((category_field(&it.name), marked.given(it)?.to_string()));
        fields.extend(marked.assignment.rubric.categories().iter().filter_map(given));
        if let Some(adjustment) = marked.adjustment() {
            fields.push(field("adjustment", &adjustment.change()));
            fields.push(field("reason", &adjustment.reason));
        }
        Self(fields)
    }

    /// Without any points for checks, if those were typed for other work or other verdicts.
    pub fn still_valid(mut self, marked: Marked) -> Self {
        let is_current = self.get("seen").starts_with(&marked.basis());
        let checked = marked.parts().into_iter().filter(|part| !part.items.is_empty());
        let checked =
            Vec::from_iter(checked.filter_map(|it| Some(category_field(&it.category?.name))));
        let is_a_ruling = |name: &String| {
            name.starts_with("check-") || name == "pending" || checked.contains(name)
        };
        self.0.retain(|(name, _)| is_current || !is_a_ruling(name));
        self
    }

    pub fn all(&self, field: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(name, _)| name == field).map(|(_, value)| trim(value))
    }

    pub fn get(&self, field: &str) -> &str {
        self.all(field).next().unwrap_or_default()
    }

    /// Its first line keeps its indentation.
    pub fn comment(&self) -> &str {
        let typed = self.0.iter().find(|(name, _)| name == "comment");
        typed.map_or("", |(_, text)| text.trim_end().trim_start_matches(['\r', '\n']))
    }

    pub fn then(&self) -> Then {
        match self.get("then") {
            "" | "next" => Then::Next,
            "stay" => Then::Stay,
            "take-back" => Then::TakeBack,
            _ => Then::Go,
        }
    }

    /// `None` takes the decision back.
    pub fn decision(&self, marked: Marked) -> Result<Option<Decision>, Refusal> {
        let decision = (self.then() != Then::TakeBack).then(|| self.read(marked)).transpose();
        // A form that is sent twice changes nothing the second time.
        let is_saved_already = decision.as_ref().is_ok_and(|new| new.as_ref() == marked.decision);
        if self.get("seen") != marked.version() && !is_saved_already {
            return Err(Refusal::Outdated);
        }
        let Some(decision) = decision? else {
            // Saving undoes a take-back, but a form cannot hold a copy's verdicts.
            if marked.fix().is_some() {
                let why = "First drop the mended copy, under \"Try a fix\".";
                return Err(Refusal::Mistake(String::new(), why.to_owned()));
            }
            return Ok(None);
        };
        let is_untouched = Self::of(marked).read(marked).is_ok_and(|shown| shown == decision);
        if is_untouched && self.then() == Then::Go {
            return Ok(marked.decision.cloned());
        } else if is_untouched && marked.undecided() > Points::ZERO {
            let why = "Nothing is saved yet: first give the points that are still to be decided.";
            return Err(Refusal::Mistake(first_open(marked).unwrap_or_default(), why.to_owned()));
        }
        let is_new =
            |it: &&Adjustment| Some(*it) != marked.adjustment() && self.get("sure") != it.change();
        let is_large =
            |it: &&Adjustment| it.add.map(|it| it + it).or(it.take) > Some(marked.out_of());
        match decision.adjustment.as_ref().filter(is_new).filter(is_large) {
            Some(adjustment) => Err(Refusal::Doubtful(adjustment.change())),
            None => Ok(Some(decision)),
        }
    }

    pub fn read(&self, marked: Marked) -> Result<Decision, Refusal> {
        let mut decision = Decision { about: marked.basis(), ..Decision::default() };
        for item in &marked.report.checks {
            let given = self.points(check_field(item), item.id.title(), item.worth)?;
            decision.checks.extend(given.map(|given| (item.id, given)));
        }
        for Category { name, points, .. } in marked.assignment.rubric.categories() {
            let given = self.points(category_field(name), name, *points)?;
            decision.categories.extend(given.map(|given| (name.clone(), given)));
        }
        let own = self.comment().lines().map(|line| printable(&line.replace('\t', "    ")));
        decision.comment = Vec::from_iter(own.chain(self.all("reuse").map(printable))).join("\n");
        decision.adjustment = self.adjustment()?;
        decision.fix = marked.fix().cloned();
        let so_far = marked.with(Some(&decision));
        let is_pending = |item: &&Item| so_far.is_open(item) && item.worth > Points::ZERO;
        let settled = |item: &Item| match self.get("pending") {
            "all" if !item.is_bonus => Some((item.id, item.worth)),
            "all" | "none" => Some((item.id, Points::ZERO)),
            _ => None,
        };
        let pending = Vec::from_iter(marked.report.checks.iter().filter(is_pending));
        decision.checks.extend(pending.into_iter().filter_map(settled));
        Ok(Decision { ruled: Some(marked.ruled(&decision)), ..decision })
    }

    /// `None` if the field is empty.
    fn points(&self, field: String, title: &str, most: Points) -> Result<Option<Points>, Refusal> {
        let typed = self.get(&field);
        let points = Points::read(typed).filter(|&points| points <= most);
        if points.is_some() || typed.is_empty() {
            return Ok(points);
        }
        let why = format!("{title} takes a number from 0 to {most}, and not {}.", quoted(typed));
        Err(Refusal::Mistake(field, why))
    }

    fn adjustment(&self) -> Result<Option<Adjustment>, Refusal> {
        let mistake = |field: &str, why: &str| Err(Refusal::Mistake(field.into(), why.into()));
        let no_number = "An adjustment is a number of points with a sign, such as -2 or +0.5.";
        let no_reason = "An adjustment needs a reason, which the student will see.";
        let (typed, reason) = (self.get("adjustment"), printable(self.get("reason")));
        match Adjustment::read(typed, reason.clone()) {
            None if typed.is_empty() && reason.is_empty() => Ok(None),
            None => mistake("adjustment", no_number),
            Some(_) if reason.is_empty() => mistake("reason", no_reason),
            adjustment => Ok(adjustment),
        }
    }
}
