//! Comparing words as a Spanish reader does.

use std::borrow::Cow;
use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A word without its accents.
pub fn fold(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    word.nfd().filter(|&c| !is_combining_mark(c)).collect::<String>().into()
}

/// Without accents or capitals, to match what someone typed in a hurry.
pub fn loosely(word: &str) -> String {
    fold(word).to_lowercase()
}

/// A dictionary's order: `ñ` follows `n`, and accents and capitals only break ties.
pub fn alphabetical(a: &str, b: &str) -> Ordering {
    let letters = |text| lowercase(text).map(|letter| (unaccented(letter), letter == 'ñ'));
    let by_accents = || lowercase(a).cmp(lowercase(b));
    // Capitals have the lower codes, and a dictionary puts them second.
    letters(a).cmp(letters(b)).then_with(by_accents).then_with(|| b.cmp(a))
}

fn lowercase(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

fn unaccented(letter: char) -> char {
    if letter.is_ascii() { letter } else { letter.nfd().next().unwrap_or(letter) }
}
