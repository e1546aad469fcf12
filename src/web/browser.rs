//! The functions that the page lends to the engine. `page/engine/instance.ts` defines them.

#![allow(unsafe_code, reason = "a foreign function cannot be declared without it")]

use super::protocol::{Bytes, Listing, Message, Picture, Runs};
use crate::text::{Style, Text};

#[link(wasm_import_module = "browser")]
unsafe extern "C" {
    /// Copies the bytes whose length the page has just told.
    fn receive(into: *mut u8);
    safe fn send(json: *const u8, length: usize);
    /// Keeps a copy of some bytes for the next message, and answers the copy's number.
    safe fn attach(bytes: *const u8, length: usize) -> usize;
    /// The length of a file, or -1.
    safe fn open(name: *const u8, length: usize) -> isize;
    /// The length of a [`Listing`] as JSON, or -1 if nothing has changed since the last time.
    safe fn list() -> isize;
    pub safe fn seconds() -> f64;
    /// In days since 1 January 1970.
    pub safe fn today() -> i32;
    pub safe fn random() -> f64;
}

/// The request that the page has just announced.
///
/// # Safety
///
/// `length` is the one that the page told last.
pub unsafe fn take(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    unsafe { receive(bytes.as_mut_ptr()) };
    bytes
}

pub fn file(name: &[u8]) -> Option<Vec<u8>> {
    // SAFETY: `open` tells the length.
    Some(unsafe { take(open(name.as_ptr(), name.len()).try_into().ok()?) })
}

/// `None` while the project is as it was.
pub fn new_listing() -> Option<Listing> {
    // SAFETY: `list` tells the length.
    serde_json::from_slice(&unsafe { take(list().try_into().ok()?) }).ok()
}

pub fn tell(message: &Message) {
    let json = serde_json::to_vec(message).unwrap_or_default();
    send(json.as_ptr(), json.len());
}

pub fn bytes(bytes: &[u8]) -> Bytes {
    Bytes { attachment: attach(bytes.as_ptr(), bytes.len()) }
}

pub fn picture((width, height): (u32, u32), rgba: &[u8]) -> Picture {
    Picture { width, height, rgba: bytes(rgba) }
}

pub fn styled(text: &Text) -> Runs {
    runs(text.runs())
}

pub fn runs(runs: impl IntoIterator<Item = (Style, impl Into<String>)>) -> Runs {
    let named =
        runs.into_iter().map(|(style, run)| (format!("{style:?}").to_lowercase(), run.into()));
    Runs(named.filter(|(_, run)| !run.is_empty()).collect())
}

/// How JavaScript counts a text.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
