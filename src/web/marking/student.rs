//! One student's page: their source, what the checker found, and what the teacher decides.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Add;

use maud::{Markup, html};

use super::class::{address, encoded, place, receipt};
use super::form::{Refusal, Typed, category_field, check_field, first_open};
use crate::assignment::Points;
use crate::check::report::{Item, Verdict};
use crate::marks::{Marked, Part, Status, done, pages};
use crate::text::{count, printable};
use crate::web::base::framed;

/// So many earlier comments are offered, and so many others named or files listed.
const MOST_LISTED: usize = 50;

/// What the parts of the form share.
struct Form<'a> {
    marked: Marked<'a>,
    typed: &'a Typed,
    /// The field that the teacher should fill in first, if any.
    focus: Option<String>,
}

pub fn page(
    class: &[Marked],
    marked: Marked,
    typed: &Typed,
    saved: Option<Marked>,
    refusal: Option<&Refusal>,
) -> Markup {
    let is_taken_back =
        saved.is_some_and(|it| it.decision.is_none() && it.handed.slug == marked.handed.slug);
    let focus = match (refusal, marked.status()) {
        (Some(Refusal::Mistake(field, _)), _) => Some(field.clone()),
        (Some(Refusal::Doubtful(_)), _) => Some("adjustment".to_owned()),
        _ if is_taken_back => Some("comment".to_owned()),
        // Enter must not save before the warning has been read.
        (Some(_), _) | (_, Status::Changed) => Some("comment".to_owned()),
        _ => first_open(marked),
    };
    let form = Form { marked, typed, focus };
    let place = place(class, marked);
    let neighbour = |place: Option<usize>| class.get(place?).copied().map(address);
    // These are buttons of the form, so that leaving the page loses nothing that was typed.
    let go = |to: &str, key: &str, words: &str| {
        html! { button.link form="desk" name="then" value=(to) accesskey=(key) { (words) } }
    };
    let nav = html! {
        // Enter presses the first button.
        button.unseen form="desk" name="then" value="next" tabindex="-1" aria-hidden="true" {}
        (receipt(saved))
        nav {
            (go("/", "c", &format!("The class: {} of {} done", done(class), class.len())))
            @if marked.found.checks.iter().any(Item::is_open) && !marked.found.code.is_empty() { (go("fix", "t", "Try a fix")) }
            @if let Some(to) = neighbour(place.checked_sub(1)) { (go(&to, "p", "Previous")) }
            @if let Some(to) = neighbour(Some(place + 1)) { (go(&to, "n", "Next")) }
        }
    };
    // After this warning, the teacher knows what they would replace.
    let is_warned = is_taken_back || matches!(refusal, Some(Refusal::Outdated));
    let seen = if is_warned { &marked.version() } else { typed.get("seen") };
    let content = html! {
        div.heading {
            h1 { bdi { (marked.name()) } " " span.facts { (marked.student.id) @if marked.student.late == Some(true) { " · late" } } }
            p { strong { (marked.score()) } @if marked.final_total().is_none() { " so far" } }
        }
        form.desk #desk method="post" action=(address(marked)) autocomplete="off" {
            input type="hidden" name="seen" value=(seen);
            section tabindex="0" aria-label="What was handed in" { (files(marked)) (pages::changes(marked)) (pages::source(marked, "", pages::coloured)) }
            section aria-label="Findings" { (form.findings()) }
            section.decide aria-label="Your decision" { @if is_taken_back { p.hint { "To undo that, press Save." } } (notices(class, marked, refusal)) (form.decision(class)) }
        }
    };
    framed(if refusal.is_some() { "Not saved" } else { marked.name() }, "marking", nav, content)
}

fn files(marked: Marked) -> Markup {
    let is_shown = |name: &str| marked.report.code.iter().any(|listing| listing.file == name);
    let files = marked.handed.files.iter().enumerate();
    let mut others = files.filter(|(_, file)| !is_shown(&file.name)).peekable();
    html! {
        @if others.peek().is_some() { p.files {
            "Also handed in:"
            @for (place, file) in others.by_ref().take(MOST_LISTED) {
                @let name = encoded(file.name.rsplit('/').next().unwrap_or_default());
                " " a href={ (address(marked)) "/file/" (place) "/" (name) } target="_blank" { (printable(&file.name)) }
            }
            @if let more @ 1.. = others.count() { " and " (more) " more, in the results' folder handed-in" }
        } }
        @if marked.report.code.is_empty() { p.facts { "There is no source to show." } }
    }
}

