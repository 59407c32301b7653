//! What every page of both sites is set in.

use maud::{Markup, html};

use crate::text::page::page;

pub fn framed(title: &str, class: &str, nav: Markup, content: Markup) -> Markup {
    let head = html! { link rel="stylesheet" href="/style.css"; link rel="icon" href="/icon.svg"; };
    let header =
        html! { span.brand { img src="/icon.svg" alt="" width="24" height="24"; "guess" } (nav) };
    page(title, head, class, header, content)
}
