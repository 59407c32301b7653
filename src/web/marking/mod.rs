//! `guess mark`: the teacher's pages for deciding. Every one of them needs the key.

mod class;
mod fix;
mod form;
mod student;

use std::fs;
use std::sync::Arc;

use axum::extract::rejection::FormRejection;
use axum::extract::{Form, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Router, middleware};
use maud::html;
use parking_lot::Mutex;
use serde::Deserialize;

use self::class::{address, next_after};
use self::form::{Refusal, Then, Typed};
use crate::check::Confinement;
use crate::marks::{Marked, pages};
use crate::results::Results;
use crate::text::sentence;
use crate::web::base::{Door, Problem, Server, admit, framed};

const STYLE: &str = concat!(
    include_str!("../../base.css"),
    include_str!("../base/forms.css"),
    include_str!("../../marks/pages/pages.css"),
    include_str!("style.css")
);

/// Nothing in a student's page or file runs, and it is no part of this site.
const APART: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src 'self'";

/// The kinds of file that a browser may show. Any other is downloaded.
const SHOWN: [(&str, &str); 5] = [
    ("png", "image/png"),
    ("jpg jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("txt md csv py c h cpp java js rs go sh", "text/plain; charset=utf-8"),
];

struct Site {
    results: Mutex<Results>,
    permit: Permit,
}

type Shared = State<Arc<Site>>;
type Posted = Result<Form<Vec<(String, String)>>, FormRejection>;
type Answer = Result<Response, Problem>;

/// The student whose decision has just been saved.
#[derive(Deserialize)]
struct News {
    saved: Option<String>,
}

/// How a mended copy is confined, or why it cannot be run.
pub type Permit = Result<Option<Confinement>, &'static str>;

pub fn serve(server: Server, results: Results, permit: Permit) {
    let routes = Router::new()
        .route("/", get(class))
        .route("/student/{slug}", get(student).post(save))
        .route("/student/{slug}/fix", get(edit).post(try_a_fix))
        .route("/student/{slug}/preview", get(preview))
        .route("/student/{slug}/file/{place}/{name}", get(file))
        .route_layer(middleware::from_fn_with_state(server.key.clone(), admit))
        .with_state(Arc::new(Site { results: Mutex::new(results), permit }));
    server.serve(routes, STYLE, Door { on_loopback: true, public: None, most_kib: 256 });
}

/// Answers from the results as they are on the disk now.
fn fresh<Page: IntoResponse>(site: &Site, page: impl FnOnce(&Results) -> Option<Page>) -> Response {
    let mut results = site.results.lock();
    if let Err(error) = results.refresh() {
        let title = "The results cannot be read";
        let page = framed(title, "", html! {}, html! { h1 { (title) } p { (sentence(error)) } });
        return (StatusCode::INTERNAL_SERVER_ERROR, page).into_response();
    }
    page(&results).ok_or(Problem::NotFound).into_response()
}

fn saved<'a>(results: &'a Results, news: &News) -> Option<Marked<'a>> {
    results.student(news.saved.as_ref()?)
}

async fn class(State(site): Shared, Query(news): Query<News>) -> Response {
    fresh(&site, |results| Some(class::page(results, saved(results, &news))))
}

async fn student(State(site): Shared, Path(slug): Path<String>, news: Query<News>) -> Response {
    fresh(&site, |results| {
        let (marked, saved) = (results.student(&slug)?, saved(results, &news));
        Some(student::page(&results.class(), marked, &Typed::of(marked), saved, None))
    })
}

