//! Regular expressions that are written in the code.

use std::cell::RefCell;
use std::collections::HashMap;

use regex_lite::Regex;

thread_local! {
    static COMPILED: RefCell<HashMap<String, Regex>> = RefCell::default();
}

/// Each is compiled once, since a class may have thousands of files.
#[expect(clippy::expect_used, reason = "no pattern holds a user's text")]
pub fn pattern(text: &str) -> Regex {
    let compile = || Regex::new(text).expect("a valid pattern");
    COMPILED.with_borrow_mut(|known| known.entry(text.to_owned()).or_insert_with(compile).clone())
}
