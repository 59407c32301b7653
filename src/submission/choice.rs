//! Which of a student's files is the game.

use std::cmp::Reverse;

use super::language::Recipe;
use super::names::{is_accessory, is_named, original, stem};
use super::source::Source;

const LIKELY_NAMES: [&str; 4] = ["main", "guess", "game", "index"];

/// The game, and a note if a person should look at the choice.
pub fn choose(sources: &[Source], wanted: Option<&str>) -> Option<(Source, String)> {
    let stands_alone = |one: &&Source| one.has_main && !sources.iter().any(|to| one.serves(to));
    let is_written = |source: &&Source| source.language.recipe != Recipe::Executable;
    let is_cargo = |source: &&Source| source.file.to.ends_with("src/main.rs");
    let tiers: [Vec<&Source>; 5] = [
        sources.iter().filter(|source| is_named(&source.file, wanted)).collect(),
        sources.iter().filter(is_cargo).collect(),
        sources.iter().filter(stands_alone).filter(is_written).collect(),
        sources.iter().filter(stands_alone).collect(),
        sources.iter().collect(),
    ];
    let mut rivals = tiers.into_iter().find(|tier| !tier.is_empty())?;
    rivals.sort_by_cached_key(|source| Reverse(likelihood(source)));
    let game = rivals.remove(0);
    // Even a file of the right name may have a classmate's game beside it.
    let is_a_rival =
        |one: &&Source| one.file != game.file && one.draws_or_reads() && !is_accessory(&one.name());
    rivals.extend(sources.iter().filter(stands_alone).filter(is_a_rival));
    let note = match (rivals.first(), wanted) {
        (Some(other), _) => {
            let more = if rivals.iter().all(|it| it == other) { "" } else { " or the others" };
            format!("{} was taken as the game, and not {}{more}.", game.name(), other.name())
        }
        (_, Some(wanted)) if !is_named(&game.file, Some(wanted)) => {
            format!("There is no {wanted}, so {} was taken as the game.", game.name())
        }
        _ => String::new(),
    };
    Some((game.clone(), note))
}

/// The signs of being the game, the strongest first.
fn likelihood(source: &Source) -> impl Ord + use<> {
    let stem = stem(&source.file).to_lowercase();
    let uploads = source.file.to.iter().map(|part| original(&part.to_string_lossy()).1);
    (
        !is_accessory(&source.file.to.to_string_lossy()),
        source.looks_like_a_game(),
        LIKELY_NAMES.contains(&&*stem),
        stem.contains("guess"),
        Reverse(source.file.to.iter().count()),
        uploads.max(),
        source.text.len(),
    )
}
