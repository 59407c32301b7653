//! The one reader for typed numbers: generous about spelling, but it never
//! guesses what was meant.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::{quoted, trim};

/// Why some text is not a whole number. Each holds the text, in quotes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("an empty answer is not a number")]
    Empty,
    #[error("{0} is not a number")]
    NotANumber(String),
    #[error("{0} is not a whole number")]
    Fraction(String),
    #[error("{0} is unclear: the dot may mark thousands or decimals, so type digits only")]
    UnclearDot(String),
    #[error("{0} is not a whole number with digits in groups of three, like 1,000")]
    Grouping(String),
}

/// A whole number of any size, held as Rust would print it.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Number(String);

impl Number {
    /// Reads a number as a person would type it.
    pub fn read(typed: &str) -> Result<Self, NumberError> {
        let typed = trim(typed);
        if typed.is_empty() {
            return Err(NumberError::Empty);
        }
        let plain: String = typed.chars().map(to_ascii).collect();
        let unsigned = plain.strip_prefix(['-', '+']).unwrap_or(&plain);
        let digits = digits(unsigned).map_err(|error| error(quoted(typed)))?;
        Ok(Self(match digits.trim_start_matches('0') {
            "" => "0".to_owned(),
            digits if plain.starts_with('-') => format!("-{digits}"),
            digits => digits.to_owned(),
        }))
    }

    /// The value, or the nearest `i128`, which is outside every range as well.
    pub fn saturated(&self) -> i128 {
        let end = if self.0.starts_with('-') { i128::MIN } else { i128::MAX };
        self.0.parse().unwrap_or(end)
    }

    /// The value, if a `T` can hold it.
    pub fn fit<T: TryFrom<i128>>(&self) -> Option<T> {
        self.saturated().try_into().ok()
    }
}

/// The digits of an unsigned number, without separators or a fraction of zero.
fn digits(text: &str) -> Result<String, fn(String) -> NumberError> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split([',', ' ', '_']).collect();
    let well_formed = groups.iter().all(|group| !group.is_empty() && is_digits(group));
    let could_lead_thousands = |group: &str| group.len() <= 3 && !group.starts_with('0');
    let in_thousands = |groups: &[&str]| match groups {
        [first, rest @ ..] => could_lead_thousands(first) && rest.iter().all(|g| g.len() == 3),
        [] => false,
    };
    let dotted: Vec<&str> = text.split('.').collect();

    if !well_formed || !is_digits(&fraction.replace('.', "")) {
        Err(NumberError::NotANumber)
    } else if dotted.len() > 1 && in_thousands(&dotted) {
        Err(NumberError::UnclearDot)
    } else if fraction.bytes().any(|byte| byte != b'0') {
        Err(NumberError::Fraction)
    } else if whole.contains([',', ' ']) && !in_thousands(&groups) {
        Err(NumberError::Grouping)
    } else {
        Ok(groups.concat())
    }
}

/// The ASCII twin of a digit, sign or separator; anything else stays as it is.
fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '−' | '–' | '－' => '-',
        '＋' => '+',
        '，' | '٬' => ',',
        '．' | '٫' => '.',
        '\u{a0}' | '\u{2009}' | '\u{202f}' => ' ',
        _ => {
            // Unicode lays out each script's digits in one run, 0 to 9.
            let is_digit = |c: &char| c.general_category() == GeneralCategory::DecimalNumber;
            let run = ('\0'..=c).rev().take_while(is_digit).count();
            run.checked_sub(1).map_or(c, |value| char::from(b'0' + (value % 10) as u8))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (value, spellings) in [
            (
                50,
                &[" 50 ", "50\r", "\u{feff}50", "+50", "050", "50.0", "５０", "٥٠", "٥0", "𝟝𝟘"][..],
            ),
            (1000, &["1,000", "1_000", "1 000", "1\u{a0}000", "1,000.00", "1000.000"]),
            (-5, &["-5", "−5", "-05.0"]),
            (0, &["0", "-0", "0.000"]),
            (i128::MAX, &[&"9".repeat(60)]),
        ] {
            for text in spellings {
                assert_eq!(Number::read(text).map(|n| n.saturated()), Ok(value), "{text}");
            }
        }
    }

    #[test]
    fn doubtful_text_is_explained() {
        for (explanation, texts) in [
            ("empty", &["", "  "][..]),
            ("not a number", &["abc", "5²", "-", "--5", "1__0", "5e1", "½", "5,", "Ⅴ"]),
            ("not a whole number", &["50.5", "0.001", "1234.567"]),
            ("thousands or decimals", &["1.000", "1.500", "1.000.000"]),
            ("groups of three", &["1,5", "5 0", "0,500", "1000,000"]),
        ] {
            for text in texts {
                let error = Number::read(text).unwrap_err().to_string();
                assert!(error.contains(explanation), "{error}");
            }
        }
    }
}
