//! Cuts a line into words, numbers and sentence ends, in any script.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    /// In lower case and without accents.
    Word(String),
    Number(i64),
    Stop,
}

pub fn tokens(line: &str) -> Vec<Token> {
    let plain = line.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase);
    let chars: Vec<char> = plain.map(|c| if c == 'ı' { 'i' } else { c }).collect();
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < chars.len() {
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        let (token, length) = next(&chars[at..], before, tokens.last());
        tokens.extend(token);
        at += length;
    }
    tokens
}

/// The token that `rest` begins with, and its length.
fn next(rest: &[char], before: char, last: Option<&Token>) -> (Option<Token>, usize) {
    let word = |chars: &[char]| (Some(Token::Word(chars.iter().collect())), chars.len());
    let dash = |length| (Some(Token::Word("..".to_owned())), length);
    let follows_number = matches!(last, Some(Token::Number(_)));
    let is_alone = before == ' ' && rest.get(1).is_none_or(|&after| after == ' ');
    match rest {
        ['-', '0'..='9', ..] if !before.is_alphanumeric() && !follows_number => number(rest),
        ['0'..='9', ..] => number(rest),
        ['.', '.', '0'..='9' | '=', ..] if follows_number => dash(2),
        ['.', '.', '.', '0'..='9', ..] if follows_number => dash(3),
        ['-' | '–' | '~' | '&', more @ ..] if follows_number && starts_a_number(more) => dash(1),
        // A choice or a default in brackets or quotes belongs to its question.
        ['?', '(' | '[', ..] | ['?', ' ', '(' | '[' | '"' | '\'', ..] => (None, 1),
        ['.' | '!' | '?' | '。', ..] => (Some(Token::Stop), 1),
        // Some programs answer with nothing but a sign or a picture.
        ['<' | '>' | '+' | '-', ..] if is_alone => word(&rest[..1]),
        [first, ..] if stands_alone(*first) => word(&rest[..1]),
        [first, ..] if first.is_alphabetic() => {
            // The bracket of "(E)asy" does not end the word.
            let is_key = matches!(before, '(' | '[') && matches!(rest, [_, ')' | ']', ..]);
            let start = 1 + usize::from(is_key);
            let more = rest[start..].iter().take_while(|&&c| c.is_alphabetic() && !stands_alone(c));
            let letters = String::from_iter([first].into_iter().chain(more.clone()));
            (Some(Token::Word(letters)), start + more.count())
        }
        _ => (None, 1),
    }
}

fn starts_a_number(rest: &[char]) -> bool {
    rest.iter().find(|&&c| c != ' ' && c != '-').is_some_and(char::is_ascii_digit)
}

/// Arrows, emoji, and scripts that put no space between words; but not frames.
fn stands_alone(c: char) -> bool {
    c >= '←' && !matches!(c, '─'..='▟' | '\u{3000}'..='\u{303f}' | '\u{fffd}')
}

/// Reads `-5` and `1,000`, and drops a fraction.
fn number(rest: &[char]) -> (Option<Token>, usize) {
    let digits = |from: usize| rest.iter().skip(from).take_while(|c| c.is_ascii_digit()).count();
    let mut length = 1 + digits(1);
    while rest.get(length) == Some(&',') && digits(length + 1) == 3 {
        length += 4;
    }
    let whole: String = rest[..length].iter().filter(|&&c| c != ',').collect();
    if rest.get(length) == Some(&'.') && digits(length + 1) > 0 {
        length += 1 + digits(length + 1);
    }
    (Some(Token::Number(whole.parse().unwrap_or(i64::MAX))), length)
}
