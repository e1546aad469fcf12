//! A small statement, its solution, and a class that hands it in.

#![allow(dead_code, reason = "each test file uses some of it")]

use crate::run::Folder;
use crate::zipped::zipped;

pub const STATEMENT: &str = "# Empieza apagada\n>>> luz.brillo()\n0\n\n\
    # Se prende (3 puntos)\n>>> luz.subir(paso)\n>>> luz.brillo()\n2\n\n\
    # No baja de cero\n>>> luz.bajar()\nerror\n";
pub const STEP: &str = "objeto paso { fn cuanto() { 2 } }\n";
pub const LIGHT: &str = "objeto luz {
  let brillo = 0
  fn brillo() { this.brillo }
  fn subir(p) { this.brillo += p.cuanto() }
  fn bajar() { if this.brillo == 0 { throw \"está apagada\" }; this.brillo -= 1 }
}\n";

pub fn good() -> String {
    format!("{STEP}{LIGHT}")
}

pub fn wrong() -> String {
    good().replace("+=", "-=")
}

/// Each row's name, mark and reason, from a CSV of marks.
pub fn rows(csv: &str) -> Vec<[String; 3]> {
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| [0, row.len() - 2, row.len() - 1].map(|at| row[at].to_owned())).collect()
}

pub fn marks(folder: &Folder, statement: &str, class: &str) -> Vec<[String; 3]> {
    folder.write("tp.md", statement);
    let ran = folder.run(&["probar", "tp.md", "--solucion", class, "--formato", "csv"]);
    assert!(ran.code < 2, "{}", ran.err);
    rows(&ran.out)
}

pub fn names_and_marks(folder: &Folder, class: &str) -> Vec<String> {
    let rows = marks(folder, STATEMENT, class);
    rows.iter().map(|[name, mark, _]| format!("{name}={mark}")).collect()
}

pub type Delivery = Vec<(&'static str, Vec<u8>)>;

/// Each named delivery gets its mark and has those words in its reason, from a zip and a folder.
pub fn assert_marks(statement: &str, class: &[(&str, Delivery, &str, &str)]) {
    let folder = Folder::new();
    let placed = |(n, (_, files, ..)): (usize, &(&str, Delivery, &str, &str))| -> Vec<_> {
        files.iter().map(|(name, bytes)| (format!("{n:02}/{name}"), bytes.clone())).collect()
    };
    let files: Vec<(String, Vec<u8>)> = class.iter().enumerate().flat_map(placed).collect();
    files.iter().for_each(|(name, bytes)| folder.write(&format!("clase/{name}"), bytes));
    folder.write("clase.zip", zipped(files));
    let rows = marks(&folder, statement, "clase.zip");
    assert_eq!(rows.len(), class.len());
    let mut wrong = Vec::new();
    for ([_, mark, reason], (name, _, expected, words)) in rows.iter().zip(class) {
        if mark != expected || !reason.contains(words) || reason.is_empty() != words.is_empty() {
            wrong.push(format!("{name}: {mark} ({reason})"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(marks(&folder, statement, "clase"), rows);
}

pub fn script(code: &str) -> Delivery {
    files(&[("tp.rhai", code)])
}

pub fn files(files: &[(&'static str, &str)]) -> Delivery {
    files.iter().map(|&(name, text)| (name, text.into())).collect()
}
