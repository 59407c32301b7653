//! What the pages of a marked class share. Each stands alone, and `maud` escapes all that goes
//! into it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = concat!(include_str!("../../base.css"), include_str!("pages.css"));

pub fn page(title: &str, is_wide: bool, content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · guess" }
                style { (PreEscaped(STYLE)) }
            }
            body.class[is_wide] {
                header { span.brand { "guess" } }
                main { h1 { bdi { (title) } } (content) }
            }
        }
    };
    page.into_string()
}

pub fn totals(totals: &[(&str, String)]) -> Markup {
    html! { dl.totals { @for (what, value) in totals { div { dt { (what) } dd { (value) } } } } }
}
