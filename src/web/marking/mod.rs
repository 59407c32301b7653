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
use axum::{Extension, Router, middleware};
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

type Shared = State<Arc<Mutex<Results>>>;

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
        .route("/student/{slug}/fix", get(edit).post(try_a_fix).layer(Extension(permit)))
        .route("/student/{slug}/preview", get(preview))
        .route("/student/{slug}/file/{place}/{name}", get(file))
        .route_layer(middleware::from_fn_with_state(server.key.clone(), admit))
        .with_state(Arc::new(Mutex::new(results)));
    server.serve(routes, STYLE, Door { on_loopback: true, public: None, most_kib: 256 });
}

/// Answers from the results as they are on the disk now.
fn fresh(results: &Mutex<Results>, answer: impl FnOnce(&Results) -> Option<Response>) -> Response {
    let mut results = results.lock();
    match results.refresh() {
        Ok(()) => answer(&results).unwrap_or_else(|| Problem::NotFound.into_response()),
        Err(error) => {
            let title = "The results cannot be read";
            let content = html! { h1 { (title) } p { (sentence(error)) } };
            (StatusCode::INTERNAL_SERVER_ERROR, framed(title, "", html! {}, content))
                .into_response()
        }
    }
}

fn saved<'a>(results: &'a Results, news: &News) -> Option<Marked<'a>> {
    results.student(news.saved.as_ref()?)
}

async fn class(State(results): Shared, Query(news): Query<News>) -> Response {
    fresh(&results, |results| Some(class::page(results, saved(results, &news)).into_response()))
}

async fn student(
    State(results): Shared,
    Path(slug): Path<String>,
    Query(news): Query<News>,
) -> Response {
    fresh(&results, |results| {
        let (marked, saved) = (results.student(&slug)?, saved(results, &news));
        Some(
            student::page(&results.class(), marked, &Typed::of(marked), saved, None)
                .into_response(),
        )
    })
}

async fn save(
    State(results): Shared,
    Path(slug): Path<String>,
    form: Result<Form<Vec<(String, String)>>, FormRejection>,
) -> Result<Response, Problem> {
    let (typed, mut results) = (Typed(form?.0), results.lock());
    let before = results.student(&slug).map(Typed::of);
    let outcome = results.decide(&slug, |marked| typed.decision(marked));
    let (class, marked) = (results.class(), results.student(&slug).ok_or(Problem::NotFound)?);
    let Err(refusal) = outcome else {
        let page = match (typed.then(), typed.get("then")) {
            (Then::Next, _) => next_after(&class, Some(marked)).map_or("/".to_owned(), address),
            (Then::Go, page @ ("preview" | "fix")) => {
                return Ok(to(format!("{}/{page}", address(marked))));
            }
            (Then::Go, page) => {
                class.iter().map(|&it| address(it)).find(|it| it == page).unwrap_or("/".to_owned())
            }
            (Then::Stay, _) => address(marked),
            // The form keeps what was taken back, so that saving it undoes that.
            (Then::TakeBack, _) => {
                return Ok(student::page(
                    &class,
                    marked,
                    &before.unwrap_or(typed),
                    Some(marked),
                    None,
                )
                .into_response());
            }
        };
        let is_news = typed.then() != Then::Go || typed.get("seen") != marked.version();
        return Ok(if is_news { after_saving(&page, &slug) } else { to(page) });
    };
    let status = match refusal {
        Refusal::Mistake { .. } | Refusal::Doubtful(_) => StatusCode::BAD_REQUEST,
        Refusal::Outdated => StatusCode::CONFLICT,
        Refusal::NotSaved(_) => StatusCode::INTERNAL_SERVER_ERROR,
    };
    // What was typed is shown again, so that nothing is lost.
    Ok((status, student::page(&class, marked, &typed, None, Some(&refusal))).into_response())
}

fn to(page: String) -> Response {
    Redirect::to(&page).into_response()
}

fn after_saving(page: &str, slug: &str) -> Response {
    to(format!("{page}?saved={}", class::encoded(slug)))
}

async fn edit(State(results): Shared, Path(slug): Path<String>) -> Response {
    fresh(&results, |results| {
        let marked = results.student(&slug)?;
        Some(fix::page(marked, &fix::code(marked, &Typed(Vec::new())), None).into_response())
    })
}

async fn try_a_fix(
    State(results): Shared,
    Extension(permit): Extension<Permit>,
    Path(slug): Path<String>,
    form: Result<Form<Vec<(String, String)>>, FormRejection>,
) -> Result<Response, Problem> {
    let typed = Typed(form?.0);
    let (code, trial) = {
        let results = results.lock();
        let marked = results.student(&slug).ok_or(Problem::NotFound)?;
        (fix::code(marked, &typed), permit.map(|permit| results.trial(marked, permit)))
    };
    let (copy, is_dropped) = (code.clone(), typed.then() == Then::TakeBack);
    let run = move || (!is_dropped).then(|| trial?.run(copy)).transpose();
    let fix = tokio::task::spawn_blocking(run).await.map_err(|_| Problem::Internal)?;
    let mut results = results.lock();
    let saved = fix
        .map_err(Refusal::NotSaved)
        .and_then(|fix| results.decide(&slug, |it| fix::decision(it, &typed, fix)));
    let marked = results.student(&slug).ok_or(Problem::NotFound)?;
    Ok(match saved {
        Err(Refusal::NotSaved(why)) => {
            (StatusCode::BAD_REQUEST, fix::page(marked, &code, Some(&why))).into_response()
        }
        Err(_) => Problem::BadForm.into_response(),
        Ok(()) => after_saving(&address(marked), &slug),
    })
}

async fn preview(State(results): Shared, Path(slug): Path<String>) -> Response {
    fresh(&results, |results| {
        let page = Html(pages::feedback(results.student(&slug)?));
        Some(([(header::CONTENT_SECURITY_POLICY, APART)], page).into_response())
    })
}

/// The name is only there for the browser to save the file under.
async fn file(
    State(results): Shared,
    Path((slug, place, _name)): Path<(String, usize, String)>,
) -> Response {
    fresh(&results, |results| {
        let piece = results.student(&slug)?.handed.files.get(place)?.piece(&results.path)?;
        let extension = piece.to.extension().unwrap_or_default().to_ascii_lowercase();
        let shown =
            SHOWN.iter().find(|(extensions, _)| extensions.split(' ').any(|it| it == extension));
        let headers = [
            (header::CONTENT_TYPE, shown.map_or("application/octet-stream", |(_, kind)| kind)),
            (header::CONTENT_DISPOSITION, if shown.is_some() { "inline" } else { "attachment" }),
            (header::CONTENT_SECURITY_POLICY, APART),
        ];
        Some((headers, fs::read(piece.from).ok()?).into_response())
    })
}
