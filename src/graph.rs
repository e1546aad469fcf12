//! Following links, as from a file to those that it imports.

use std::collections::HashSet;

/// `start` and all that it leads to, each once and the nearest first.
pub fn reachable<'a>(start: usize, links: impl Fn(usize) -> &'a [usize]) -> Vec<usize> {
    let (mut found, mut seen, mut next) = (vec![start], HashSet::from([start]), 0);
    while let Some(&from) = found.get(next) {
        found.extend(links(from).iter().filter(|&&to| seen.insert(to)));
        next += 1;
    }
    found
}
