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

/// Each row's name, mark and reason.
pub fn marks(folder: &Folder, class: &str) -> Vec<[String; 3]> {
    folder.write("tp.md", STATEMENT);
    let ran = folder.run(&["probar", "tp.md", "--solucion", class, "--formato", "csv"]);
    assert_eq!(ran.err, "");
    let rows = csv::Reader::from_reader(ran.out.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| [0, 6, 7].map(|column| row[column].to_owned())).collect()
}

pub fn names_and_marks(folder: &Folder, class: &str) -> Vec<String> {
    marks(folder, class).iter().map(|[name, mark, _]| format!("{name}={mark}")).collect()
}

pub type Delivery = Vec<(&'static str, Vec<u8>)>;

/// Each delivery gets its mark and has those words in its reason, from a zip and from a folder.
pub fn assert_marks(class: &[(Delivery, &str, &str)]) {
    let folder = Folder::new();
    let files: Vec<(String, &Vec<u8>)> = (class.iter().enumerate())
        .flat_map(|(n, (files, ..))| files.iter().map(move |(a, b)| (format!("{n:02}/{a}"), b)))
        .collect();
    files.iter().for_each(|(name, bytes)| folder.write(&format!("clase/{name}"), bytes));
    folder.write("clase.zip", zipped(files));
    let rows = marks(&folder, "clase.zip");
    assert_eq!(rows.len(), class.len());
    for (row @ [_, mark, reason], (_, expected, words)) in rows.iter().zip(class) {
        assert!(mark == expected && reason.contains(words), "{row:?}");
        assert_eq!(reason.is_empty(), words.is_empty(), "{row:?}");
    }
    assert_eq!(marks(&folder, "clase"), rows);
}

pub fn files(files: &[(&'static str, &str)]) -> Delivery {
    files.iter().map(|&(name, text)| (name, text.into())).collect()
}
