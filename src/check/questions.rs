//! The questions that programs ask besides the guess, and how to answer them.

use regex_lite::Regex;

use super::words::{self, has, pattern, shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Name,
    Seed,
    Min,
    Max,
    Bounds,
    Attempts,
    Level,
    /// "Press Enter to go on."
    Pause,
    YesOrNo,
    /// A menu with an entry that starts a game.
    Menu,
}

const EASY: &str = "easy|beginner|facil|fácil|facile|leicht|einfach";
const HARD: &str = "hard|difficult|expert|dificil|difícil|difficile|schwer";
const NAME: &str = "name|username|nickname|initials|who are you|call you|nombre|nome|nom|naam";
const PLAY: &str = "play|start|begin|new game|jugar|jogar";

impl Question {
    /// What `text` ends by asking; `None` if that may be a guess.
    pub fn at_end_of(text: &str) -> Option<Self> {
        let (line, menu) = (shape(prompt(text)), recent(text));
        // In "Guess the number! Your name:" only the last sentence asks.
        let sentence = words::clauses(prompt(text)).pop().unwrap_or_default();
        let (in_line, in_sentence) = (|words| has(&line, words), |words| has(&sentence, words));
        let offers_levels = |shape: &str| has(shape, EASY) && has(shape, HARD);

        let wants_guess =
            in_sentence("your guess|a guess|guess a|guess the|guess my|guess #|attempt #")
                || sentence.ends_with(" guess ");
        let asks_if = prompt(text).contains('?')
            && in_line(
                "ready|again|do you want|would you like|wanna|want to|shall we|another round|another game|keep playing|one more|continue",
            )
            && !in_line("try again|guess again|enter again|what|which|how")
            && !in_sentence("number");
        let of_range =
            in_line("bound|bounds|limit|range|number|value|boundary") && !in_line("too|#");
        let low = of_range && in_line("lower|lowest|minimum|min|smallest|starting|start of|low");
        let high = of_range
            && in_line("upper|highest|maximum|max|largest|biggest|ending|end of|high|up to");
        let is_name = in_line(NAME) && (in_sentence(NAME) || !in_sentence("guess|number"));
        let is_menu = is_numbered(menu) && in_line("choice|option|select|choose");

        // The first rule that applies decides.
        let rules = [
            (offered_yes_or_no(prompt(text)).is_some(), Some(Self::YesOrNo)),
            (offers_levels(&line) && !in_sentence("your guess"), Some(Self::Level)),
            (wants_guess && !asks_if, None),
            (in_line("press enter|hit enter|any key|press return"), Some(Self::Pause)),
            (in_sentence("difficulty|level|mode") && !in_sentence("guess"), Some(Self::Level)),
            (is_name || line == " player ", Some(Self::Name)),
            (in_line("seed"), Some(Self::Seed)),
            (in_line("how many|number of") && !in_line("#"), Some(Self::Attempts)),
            (low && high, Some(Self::Bounds)),
            (low, Some(Self::Min)),
            (high || line.ends_with(" range ") && !in_line("#|in|within|out of"), Some(Self::Max)),
            (asks_if, Some(Self::YesOrNo)),
            (offers_levels(&shape(menu)) && !in_line("guess"), Some(Self::Level)),
            (key_before("yes", menu).is_some(), Some(Self::YesOrNo)),
            (is_menu || key_before(PLAY, menu).is_some(), Some(Self::Menu)),
        ];
        rules.into_iter().find(|&(applies, _)| applies)?.1
    }
}

/// The last line with words in it, since some programs end on a bare `>`.
fn prompt(text: &str) -> &str {
    text.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default()
}

/// The last dozen lines, where a menu would be.
fn recent(text: &str) -> &str {
    text.rmatch_indices('\n').nth(12).map_or(text, |(at, _)| &text[at..])
}

fn is_numbered(text: &str) -> bool {
    pattern!(r"(?m)^\W*1[.):\]].*\n+\W*2[.):\]]").is_match(text)
}

/// The pair in `(y/n)`, `yes or no` or `[S/N]`.
fn offered_yes_or_no(line: &str) -> Option<[&str; 2]> {
    let pair = pattern!(
        r#"(?i)\b(yes|y|si|sim|s|ja|j|oui|o|tak|t|da|evet|e)\b['")\]]?(?: *[/|,\\] *| or | for yes,? (?:or |and )?)['"(\[]?(no|n|nein|non|nao|nie|ne|hayir|h)\b"#
    );
    let found = pair.captures(line).filter(|found| !found[0].eq_ignore_ascii_case("e/h"))?;
    Some([found.get(1)?.as_str(), found.get(2)?.as_str()])
}

