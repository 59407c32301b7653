//! The ways to answer a prompt, likeliest first.

use super::offers::{Spellings, distinct, entry, is, is_any, keys_for, yes_and_no};
use super::prompt::Prompt;
use super::sentence::says;
use super::words::{Cue, WORDS};
use crate::check::recording::Basis;
use crate::text::capital;

impl<'a> Prompt<'a> {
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
        let words = WORDS.spellings(word).into_iter().flat_map(|it| [it.clone(), capital(it)]);
        let blind = |text: &str| (text.to_owned(), Basis::Blind);
        let usual = words.chain([u8::from(yes).to_string()]).map(|word| blind(&word));
        if yes {
            let enter = self.line_has(Cue::Pause).then(|| blind(""));
            return distinct(enter.into_iter().chain(offers).chain(usual).chain([blind("")]));
        }
        // The first offer is the likeliest yes, and the last the likeliest no.
        let first = (!offers.is_empty()).then(|| offers.remove(0));
        let out = key_out.into_iter().chain(way_out.filter(|_| !asks_to_quit)).map(blind);
        distinct(out.chain(offers.into_iter().rev()).chain(usual).chain(first))
    }

    /// Ways to choose the level called `name`, or else the easiest, at `place` in the menu.
    pub fn levels(self, name: Option<&str>, place: usize) -> Spellings {
        let wanted = |word: &str| match name {
            Some(name) => word.eq_ignore_ascii_case(name),
            None => says(word, Cue::Easy),
        };
        let is_label = |word: &str| wanted(word) || is_any(Cue::LEVELS)(word);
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

    /// The key of a menu's entry that shows the scores.
    pub fn scores_key(self) -> Option<&'a str> {
        entry(self.menu(), is(Cue::Scores), is(Cue::Scores))?.1
    }
}
