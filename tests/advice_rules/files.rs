//! Advice on several files that import one another.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use pepita::advice::review_files;
use pepita::host::Files;

use super::common::surroundings;

struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Files for Folder<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).context("no existe")
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        self.read(path).ok().map(|_| path.to_owned())
    }
}

/// What is said about the first `given` files: `file:culprit`, and `file!` for a syntax error.
fn reviewed(given: usize, files: &[(&str, &str)]) -> Vec<String> {
    let folder = Folder(files);
    let read = |(name, _): &(&str, &str)| folder.read_source(Path::new(name)).unwrap();
    let sources: Vec<_> = files[..given].iter().map(read).collect();
    let (advice, problems) = review_files(&sources, &folder, &surroundings(""));
    let advice = advice.iter().map(|it| format!("{}:{}", it.place.source.name, it.place.text()));
    advice
        .chain(problems.iter().map(|it| format!("{}!", it.place().unwrap().source.name)))
        .collect()
}

#[test]
fn a_file_and_its_imports_see_each_other() {
    let aves =
        ("aves.rhai", "import \"main.rhai\"; clase Ave { let e; fn m() { nido.ir(nadie) } }");
    let main = ("main.rhai", "import \"aves\"; objeto nido hereda Ave { fn ir(x) { this.e } }");
    assert_eq!(reviewed(1, &[main, aves]), ["aves.rhai:nadie"]);
    assert_eq!(reviewed(2, &[aves, main]), ["aves.rhai:nadie"]);
}

#[test]
fn separate_programs_do_not_mix() {
    let files = [
        ("base.rhai", "clase Ave { let e; let color }"),
        ("ana.rhai", "import \"base\"; objeto a hereda Ave { fn m() { this.e } }"),
        ("beto.rhai", "import \"base\"; a.m()"),
    ];
    assert_eq!(reviewed(3, &files), ["base.rhai:color", "beto.rhai:a"]);
}

#[test]
fn an_import_that_cannot_be_read_may_define_anything() {
    let importing = |import: &str| reviewed(1, &[("a.rhai", &format!("{import}; nadie.ir()"))]);
    assert_eq!(importing("import \"falta\""), ["a.rhai:\"falta\""]);
    assert!(importing("import \"ro\" + \"to\"").is_empty());
    assert!(importing("try { import \"falta\" } catch { print(1) }").is_empty());
    let files =
        [("a.rhai", "import \"roto\"; objeto B { fn m() { nadie } }"), ("roto.rhai", "fn (")];
    assert_eq!(reviewed(1, &files), ["a.rhai:B", "roto.rhai!"]);
}

#[test]
fn two_files_of_one_program_define_a_name() {
    let (uno, dos) = (("uno.rhai", "objeto ave { }"), ("dos.rhai", "objeto ave { }"));
    assert_eq!(reviewed(1, &[("a.rhai", "import \"uno\"; import \"dos\""), uno, dos]).len(), 1);
    assert_eq!(reviewed(1, &[("a.rhai", "import \"uno\"; objeto ave { }"), uno]), ["a.rhai:ave"]);
    assert!(reviewed(2, &[uno, dos]).is_empty());
}

#[test]
fn each_file_has_its_own_functions_and_constants_and_sees_the_imported_constants() {
    let main = ("a.rhai", "import \"tasas\"; const N = 1; fn f() { N + TASA }");
    let tasas = ("tasas.rhai", "const TASA = 21; const OTRA = 3; const N = 2; fn f() { N }");
    assert!(reviewed(1, &[main, tasas]).is_empty());
}