/// The key in `1. Easy`, `[e] easy` or `press 2 to quit`.
fn key_before(entries: &str, text: &str) -> Option<String> {
    if !has(&shape(text), entries) {
        return None;
    }
    let key = r#"(?i)(?:^|[^\w'-])['"]?(?:(\d) *[.):\]=>-]*|([a-z])['"]? *(?:[):\]=-]+|for |to ))['"]? *(?:for |to )?['"]?"#;
    let found = Regex::new(&format!(r"{key}(?:{entries})\b")).ok()?.captures(recent(text))?;
    Some(found.get(1).or(found.get(2))?.as_str().to_owned())
}

/// Ways to say yes or no to the question that ends `text`, likeliest first.
pub fn yes_or_no(yes: bool, text: &str) -> Vec<String> {
    let offered = offered_yes_or_no(prompt(text)).map(|pair| pair[usize::from(!yes)]);
    let (entries, usual) = match yes {
        true => (format!("yes|{PLAY}|continue|replay"), ["yes", "y", "Y", "Yes", "1"]),
        false => ("no|quit|exit|stop|end".to_owned(), ["no", "n", "N", "No", "0"]),
    };
    let offered = offered.into_iter().flat_map(|word| [word.to_owned(), word.to_lowercase()]);
    distinct(
        offered
            .chain(key_before(&entries, text))
            .chain((yes && is_numbered(recent(text))).then(|| "1".to_owned()))
            .chain(usual.map(str::to_owned)),
    )
}

/// Ways to choose the level `name`, the `place`th in the menu, likeliest first.
pub fn level(name: Option<&str>, place: usize, text: &str) -> Vec<String> {
    let entries = name.map_or(EASY.to_owned(), str::to_lowercase);
    let word = name.unwrap_or("easy");
    let letter: String = word.chars().take(1).collect();
    let as_shown =
        text.split(|c: char| !c.is_alphabetic()).rfind(|shown| has(&shape(shown), &entries));
    // In "easy (1) hard (2)" the key before a name belongs to the level before it.
    let keys_follow = pattern!(r"(?i)easy *[(\[:=-] *1 *(?:[)\],\n]|$)").is_match(text);
    let key = if keys_follow || as_shown.is_none() {
        Some(place.to_string())
    } else {
        key_before(&entries, text)
    };
    let others = [word.to_owned(), place.to_string(), letter.clone(), letter.to_uppercase()];
    distinct(key.into_iter().chain(as_shown.map(str::to_owned)).chain(others))
}

fn distinct(answers: impl Iterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for answer in answers {
        if !distinct.contains(&answer) {
            distinct.push(answer);
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_are_told_from_guess_prompts() {
        for (text, expected) in [
            ("Hello! What is your name?\n", Some(Question::Name)),
            ("Enter the upper bound: ", Some(Question::Max)),
            ("Otra vez? (s/n) ", Some(Question::YesOrNo)),
            ("1) Easy\n2) Hard\n> ", Some(Question::Level)),
            ("1. Play\n2. Quit\nChoice: ", Some(Question::Menu)),
            ("1. You guess\n2. I guess\nYour choice: ", Some(Question::Menu)),
            ("Guess the number! Your name: ", Some(Question::Name)),
            ("Last chance! Ready? Enter a number: ", None),
            ("Press <Enter> to close", Some(Question::Pause)),
            ("Easy mode, not hard.\nYour guess: ", None),
            ("Too low! Enter a higher number: ", None),
            ("Wrong, try again? ", None),
        ] {
            assert_eq!(Question::at_end_of(text), expected, "{text}");
        }
    }

    #[test]
    fn a_menu_is_answered_in_its_own_way() {
        for (menu, answer) in [
            ("1. Easy\n2. Medium\n3. Hard\n", "3"),
            ("easy (1), medium (2), hard (3): ", "3"),
            ("E for easy, H for hard: ", "H"),
            ("Easy (10 tries) or Hard (5 tries)? ", "Hard"),
        ] {
            assert_eq!(level(Some("hard"), 3, menu)[0], answer, "{menu}");
        }
        assert_eq!(yes_or_no(false, "Again? Press 1 for yes or 2 for no: ")[0], "2");
    }
}
