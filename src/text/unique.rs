//! Names that must not repeat, as those of a table's rows or a folder's files.

use std::collections::HashMap;

/// How often each name was asked for. Capitals do not count, as Windows ignores them too.
#[derive(Default)]
pub struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
    /// `Ana` the first time, then `Ana (2)`, and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name.to_lowercase()) {
            let count = self.0.entry(wanted.to_lowercase()).or_default();
            *count += 1;
            name = format!("{wanted} ({count})");
        }
        self.0.insert(name.to_lowercase(), 1);
        name
    }
}
