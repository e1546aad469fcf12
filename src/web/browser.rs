//! The functions that the page lends to the engine. `page/engine/instance.ts` defines them.

#![allow(unsafe_code, reason = "a foreign function cannot be declared without it")]

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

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
    /// The length of the files' names as JSON, or -1 if no file has changed since the last time.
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

pub fn file(name: &str) -> Option<Vec<u8>> {
    // SAFETY: `open` tells the length.
    Some(unsafe { take(open(name.as_ptr(), name.len()).try_into().ok()?) })
}

/// `None` while the files are as they were.
pub fn changed_files() -> Option<Vec<String>> {
    // SAFETY: `list` tells the length.
    serde_json::from_slice(&unsafe { take(list().try_into().ok()?) }).ok()
}

pub fn tell(message: &Value) {
    let json = message.to_string();
    send(json.as_ptr(), json.len());
}

/// Bytes that reach the page as an `ArrayBuffer`, without being spelled out in JSON.
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "attachment": attach(self.0.as_ptr(), self.0.len()) }).serialize(serializer)
    }
}

pub fn picture((width, height): (u32, u32), rgba: &[u8]) -> Value {
    json!({ "width": width, "height": height, "rgba": Bytes(rgba) })
}

pub fn styled(text: &Text) -> Value {
    runs(text.runs())
}

pub fn runs<'a>(runs: impl IntoIterator<Item = (Style, &'a str)>) -> Value {
    let filled = runs.into_iter().filter(|(_, run)| !run.is_empty());
    filled.map(|(style, run)| json!([format!("{style:?}").to_lowercase(), run])).collect()
}

/// How JavaScript counts a text.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
