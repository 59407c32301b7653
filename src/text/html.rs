//! The text of a page, with its lines and their indentation.

use super::pattern::pattern;

/// White space in front of such a tag is only the page's own layout.
const LINE_END: &str = r"(?i)<br\b[^>]*>\r?\n?|\s*</?(p|div|pre|li|body|tr|dd|section|h\d)\b[^>]*>";

pub fn text(page: &str) -> String {
    let mut text = page.to_owned();
    for (markup, plain) in [
        (r"(?is)<head\b.*?</head>", ""),
        (LINE_END, "\n"),
        (r"(?i)</(t[dh]|dt)>", "   "),
        ("<[^>]*>", ""),
    ] {
        text = pattern(markup).replace_all(&text, plain).into_owned();
    }
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ").trim().to_owned() + "\n"
}
