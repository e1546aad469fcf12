//! A zip may hold two different files under one name. The library shows only the last one, and
//! says only that some name is repeated, so this reads the zip's index to learn which.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Seek, SeekFrom};

const SIGNATURE: &[u8] = b"PK\x01\x02";
const HEADER_BYTES: usize = 46;

/// Where in the zip the headers of those files start. `start` is where its index does.
pub fn conflicting(zip: &mut (impl Read + Seek), start: u64) -> io::Result<HashSet<u64>> {
    let mut versions: HashMap<Vec<u8>, (HashSet<Vec<u8>>, u64)> = HashMap::new();
    let (mut position, mut header) = (zip.seek(SeekFrom::Start(start))?, [0; HEADER_BYTES]);
    while zip.read_exact(&mut header).is_ok() && header.starts_with(SIGNATURE) {
        let length = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        // The name, some extra data and a comment follow the header.
        let mut rest = vec![0; length(28) + length(30) + length(32)];
        zip.read_exact(&mut rest)?;
        let (checksums, last) = versions.entry(rest[..length(28)].to_vec()).or_default();
        checksums.insert(header[16..20].to_vec());
        *last = position;
        position += (HEADER_BYTES + rest.len()) as u64;
    }
    let conflicts = versions.into_values().filter(|(checksums, _)| checksums.len() > 1);
    Ok(conflicts.map(|(_, last)| last).collect())
}
