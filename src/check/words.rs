//! What can be told from a program's English, without learning its wording.

use crate::engine::Range;

/// Where a reply sends the next guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Down,
}

impl Way {
    pub fn opposite(self) -> Self {
        if self == Self::Up { Self::Down } else { Self::Up }
    }
}

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        #[allow(clippy::expect_used, reason = "the pattern is fixed, and tests run it")]
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// The words of `text` in lower case, each between spaces, with `#` for a number.
/// "Too low, 5 left!" becomes " too low # left ".
pub fn shape(text: &str) -> String {
    // Some programs answer with nothing but one of these signs.
    let is_sign = |c: char| "<>+".contains(c);
    let is_gap = |c: char| c == '’' || c.is_ascii() && !c.is_alphanumeric() && !is_sign(c);
    let mut shape = String::from(" ");
    for word in text.split(is_gap).map(str::trim).filter(|word| !word.is_empty()) {
        match word.trim_matches(is_sign) {
            "" => shape += word,
            word if word.starts_with(|c: char| c.is_ascii_digit()) => shape.push('#'),
            word => shape += &word.to_lowercase().replace(|c: char| c.is_ascii_digit(), ""),
        }
        shape.push(' ');
    }
    shape
}

/// The shape of each sentence in `text`.
pub fn clauses(text: &str) -> Vec<String> {
    let shapes = text.split(['\n', '.', '!', '?', '。', '！']).map(shape);
    shapes.filter(|shape| !matches!(shape.as_str(), " " | " # ")).collect()
}

/// Whether `shape` has one of `phrases`, which are separated by `|`.
pub fn has(shape: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| {
        let mut places = shape.match_indices(phrase);
        places.any(|(at, _)| {
            shape[..at].ends_with(' ') && shape[at + phrase.len()..].starts_with(' ')
        })
    })
}

pub fn last_line(text: &str) -> &str {
    text.trim_end().lines().next_back().unwrap_or_default().trim()
}

/// Every whole number in `text`.
pub fn numbers(text: &str) -> Vec<i64> {
    let found = pattern!(r"(?:\B-)?\d+(?:,\d{3}\b)*").find_iter(text);
    found.filter_map(|number| number.as_str().replace(',', "").parse().ok()).collect()
}

/// The way that a clause points beyond doubt. A bare "higher" does not: it may
/// speak of the guess or of the secret.
pub fn plain_way(clause: &str) -> Option<Way> {
    let order = ["guess", "try", "go", "aim"].iter().find_map(|verb| {
        let rest =
            clause.strip_prefix(" please").unwrap_or(clause).trim_start().strip_prefix(verb)?;
        rest.strip_prefix(" a ").or(rest.strip_prefix(' '))?.split(' ').next()
    });
    // "Guess higher than the secret" is a description, not an order.
    let order = order.filter(|_| !has(clause, "than")).unwrap_or_default();
    let up = matches!(order, "higher" | "larger" | "bigger" | "greater")
        || has(clause, "too low|too small|too little|your guess is lower|your guess was lower")
        || has(clause, "my number is higher|secret number is higher");
    let down = matches!(order, "lower" | "smaller")
        || has(clause, "too high|too big|too large|your guess is higher|your guess was higher")
        || has(clause, "my number is lower|secret number is lower");
    (up != down && !has(clause, "not too|t too|if")).then_some(if up { Way::Up } else { Way::Down })
}

/// Whether `word` speaks of a direction, whichever it is.
pub fn is_directional(word: &str) -> bool {
    "high higher low lower big bigger small smaller large larger greater less lesser more above below up down"
        .split(' ')
        .any(|known| known == word)
}

pub fn says_won(clause: &str) -> bool {
    let praise = "congratulations|congratulation|congrats|you win|you won|you have won|you got it|\
                  you found|you guessed it|well done|good job|great job|bingo";
    let agreement = "correct|correctly|is right|s right|re right|are right|it right|guessed right";
    // "Less than the correct number" and "The correct number was 4" agree with nothing.
    let is_about_the_secret = clause.split_whitespace().any(is_directional)
        || has(clause, "correct number|correct answer")
            && has(clause, "was|is #|number #|answer #")
            && !has(clause, "guessed");
    let doubt = "not|t|never|wrong|failed|unable|sorry|if|until|almost|nearly|next to|track|to guess|to win";
    (has(clause, praise) || has(clause, agreement) && !is_about_the_secret) && !has(clause, doubt)
}

pub fn says_lost(clause: &str) -> bool {
    let defeat = "you lose|you loose|you lost|you have lost|ve lost|you failed|better luck|run out|ran out|\
                  out of attempts|out of tries|out of guesses|out of chances|out of turns|out of lives|\
                  used all|used up|exhausted";
    has(clause, defeat)
        && !has(
            clause,
            "if|before|until|about to|will|ll|or you|and you|next try|next guess|lose a|lost a|lose #|lost #|lost one",
        )
}

