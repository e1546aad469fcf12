//! The page's TypeScript has the types that the engine declares.
//! `UPDATE_PROTOCOL=1 cargo test --test protocol` writes them again.

#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../src/web/protocol.rs"]
mod protocol;

use std::fs::{read_to_string, write};

use ts_rs::{Config, TS};

#[test]
fn the_page_has_the_types_of_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    let config = Config::new().with_out_dir(folder.path());
    protocol::Request::export_all(&config).unwrap();
    protocol::Message::export_all(&config).unwrap();
    protocol::Listing::export_all(&config).unwrap();
    let exported = read_to_string(folder.path().join("protocol.ts")).unwrap();

    // The comments are in the Rust, so each type takes one line here.
    let code = exported.split("/**").map(|part| part.rsplit("*/").next().unwrap());
    let code = code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    let types = code.split("export ").skip(1).map(|it| format!("export {}\n", it.trim_end()));
    let header = "// Written by tests/protocol.rs from src/web/protocol.rs, which explains it.\n";
    let expected = types.fold(header.to_owned(), |all, line| all + &*line);

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page/engine/protocol.ts");
    if std::env::var_os("UPDATE_PROTOCOL").is_some() {
        write(file, &expected).unwrap();
    }
    assert_eq!(read_to_string(file).unwrap().replace('\r', ""), expected);
}
