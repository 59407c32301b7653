//! A page that is one file, with its style in it.

use maud::{Markup, PreEscaped, html};

use crate::text::page::page;

const STYLE: &str = concat!(include_str!("../../base.css"), include_str!("pages.css"));

pub fn standalone(title: &str, class: &str, content: Markup) -> String {
    let style = html! { style { (PreEscaped(STYLE)) } };
    let brand = html! { span.brand { "guess" } };
    page(title, style, class, brand, html! { h1 { bdi { (title) } } (content) }).into_string()
}