/// The secret that an ending gives away: "The number was 42."
pub fn revealed(text: &str) -> Option<i64> {
    let reveal = pattern!(
        r"(?im)(\byour\s+)?(?:number|answer|secret|\bit|thinking of|in mind)\s+(?:was|is)[\s:=]*(-?\d+)\s*(?:[.!]\s|[.!]?$)"
    );
    let lines = text.lines().filter(|line| !has(&shape(line), "hint|digit|entered"));
    let found = lines
        .flat_map(|line| reveal.captures_iter(line))
        .filter(|found| found.get(1).is_none())
        .last()?;
    found[2].parse().ok()
}

const ATTEMPTS: &str = "(?:attempts?|tries|try|guess(?:es)?|chances?|turns?|lives|life)";

/// Each count of attempts left that `text` shows.
pub fn attempts_left(text: &str) -> Vec<usize> {
    let count = pattern!(&format!(
        r"(?i)(?:^|[^/\d-])(\d+) +(?:more )?{ATTEMPTS}(?:\(e?s\))? +(?:left|remaining)|(?:{ATTEMPTS} +(?:left|remaining)|remaining +{ATTEMPTS}) *[:=] *(\d+)"
    ));
    let counts = count.captures_iter(text).filter(|found| {
        !text.contains(&format!("of{}", &found[0]))
            && !text.contains(&format!("{} after", &found[0]))
    });
    counts.filter_map(|found| found.get(1).or(found.get(2))?.as_str().parse().ok()).collect()
}

/// The limit that an opening promises, if it names just one: "You have 6 chances".
pub fn attempts_promised(text: &str) -> Option<usize> {
    let promise = pattern!(&format!(r"(?i)\b(?:have|get|got) +(?:only +)?(\d+) +{ATTEMPTS}\b"));
    only(promise.captures_iter(text).filter_map(|found| found[1].parse().ok()))
}

/// The ranges that `text` names: "between 1 and 100", "1-10", "de 1 a 50".
pub fn ranges<'a>(text: &'a str) -> Vec<Range> {
    let range = pattern!(&format!(
        r"(?i)((?:\B-)?\d+(?:,\d{{3}})*)(?: *\(\w+\))?(?: +(?:and|to|through|thru|till|until|y|e|a|et|à|und|bis|en|tot|och|i|do|ile|dan|sampai|и|до) +| *(?:-|–|~|&|to|\.\.=?) *)(-?\d+(?:,\d{{3}})*)( +(?:{ATTEMPTS}|rounds|players))?"
    ));
    let end = |text: &str| text.replace(',', "").parse().ok();
    let in_sentence = |sentence: &'a str| {
        let is_about_the_secret =
            has(&shape(sentence), "between|from|number|guess|range|entre|zwischen")
                || sentence.trim() == last_line(text);
        let found = range.captures_iter(sentence).filter(|found| found.get(3).is_none());
        let found = found.filter_map(|found| Range::new(end(&found[1])?, end(&found[2])?).ok());
        // "Period 3-4" is about something else.
        found.filter(move |range| is_about_the_secret || matches!(range.min(), 0 | 1))
    };
    text.lines().flat_map(|line| line.split(". ")).flat_map(in_sentence).collect()
}

/// The one value that all of `values` share.
pub fn only<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// Where a language's own report of a crash begins.
pub fn crash_report(text: &str) -> Option<usize> {
    let starts = [
        "Traceback (most recent",
        "Exception in thread",
        "thread 'main'",
        "terminate called",
        "SyntaxError",
        "ReferenceError",
        "TypeError",
    ];
    starts.iter().filter_map(|start| text.find(start)).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_read_from_the_usual_phrases() {
        for (text, expected) in [
            ("between 1 and 1,000.", Some((1, 1000))),
            ("Guess (0-99): ", Some((0, 99))),
            ("from -5 to 5", Some((-5, 5))),
            ("zwischen 1 und 20", Some((1, 20))),
            ("It takes 3 to 5 guesses", None),
            ("Homework, period 3-4\nGo: ", None),
        ] {
            let found = only(ranges(text)).map(|range| (range.min(), range.max()));
            assert_eq!(found, expected, "{text}");
        }
    }

    #[test]
    fn doubtful_words_are_not_taken_for_sure_ones() {
        for text in ["Higher!", "Your number is higher", "Too high or too low", "Not too high"] {
            assert_eq!(plain_way(&shape(text)), None, "{text}");
        }
        for text in [
            "Incorrect",
            "That isn't correct",
            "The correct number was 4",
            "You won't win",
            "Smaller than the correct one",
            "Correct answer: 7",
        ] {
            assert!(!says_won(&shape(text)), "{text}");
        }
        assert!(!says_lost(&shape("You lost a life")));
        assert_eq!(revealed("Your number was 5. The number is 20 or so. It was 42!"), Some(42));
        assert_eq!(attempts_left("2 of 6 tries left. Tries left: 3"), [3]);
    }
}
