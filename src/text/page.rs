//! What every HTML page is set in. `maud` escapes all that goes into it.

use maud::{DOCTYPE, Markup, html};

/// A screen reader speaks the `title` first, so it carries the news. `class` is the body's.
pub fn page(title: &str, head: Markup, class: &str, header: Markup, content: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · guess" }
                (head)
            }
            body class=(class) { header { (header) } main { (content) } }
        }
    }
}

/// A row of figures, each under its name.
pub fn totals<'a>(totals: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.totals { @for (what, value) in totals { div { dt { (what) } dd { (value) } } } } }
}
