//! What a program's last words ask for, and the ways to answer, likeliest first.

use super::offers::{self, Role, entry};
use super::sentence::{Id, Sentence, says};
use super::words::{Cue, WORDS};
use crate::check::recording::{Basis, Question};
use crate::text::capital;

/// A range this small more likely numbers the entries of a menu.
pub const LARGEST_MENU: u128 = 4;

/// The sign of output that just ends its last line.
pub const NO_SIGN: Id = 0;

pub type Spellings = Vec<(String, Basis)>;

/// The end of one step's output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prompt<'a> {
    pub output: &'a str,
    pub sentences: &'a [Sentence],
}

impl<'a> Prompt<'a> {
    /// The last sentence with words in it, since some programs end on a bare `>`.
    pub fn sentence(self) -> Option<&'a Sentence> {
        self.sentences.iter().rfind(|sentence| sentence.has_letters())
    }

    /// The last sentence, unless a sign does the prompting and the sentence is about something else.
    pub fn own_sentence(self) -> Option<&'a Sentence> {
        self.sentence().filter(|_| self.sign().is_none_or(|sign| sign == NO_SIGN))
    }

    /// Whether the line of the last sentence has `cue`.
    pub fn line_has(self, cue: Cue) -> bool {
        self.last_lines(1).any(|sentence| sentence.has(cue))
    }

    /// Whether `cue` is in the question, which may stand above a line such as "Your choice:".
    pub fn is_about(self, cue: Cue) -> bool {
        let is_bare = self.line_has(Cue::Choose) || !self.line().contains('?');
        self.last_lines(if is_bare { 4 } else { 1 }).any(|sentence| sentence.has(cue))
    }

    pub fn question(self) -> Question {
        let asks = |cue| self.sentence().is_some_and(|sentence| sentence.has(cue));
        let is_open = self.line().contains('?');
        let names_a_range = self.last_lines(1).flat_map(Sentence::ranges);
        let wants_a_guess = asks(Cue::Guess) && !(is_open && self.line_has(Cue::Ready));
        let is_invited = |offer: &&(String, Basis)| offer.1 == Basis::Invited;
        let has_levels = |lines| {
            [Cue::Easy, Cue::Hard].iter().all(|&cue| self.last_lines(lines).any(|s| s.has(cue)))
        };
        match () {
            () if has_levels(1) && !wants_a_guess => Question::Level,
            () if yes_and_no(self.line()).is_some() => Question::YesOrNo,
            () if asks(Cue::Level) => Question::Level,
            () if asks(Cue::HowMany) => Question::Attempts,
            () if asks(Cue::Seed) => Question::Seed,
            () if asks(Cue::Min) && asks(Cue::Max) => Question::Bounds,
            () if asks(Cue::Min) => Question::Min,
            () if asks(Cue::Max) => Question::Max,
            () if asks(Cue::Name) => Question::Name,
            () if wants_a_guess => Question::Guess,
            () if asks(Cue::Pause) && self.way_out().is_some_and(|(_, key)| key.is_some()) => {
                Question::YesOrNo
            }
            () if asks(Cue::Pause) && !self.line_has(Cue::Again) => Question::Pause,
            () if has_levels(12) => Question::Level,
            () if names_a_range.into_iter().any(|range| range.size() > LARGEST_MENU) => {
                Question::Guess
            }
            () if self.line_has(Cue::Ready) => Question::YesOrNo,
            () if is_open && self.line_has(Cue::Again) && !self.line_has(Cue::Retry) => {
                Question::YesOrNo
            }
            () if keys_for(self.menu(), [Cue::Yes, Cue::No]).is_some() => Question::YesOrNo,
            () if keys_for(self.line(), [Cue::Play, Cue::Quit]).is_some() => Question::Menu,
            () if self.is_numbered() || self.offers().iter().filter(is_invited).count() > 1 => {
                Question::Menu
            }
            () => Question::Unknown,
        }
    }

    /// What the prompt itself offers. Only marked keys count as invited.
    pub fn offers(self) -> Spellings {
        let mut parts = self.line().trim_end().rsplit(['.', '!']);
        let question = parts.find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
        let is_numbered = self.is_numbered();
        let words = offers::words(if is_numbered { self.menu() } else { question });
        distinct(words.iter().filter_map(|word| match word.role {
            Role::Prose => None,
            // The 1 of "Guess 1:" is marked like a menu's entry.
            Role::MarkedKey if is_numbered || word.text.parse::<u8>().is_err() => {
                Some((word.text.to_owned(), Basis::Invited))
            }
            _ => Some((word.text.to_owned(), Basis::Blind)),
        }))
    }

    /// Ways to say that we want to play, or that we do not. Where the prompt offers
    /// words for that, they are the only ways.
    pub fn decisions(self, play: bool) -> Spellings {
        let asks_to_quit = self.is_about(Cue::Quit)
            && yes_and_no(self.line()).is_some()
            && ![Cue::Again, Cue::Play].iter().any(|&cue| self.is_about(cue));
        let yes = play != asks_to_quit;
        let word = if yes { Cue::Yes } else { Cue::No };
        let offered = [self.line(), self.menu()].into_iter().find_map(|text| {
            let keyed = |cues| keys_for(text, cues);
            keyed([Cue::Yes, Cue::No]).or(yes_and_no(text)).or(keyed([Cue::Play, Cue::Quit]))
        });
        if let Some(key) = offered.map(|pair| pair[usize::from(!yes)]) {
            // "[Y/n]" may only mark the default.
            return distinct([key.to_owned(), key.to_lowercase()].map(|key| (key, Basis::Invited)));
        }
        let (way_out, key_out) = self.way_out().unzip();
        let (key_out, mut offers) = (key_out.flatten(), self.offers());
        offers.retain(|(key, _)| Some(key.as_str()) != key_out);
        let words =
            WORDS.spellings(word).into_iter().flat_map(|word| [word.clone(), capital(word)]);
        let blind = |text: &str| (text.to_owned(), Basis::Blind);
        let usual: Spellings =
            words.chain([u8::from(yes).to_string()]).map(|word| blind(&word)).collect();
        if yes {
            let enter = self.line_has(Cue::Pause).then(|| blind(""));
            return distinct(enter.into_iter().chain(offers).chain(usual).chain([blind("")]));
        }
        // The first offer is the likeliest yes, and the last the likeliest no.
        let first = (!offers.is_empty()).then(|| offers.remove(0));
        let out = key_out.into_iter().chain(way_out.filter(|_| !asks_to_quit)).map(blind);
        distinct(out.chain(offers.into_iter().rev()).chain(usual).chain(first))
    }

    /// A word for leaving in the prompt's line, and its key: "or q to quit".
    fn way_out(self) -> Option<(&'a str, Option<&'a str>)> {
        entry(self.line(), is(Cue::Quit), is(Cue::Quit))
    }

    /// Ways to choose the level called `name`, or else the easiest, at `place` in the menu.
    pub fn levels(self, name: Option<&str>, place: usize) -> Spellings {
        let wanted = |word: &str| match name {
            Some(name) => word.eq_ignore_ascii_case(name),
            None => says(word, Cue::Easy),
        };
        let is_label =
            |word: &str| wanted(word) || is_any([Cue::Easy, Cue::Medium, Cue::Hard])(word);
        let shown = entry(self.menu(), wanted, is_label);
        let offers = self.offers();
        let offered = match shown {
            Some((word, key)) => key.into_iter().chain([word]).map(str::to_owned).collect(),
            None => Vec::from_iter(offers.get(place).map(|(key, _)| key.clone())),
        };
        let word = name.map_or_else(|| WORDS.spellings(Cue::Easy).swap_remove(0), str::to_owned);
        let (number, letter) = ((place + 1).to_string(), word.chars().take(1).collect::<String>());
        // With no menu at all, a level may be the top of the range.
        let top = (offered.is_empty() && name.is_none()).then(|| "100".to_owned());
        let others = [number].into_iter().chain(top).chain([word, letter.clone(), capital(letter)]);
        let offered = offered.into_iter().map(|text| (text, Basis::Invited));
        distinct(offered.chain(others.map(|text| (text, Basis::Blind))))
    }

    /// The line of an offer to play again, wherever it stands in the output.
    pub fn offer_to_replay(self) -> Option<usize> {
        let is_offer = |line: &str| {
            says(line, Cue::Again)
                && (yes_and_no(line).is_some() || says(line, Cue::Ready) && line.contains('?'))
        };
        self.output.lines().position(is_offer)
    }

    /// What stands in place of a prompt in words: a sign such as `>`, or nothing at all.
    pub fn sign(self) -> Option<Id> {
        let last = self.sentences.last().filter(|_| !self.line().contains('?'))?;
        if self.output.ends_with('\n') {
            Some(NO_SIGN)
        } else {
            (!last.has_letters()).then_some(last.id)
        }
    }

    /// The key of a menu's entry that shows the scores.
    pub fn scores_key(self) -> Option<&'a str> {
        entry(self.menu(), is(Cue::Scores), is(Cue::Scores))?.1
    }

    fn last_lines(self, count: usize) -> impl Iterator<Item = &'a Sentence> {
        let last = self.sentence().map_or(0, |sentence| sentence.line);
        self.sentences.iter().filter(move |sentence| sentence.line + count > last)
    }

    fn line(self) -> &'a str {
        let line = self.sentence().and_then(|sentence| self.output.lines().nth(sentence.line));
        line.unwrap_or_default()
    }

    /// The last dozen lines, where a menu would be.
    fn menu(self) -> &'a str {
        self.output.rmatch_indices('\n').nth(12).map_or(self.output, |(at, _)| &self.output[at..])
    }

    fn is_numbered(self) -> bool {
        let words = offers::words(self.menu());
        let keys = || words.iter().filter(|word| word.role == Role::MarkedKey);
        keys().skip_while(|key| key.text != "1").any(|key| key.text == "2")
    }
}

