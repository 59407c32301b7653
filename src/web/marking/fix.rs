//! The page on which the teacher mends a copy of a program, and has it checked.

use maud::{Markup, html};

use super::class::address;
use super::form::{Refusal, Typed};
use crate::check::report::{Item, Listing};
use crate::marks::{Decision, Fix, Marked, pages};
use crate::web::base::framed;

/// The files as they were `typed`, or else as they were last mended, or else as they are.
pub fn code(marked: Marked, typed: &Typed) -> Vec<Listing> {
    let last = marked.decision.filter(|_| !marked.is_outdated).and_then(|it| it.fix.as_ref());
    let mut code = last.map_or(&marked.found.code, |fix| &fix.code).clone();
    let texts = typed.0.iter().filter(|(name, _)| name == "code");
    for (listing, (_, text)) in code.iter_mut().zip(texts) {
        listing.text = text.replace("\r\n", "\n");
    }
    code
}

/// The saved decision with this `fix`, whose verdicts replace any points for what was open.
pub fn decision(marked: Marked, typed: &Typed, fix: Option<Fix>) -> Result<Decision, Refusal> {
    if typed.get("seen") != marked.basis() {
        let why = "The submission has changed since this page was opened.";
        return Err(Refusal::NotSaved(why.to_owned()));
    }
    let mut decision = Typed::of(marked).read(marked)?;
    if let Some(Fix { report, .. }) = &fix {
        decision.checks.retain(|&check, _| marked.found.item(check) == report.item(check));
    }
    Ok(Decision { ruled: Some(marked.ruled(&decision)), fix, ..decision })
}

pub fn page(marked: Marked, code: &[Listing], news: Option<&str>) -> Markup {
    let causes = marked.found.by_cause(Item::needs_attention);
    let content = html! {
        h1 { "Try a fix for " bdi { (marked.name()) } }
        @if let Some(news) = news { p.notice role="alert" { (news) } }
        @if let Some(item) = causes.first().map(|items| items[0]) {
            p { (item.detail()) @if let Some(place) = &item.place { " See " (place.name()) "." } }
            (pages::transcript(item))
        }
        p.facts { "The copy settles the points that are pending. What failed stays failed, and the student sees your change." }
        form method="post" action={ (address(marked)) "/fix" } {
            input type="hidden" name="seen" value=(marked.basis());
            @for (place, listing) in code.iter().enumerate() { label {
                (listing.file)
                // A browser drops the first line break.
                textarea.code name="code" rows="20" spellcheck="false" wrap="off" autofocus[place == 0] { "\n" (listing.text) }
            } }
            p.row {
                button accesskey="s" { "Check the copy" }
                @if marked.fix().is_some() { button.quiet name="then" value="take-back" { "Drop the copy" } }
                a.button.quiet href=(address(marked)) { "Back" }
            }
        }
    };
    framed("Try a fix", "class", html! {}, content)
}