fn notices(class: &[Marked], marked: Marked, refusal: Option<&Refusal>) -> Markup {
    let code = marked.code();
    let is_a_twin = |it: &&Marked| it.handed.slug != marked.handed.slug && it.code() == code;
    let twins = Vec::from_iter(class.iter().filter(is_a_twin).filter(|_| !code.is_empty()));
    html! {
        @if let Some(refusal) = refusal { p.notice role="alert" {
            strong { "Not saved. " }
            @match refusal {
                Refusal::Mistake(_, why) | Refusal::NotSaved(why) => (why),
                Refusal::Doubtful(change) => {
                    "Do you mean " (change) ", for a mark out of " (marked.out_of()) "? If so, save again."
                    input type="hidden" name="sure" value=(change);
                }
                Refusal::Outdated => {
                    "The decision or the submission has changed since this page was opened. Save again to replace this: "
                    bdi { (marked.score()) ". " (given(marked, |_| true)) " " (marked.comment()) }
                }
            }
        } }
        @for notice in pages::notices(marked) { p.notice { (notice) } }
        @let uncounted = given(marked, |is_counted| !is_counted);
        @if !uncounted.is_empty() { p.facts { "You gave these before, and they are not counted now: " (uncounted) } }
        @if !twins.is_empty() { p.facts {
            "The same code as " (count(twins.len(), "other student")) ":"
            @for &&twin in twins.iter().take(5) { " " a href=(address(twin)) target="_blank" { bdi { (twin.name()) } } }
        } }
    }
}

/// The parts of the saved decision that are `wanted`, by whether they count.
fn given(marked: Marked, is_wanted: fn(bool) -> bool) -> String {
    let Some(decision) = marked.decision else { return String::new() };
    let counts = |name: &str, points| {
        let mut categories = marked.assignment.rubric.categories().iter();
        categories.any(|it| it.name == name && marked.given(it) == Some(points))
    };
    let mut all = Vec::new();
    for (check, points) in &decision.checks {
        let ruling = marked.report.item(*check).and_then(|item| marked.ruling(item));
        all.push((format!("{} {points}.", check.title()), ruling == Some(*points)));
    }
    for (name, points) in &decision.categories {
        all.push((format!("{name} {points}."), counts(name, *points)));
    }
    all.extend(marked.adjustment().map(|it| (format!("{} {}.", it.reason, it.change()), true)));
    all.extend(decision.fix.as_ref().map(|_| ("A mended copy.".into(), marked.fix().is_some())));
    all.retain(|(_, counts)| is_wanted(*counts));
    Vec::from_iter(all.into_iter().map(|(words, _)| words)).join(" ")
}

