//! Which assignment a report is of, so that its marks never pass to another.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::reading::Row;
use crate::host::delivery::plain_name;
use crate::project::Assignment;

#[derive(Serialize, Deserialize)]
pub struct Subject {
    /// The names of its statements' files.
    files: BTreeSet<String>,
    /// The checksum of each entry, without its answer.
    entries: BTreeSet<u32>,
}

impl Subject {
    pub fn of(assignment: &Assignment) -> Self {
        let entries = assignment.cases.iter().flat_map(|case| &case.entries);
        Self {
            files: assignment.cases.iter().map(|case| plain_name(&case.file)).collect(),
            entries: entries.map(|entry| crc32fast::hash(entry.code.as_bytes())).collect(),
        }
    }

    /// Titles say little, as any assignment may have an `Ejercicio 1`.
    pub fn is_corrected_by(&self, assignment: &Assignment) -> bool {
        let new = Self::of(assignment);
        !self.files.is_disjoint(&new.files) && share_most(&self.entries, &new.entries)
    }
}

/// Of its statement, a report of 0.2.0 has only the titles, in the rows that have a mark.
pub fn has_the_titles(rows: &[Row], assignment: &Assignment) -> bool {
    let old: BTreeSet<&String> = rows.iter().flat_map(|row| row.passed.keys()).collect();
    old.is_empty() || share_most(&old, &assignment.cases.iter().map(|it| &it.name).collect())
}

fn share_most<T: Ord>(old: &BTreeSet<T>, new: &BTreeSet<T>) -> bool {
    2 * old.intersection(new).count() > old.len().max(new.len())
}
