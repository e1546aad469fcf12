//! Every link leads somewhere, and so does every mention of a page in the code.

#![allow(clippy::unwrap_used)]

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use pepita::native::files::descendants;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The web page finds a link's target by its name, in any of these.
const BUNDLED: [&str; 3] = ["src/web/start", "docs", "scripts/ejercicios"];

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn texts_in(paths: &[&str], endings: &[&str]) -> Vec<(PathBuf, String)> {
    let found = |path: PathBuf| match path.is_dir() {
        true => descendants(&path, endings, usize::MAX),
        false => vec![path],
    };
    paths
        .iter()
        .flat_map(|path| found(in_project(path)))
        .filter(|file| !file.iter().any(|part| part == "node_modules"))
        .map(|file| (file.clone(), read_to_string(file).unwrap()))
        .collect()
}

/// Those of its links and pictures that stay inside the project.
fn targets(markdown: &str) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.to_string())
        }
        _ => None,
    };
    let all = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(target);
    all.filter(|target| !target.starts_with("https://")).collect()
}

/// As GitHub and the web page name each heading in an address.
fn anchors(markdown: &str) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

/// Whether `target` is a file in `folder`, and its anchor is a heading of that file.
fn is_in(folder: &Path, target: &str) -> bool {
    match target.split_once('#') {
        Some((file, anchor)) => read_to_string(folder.join(file))
            .is_ok_and(|text| anchors(&text).iter().any(|it| it == anchor)),
        None => folder.join(target).is_file(),
    }
}

#[track_caller]
fn assert_none_is_broken(checked: &[(PathBuf, String, bool)]) {
    assert!(!checked.is_empty(), "nothing was checked");
    let broken = checked.iter().filter(|(.., holds)| !holds);
    let lines: Vec<_> =
        broken.map(|(file, target, _)| format!("{}: {target}", file.display())).collect();
    assert!(lines.is_empty(), "these lead nowhere:\n{}", lines.join("\n"));
}

#[test]
fn each_link_of_a_document_leads_to_a_file_and_a_heading() {
    let mut checked = Vec::new();
    for (file, text) in texts_in(&["README.md", "CHANGELOG.md", "docs", "scripts"], &[".md"]) {
        for target in targets(&text) {
            let holds = match target.strip_prefix('#') {
                Some(anchor) => anchors(&text).iter().any(|it| it == anchor),
                None => is_in(file.parent().unwrap(), &target),
            };
            checked.push((file.clone(), target, holds));
        }
    }
    assert_none_is_broken(&checked);
}

#[test]
fn each_link_of_the_web_page_leads_to_a_bundled_text() {
    let mut checked = Vec::new();
    for (file, text) in texts_in(&["src/web/start"], &[".md", ".txt"]) {
        for target in targets(&text) {
            let holds = BUNDLED.iter().any(|folder| is_in(&in_project(folder), &target));
            checked.push((file.clone(), target, holds));
        }
    }
    assert_none_is_broken(&checked);
}

#[test]
fn each_page_that_the_code_names_exists() {
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || "-_.#".contains(letter);
    let (folders, endings) =
        (["src", "scripts", "tests", "benches"], [".rs", ".ts", ".rhai", ".md"]);
    let mut checked = Vec::new();
    for (file, text) in texts_in(&folders, &endings) {
        for rest in ["docs/", "showReference(\""].iter().flat_map(|it| text.split(it).skip(1)) {
            let name = rest.split(|letter| !is_in_a_name(letter)).next().unwrap();
            let name = name.trim_end_matches('.');
            if name.contains('.') {
                checked.push((file.clone(), name.to_owned(), is_in(&in_project("docs"), name)));
            }
        }
    }
    assert_none_is_broken(&checked);
}

#[test]
fn the_readme_lists_every_page() {
    let listed = targets(&read_to_string(in_project("README.md")).unwrap());
    for (page, _) in texts_in(&["docs"], &[".md"]) {
        assert!(listed.iter().any(|it| in_project(it) == page), "{}", page.display());
    }
}

#[test]
fn each_passage_that_the_web_page_rewords_is_in_its_file() {
    let bundled = texts_in(&BUNDLED, &[".md", ".rhai"]);
    let rewording = read_to_string(in_project("src/web/start/rewording.txt")).unwrap();
    let passages: Vec<&str> = rewording.lines().filter_map(|it| it.strip_prefix("== ")).collect();
    let is_missing = |passage: &&&str| {
        let (name, words) = passage.split_once(": ").unwrap();
        let (first, last) = words.split_once(" … ").unwrap();
        let mut files = bundled.iter().filter(|(path, _)| path.ends_with(name));
        !files.any(|(_, text)| text.find(first).is_some_and(|at| text[at..].contains(last)))
    };
    assert!(!passages.is_empty());
    assert_eq!(passages.iter().filter(is_missing).collect::<Vec<_>>(), [] as [&&str; 0]);
}
