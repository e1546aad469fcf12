//! The source keeps the layout that `docs/architecture.md` describes.

#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;
use std::path::Path;

use pepita::native::files::descendants;

type Module = Vec<String>;

/// Each module, with the paths that its code names.
fn imports() -> BTreeMap<Module, Vec<Module>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: &Path| {
        let module: Module = file
            .strip_prefix(&source)
            .unwrap()
            .with_extension("")
            .iter()
            .map(|part| part.to_str().unwrap().to_owned())
            .collect();
        let text = read_to_string(file).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim().starts_with("//"));
        let paths = paths_in(&code.collect::<Vec<_>>().join(" "), &module);
        (module, paths)
    };
    descendants(&source, &[".rs"], 9).iter().map(|file| read(file)).collect()
}

/// Every `crate::…` and `super::…`, from the crate's root, with one level of braces spelled out.
fn paths_in(code: &str, module: &[String]) -> Vec<Module> {
    let mut paths = Vec::new();
    let starts = code
        .match_indices("crate::")
        .chain(code.match_indices("super::"))
        .filter(|(at, _)| !code[..*at].ends_with(':'));
    for (at, _) in starts {
        let (written, rest) = code[at..].split_at(
            code[at..].find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap(),
        );
        let mut base = module.to_vec();
        for part in written.split("::").filter(|part| !part.is_empty()) {
            match part {
                "crate" => base.clear(),
                "super" => drop(base.pop()),
                _ => base.push(part.to_owned()),
            }
        }
        let listed = rest.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
        paths.extend(listed.split(',').map(|name| {
            [base.clone(), vec![name.trim().split("::").next().unwrap().to_owned()]].concat()
        }));
    }
    paths
}

#[test]
fn a_folder_imports_only_from_the_rows_below() {
    let architecture =
        read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/architecture.md")).unwrap();
    let table = architecture
        .lines()
        .skip_while(|line| !line.starts_with("| `"))
        .take_while(|line| !line.is_empty());
    let rows: Vec<Vec<&str>> = table
        .map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect())
        .collect();
    let row_of = |folder: &str| rows.iter().position(|row| row.contains(&folder)).expect(folder);
    let mut wrong = BTreeSet::new();
    for (module, paths) in imports() {
        let upwards = paths
            .iter()
            .filter(|path| path[0] != module[0] && row_of(&path[0]) <= row_of(&module[0]));
        wrong.extend(upwards.map(|path| format!("{} uses {}", module.join("/"), path[0])));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let imports = imports();
    // Two modules depend on each other through the parts of their nearest common folder.
    let mut edges: BTreeSet<(Module, Module)> = BTreeSet::new();
    for (module, paths) in &imports {
        for path in paths {
            let shared = module.iter().zip(path).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), path.get(..=shared)) {
                edges.extend(imports.contains_key(to).then(|| (from.to_vec(), to.to_vec())));
            }
        }
    }
    // Values hold one another, so the files that define them do too.
    edges.retain(|(from, _)| {
        !from.starts_with(&["runtime".into(), "heap".into()]) || from.len() == 2
    });
    assert!(edges.len() > 200, "the imports were not read");
    // Taking away what imports nothing, and what nothing imports, leaves only the circles.
    loop {
        let (sources, targets): (BTreeSet<Module>, BTreeSet<Module>) =
            edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| sources.contains(to) && targets.contains(from));
        if edges.len() == before {
            break;
        }
    }
    let circles: Vec<String> = edges
        .iter()
        .map(|(from, to)| format!("{} uses {}", from.join("/"), to.join("/")))
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}