/// The yes and the no that `text` offers, as in `(y/n)` or "yes or no".
fn yes_and_no(text: &str) -> Option<[&str; 2]> {
    let words = offers::words(text);
    let best = |cue| {
        let found = words.iter().enumerate().filter(|(_, word)| says(word.text, cue));
        found.max_by_key(|(_, word)| (word.role == Role::MarkedKey, word.text.len()))
    };
    let ((at, yes), (other, no)) = (best(Cue::Yes)?, best(Cue::No)?);
    let is_pair = at.abs_diff(other) <= 2 || yes.role.min(no.role) == Role::MarkedKey;
    is_pair.then_some([yes.text, no.text])
}

/// The keys of a menu that has an entry for each of `cues`.
fn keys_for(text: &str, cues: [Cue; 2]) -> Option<[&str; 2]> {
    let [first, second] = cues.map(|cue| entry(text, is(cue), is_any(cues))?.1);
    Some([first?, second?]).filter(|_| first != second)
}

fn is(cue: Cue) -> impl Fn(&str) -> bool {
    move |word| says(word, cue)
}

fn is_any<const N: usize>(cues: [Cue; N]) -> impl Fn(&str) -> bool {
    move |word| cues.iter().any(|&cue| says(word, cue))
}

fn distinct(answers: impl IntoIterator<Item = (String, Basis)>) -> Spellings {
    let mut distinct = Spellings::new();
    for answer in answers {
        if distinct.iter().all(|(text, _)| *text != answer.0) {
            distinct.push(answer);
        }
    }
    distinct
}
