//! What was probably meant by a word that does not exist.

use super::spanish::loosely;

/// The closest candidate, if a slip of the keys could explain the difference.
pub fn nearest<T>(
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
) -> Option<T> {
    let simple = |word: &str| loosely(word).replace('_', "");
    let typed = simple(typed);
    let tolerance = (typed.chars().count() / 3).min(3);
    let distance = |candidate: &T| {
        let candidate = simple(name(candidate));
        let comparable = candidate.len().abs_diff(typed.len()) <= tolerance && typed.len() < 100;
        if comparable { strsim::damerau_levenshtein(&typed, &candidate) } else { usize::MAX }
    };
    let measured = candidates.into_iter().map(|candidate| (distance(&candidate), candidate));
    measured
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

pub fn did_you_mean(meant: impl std::fmt::Display) -> String {
    format!("¿quisiste decir {meant}?")
}