async fn save(State(site): Shared, Path(slug): Path<String>, form: Posted) -> Answer {
    let (typed, mut results) = (Typed(form?.0), site.results.lock());
    let before = results.student(&slug).map(Typed::of);
    let outcome = results.decide(&slug, |marked| typed.decision(marked));
    let (class, marked) = (results.class(), results.student(&slug).ok_or(Problem::NotFound)?);
    if let Err(refusal) = outcome {
        let status = match refusal {
            Refusal::Mistake(..) | Refusal::Doubtful(_) => StatusCode::BAD_REQUEST,
            Refusal::Outdated => StatusCode::CONFLICT,
            Refusal::NotSaved(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        // What was typed is shown again, so that nothing is lost.
        let page = student::page(&class, marked, &typed.still_valid(marked), None, Some(&refusal));
        return Ok((status, page).into_response());
    }
    let (then, own) = (typed.then(), address(marked));
    let page = match (then, typed.get("then")) {
        (Then::Next, _) => next_after(&class, Some(marked)).map(address),
        (Then::Go, page @ ("preview" | "fix")) => return Ok(to(&format!("{own}/{page}"))),
        (Then::Go, page) => class.iter().copied().map(address).find(|it| it == page),
        (Then::Stay, _) => Some(own),
        // The form keeps what was taken back, so that saving it undoes that.
        (Then::TakeBack, _) => {
            let form = before.unwrap_or(typed);
            return Ok(student::page(&class, marked, &form, Some(marked), None).into_response());
        }
    };
    let page = page.as_deref().unwrap_or("/");
    let is_news = then != Then::Go || typed.get("seen") != marked.version();
    Ok(if is_news { after_saving(page, &slug) } else { to(page) })
}

fn to(page: &str) -> Response {
    Redirect::to(page).into_response()
}

fn after_saving(page: &str, slug: &str) -> Response {
    to(&format!("{page}?saved={}", class::encoded(slug)))
}

async fn edit(State(site): Shared, Path(slug): Path<String>) -> Response {
    fresh(&site, |results| {
        let marked = results.student(&slug)?;
        Some(fix::page(marked, &fix::code(marked, &Typed(Vec::new())), None))
    })
}

async fn try_a_fix(State(site): Shared, Path(slug): Path<String>, form: Posted) -> Answer {
    let typed = Typed(form?.0);
    let (code, trial) = {
        let results = site.results.lock();
        let marked = results.student(&slug).ok_or(Problem::NotFound)?;
        (fix::code(marked, &typed), site.permit.clone().map(|it| results.trial(marked, it)))
    };
    let (copy, is_dropped) = (code.clone(), typed.then() == Then::TakeBack);
    let run = move || (!is_dropped).then(|| trial?.run(copy)).transpose();
    let fix = tokio::task::spawn_blocking(run).await.map_err(|_| Problem::Internal)?;
    let mut results = site.results.lock();
    let save = |fix| results.decide(&slug, |marked| fix::decision(marked, &typed, fix).map(Some));
    let saved = fix.map_err(Refusal::NotSaved).and_then(save);
    let marked = results.student(&slug).ok_or(Problem::NotFound)?;
    let (status, news) = match saved {
        Ok(()) if is_dropped => {
            (StatusCode::OK, "Dropped. To undo that, check the copy again.".into())
        }
        Ok(()) => return Ok(after_saving(&address(marked), &slug)),
        Err(Refusal::NotSaved(why)) => (StatusCode::BAD_REQUEST, format!("Not saved. {why}")),
        Err(_) => return Err(Problem::BadForm),
    };
    Ok((status, fix::page(marked, &code, Some(&news))).into_response())
}

async fn preview(State(site): Shared, Path(slug): Path<String>) -> Response {
    let policy = [(header::CONTENT_SECURITY_POLICY, APART)];
    fresh(&site, |results| Some((policy, Html(pages::feedback(results.student(&slug)?)))))
}

/// The name is only there for the browser to save the file under.
async fn file(State(site): Shared, Path(path): Path<(String, usize, String)>) -> Response {
    let (slug, place, _name) = path;
    fresh(&site, |results| {
        let piece = results.student(&slug)?.handed.files.get(place)?.piece(&results.path)?;
        let extension = piece.to.extension().unwrap_or_default().to_ascii_lowercase();
        let shown = SHOWN.iter().find(|(all, _)| all.split(' ').any(|it| it == extension));
        let headers = [
            (header::CONTENT_TYPE, shown.map_or("application/octet-stream", |(_, kind)| kind)),
            (header::CONTENT_DISPOSITION, if shown.is_some() { "inline" } else { "attachment" }),
            (header::CONTENT_SECURITY_POLICY, APART),
        ];
        Some((headers, fs::read(piece.from).ok()?))
    })
}