impl Form<'_> {
    fn has_focus(&self, field: &str) -> bool {
        self.focus.as_deref() == Some(field)
    }

    /// A box for points, which stand at `now` while it is empty.
    fn points(&self, field: &str, title: &str, now: Option<Points>, most: Points) -> Markup {
        html! { span.points {
            input name=(field) value=(self.typed.get(field)) placeholder=[now] inputmode="decimal"
                aria-label={ "Points for " (title) ", of " (most) } autofocus[self.has_focus(field)];
            " of " (most)
        } }
    }

    fn findings(&self) -> Markup {
        let marked = self.marked;
        let advice = marked.items(|_, item| item.is_fault() && !item.counts());
        html! {
            @for part in marked.parts().iter().filter(|part| !part.items.is_empty()) {
                @match part.category {
                    Some(_) => (self.category(part)),
                    None => h2 { "Checks" },
                }
                @for item in &part.items { (self.check(item)) }
            }
            @if !advice.is_empty() { h2 { "Advice" } }
            @for item in advice { (self.check(item)) }
        }
    }

    fn category(&self, part: &Part) -> Markup {
        let now = part.items.iter().map(|item| self.marked.earned(item)).reduce(Add::add);
        html! { @if let Some(category) = part.category { div.line.category {
            span { (category.name) @if category.bonus { " (bonus)" } }
            (self.points(&category_field(&category.name), &category.name, now, category.points))
        } } }
    }

    fn check(&self, item: &Item) -> Markup {
        let (class, words) = pages::state(self.marked, item);
        let (field, title) = (check_field(item), item.id.title());
        let causes = self.marked.report.by_cause(|other| other.seen == item.seen);
        let is_told = causes.iter().any(|cause| cause[0].id == item.id);
        html! {
            div.line {
                span title=(item.detail()) { (title) " " span.(class) { (words) } }
                @if item.worth > Points::ZERO {
                    (self.points(&field, title, (!item.is_open()).then(|| item.earned()), item.worth))
                } @else if item.verdict != Verdict::Pass {
                    label.check { input type="checkbox" name=(field) value="0" checked[!self.typed.get(&field).is_empty()]; "Overrule" }
                }
            }
            @if self.marked.ruling(item).is_some_and(|points| points != item.earned()) && !item.is_open() {
                div.seen { strong { "Your points replace the checker's " (item.earned()) "." } }
            }
            @if item.verdict != Verdict::Pass && is_told { div.seen {
                (item.detail()) " " (item.remedy)
                @if let Some(place) = &item.place { " See " (pages::link(place, &self.marked.report.code)) "." }
                @if !item.transcript.0.is_empty() { details { summary { "Transcript" } (pages::transcript(item)) } }
            } }
        }
    }

    fn decision(&self, class: &[Marked]) -> Markup {
        let (marked, typed) = (self.marked, self.typed);
        let open = marked.items(Marked::is_open);
        let pending: Points = open.iter().filter(|it| !it.is_bonus).map(|it| it.worth).sum();
        let bonus = if open.iter().any(|it| it.is_bonus) { ", and no bonus" } else { "" };
        let all = format!("Give {}{bonus}", count(pending, "point"));
        html! {
            @if marked.for_checks().pending > Points::ZERO { fieldset {
                legend { "To decide: " @if let [one] = open[..] { (one.id.title()) } @else { (count(open.len(), "check")) } }
                @for (value, words) in [("all", &*all), ("none", "Give none")] { label.check {
                    input type="radio" name="pending" value=(value) checked[typed.get("pending") == value]
                        autofocus[self.has_focus("pending") && value == "all"];
                    (words)
                } }
            } }
            @for part in marked.parts().iter().filter(|part| part.items.is_empty()) { (self.category(part)) }
            @if !marked.assignment.by_hand.is_empty() { p.facts { "Look for yourself: " (marked.assignment.by_hand.join(" · ")) } }
            label for="comment" { "Comment" }
            textarea #comment name="comment" rows="3" dir="auto" autofocus[self.has_focus("comment")] { (typed.comment()) }
            div.row.adjust {
                label { "Adjust by" input name="adjustment" placeholder="+ or -" value=(typed.get("adjustment")) autofocus[self.has_focus("adjustment")]; }
                label { "Reason" input name="reason" value=(typed.get("reason")) dir="auto" autofocus[self.has_focus("reason")]; }
            }
            @let earlier = earlier_comments(class, marked);
            @if !earlier.is_empty() { fieldset {
                legend { "Add an earlier comment" }
                @for line in earlier { label.check {
                    input type="checkbox" name="reuse" value=(line) checked[typed.all("reuse").any(|it| it == line)];
                    bdi { (line) }
                } }
            } }
            div.save {
                div.row {
                    button name="then" value="next" accesskey="s" autofocus[self.focus.is_none()] { "Save and next" }
                    button.quiet name="then" value="stay" { "Save" }
                    button.quiet name="then" value="preview" { "Save and preview" }
                    @if marked.decision.is_some() { button.quiet name="then" value="take-back" { "Take back" } }
                }
                p.facts { "Enter saves, except in the comment." }
            }
        }
    }
}

/// Each line of the other students' comments, the commonest first.
fn earlier_comments<'a>(class: &[Marked<'a>], marked: Marked) -> Vec<&'a str> {
    let mut uses = BTreeMap::<&str, usize>::new();
    let is_new =
        |line: &&str| !line.is_empty() && !marked.comment().lines().any(|own| own.trim() == *line);
    let lines = class.iter().flat_map(|other| other.comment().lines().map(str::trim));
    lines.filter(is_new).for_each(|line| *uses.entry(line).or_default() += 1);
    let mut lines = Vec::from_iter(uses);
    lines.sort_by_key(|&(_, uses)| Reverse(uses));
    lines.into_iter().take(MOST_LISTED).map(|(line, _)| line).collect()
}
