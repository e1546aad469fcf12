//! Times every way in, on a small and a large input: `cargo bench [-- WORD]`.
//!
//! Each figure is the median of several runs, and includes starting the process.

#![allow(clippy::unwrap_used)]

#[path = "../tests/common/pty.rs"]
mod pty;
#[path = "speed/stage.rs"]
mod stage;
#[path = "../tests/common/zipped.rs"]
mod zipped;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pepita::domain::oceano::{Direccion, Oceano, Reglas};
use zipped::zipped;

const OWN: &str = include_str!("../scripts/soluciones/pepita.rhai");
/// Flee or chase, asking for a prey only when there is nothing to flee from.
const FLEE_OR_CHASE: &str = r#"fn decidir(mar) {
  let peligro = mar.amenazaMasCercana()
  if peligro != () && mar.distanciaA(peligro) < 30 { return mar.lejosDe(peligro) }
  let comida = mar.presaMasCercana()
  if comida == () { "quieto" } else { mar.hacia(comida) }
}"#;

/// The same, going through the fish itself instead of using the sensors.
const SCANNING: &str = r#"fn decidir(mar) {
  let yo = mar.jugador(); let x = yo.x(); let y = yo.y(); let nivel = yo.nivel()
  let peligro = (); let hueco = 30; let comida = (); let cerca = 9999
  for pez in mar.enemigos() {
    if pez.nivel() > nivel {
      let distancia = mar.distanciaA(pez)
      if distancia < hueco { hueco = distancia; peligro = pez }
    } else if pez.x().between(0, 800) {
      let distancia = (pez.x() - x).abs() + (pez.y() - y).abs()
      if distancia < cerca { cerca = distancia; comida = pez }
    }
  }
  if peligro != () { return mar.lejosDe(peligro) }
  if comida == () { "quieto" } else { mar.hacia(comida) }
}"#;

struct Bench {
    folder: tempfile::TempDir,
    filter: String,
}

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let bench = Bench { folder: tempfile::tempdir().unwrap(), filter };
    bench.time("first answer", "runs", || {
        bench.doing(1, &["-e", "pepita.comer(alpiste); pepita.energia()"])
    });
    language(&bench);
    classes_and_collections(&bench);
    advice(&bench);
    wollok(&bench);
    keystrokes(&bench);
    transcripts(&bench);
    gaps(&bench);
    games(&bench);
    recordings(&bench);
    stage::acts_and_frames(&bench);
}

fn language(bench: &Bench) {
    for size in [2_000, 20_000] {
        let lines =
            |line: &dyn Fn(usize) -> String| (0..size).map(line).collect::<Vec<_>>().join("\n");
        let programs = [
            ("messages", lines(&|_| "pepita.comer(alpiste)".into())),
            ("variables", lines(&|n| format!("let v{n} = {n} / 2"))),
            (
                "objects",
                lines(&|n| {
                    format!("objeto o{n} {{ let n = {n}; fn n() {{ [this.n].map(|x| x) }} }}")
                }),
            ),
        ];
        for (kind, program) in programs {
            bench.write("input.rhai", &program);
            bench.time(&format!("piped entries: {size} {kind}"), "entries", || {
                bench.doing(size, &[])
            });
            bench.time(&format!("script: {size} {kind}"), "lines", || {
                bench.doing(size, &["input.rhai"])
            });
        }
    }
    for rounds in [10_000, 1_000_000] {
        let flights = format!("for i in 0..{rounds} {{ pepita.comer(alpiste); pepita.volar(1) }}");
        for (whose, prelude) in [("built-in", ""), ("own", OWN)] {
            bench.write("input.rhai", &format!("{prelude}\n{flights}"));
            bench.time(&format!("{whose} messages: {}", 2 * rounds), "messages", || {
                bench.doing(2 * rounds, &[])
            });
        }
        bench.write("input.rhai", &format!(":pasos {flights}"));
        bench.time(&format!("steps: {} messages", 2 * rounds), "messages", || {
            bench.doing(2 * rounds, &[])
        });
        bench.time(&format!("plain Rhai: {} messages", 2 * rounds), "messages", || {
            bench.doing(2 * rounds, &["--rhai", "-e", &flights])
        });
        let fill = format!(
            "let xs = []\nfor i in 0..{rounds} {{ xs.push(i) }}\nxs.filter(|x| x % 2 == 0).map(|x| x / 4).sum(|x| x)"
        );
        bench.write("input.rhai", &fill);
        bench.time(&format!("list messages: {rounds}"), "elements", || bench.doing(rounds, &[]));
    }
}

/// Each program does its work `N` times.
fn classes_and_collections(bench: &Bench) {
    let birds = "clase Ave { let energia = 0; fn gasto(km) { km + 10 }
                   fn volar(km) { this.energia -= this.gasto(km) } }
                 clase Garza hereda Ave { fn gasto(km) { super.gasto(km) * 2 } }";
    let programs = [
        ("inherited messages", "let ave = nueva Garza(); for i in 0..N { ave.volar(i) }"),
        ("instances", "let aves = []; for i in 0..N { aves.push(nueva Garza(energia = i)) }"),
        ("garbage cycles", "for i in 0..N { let l = []; l.push(nueva Ave(energia = l)) }"),
        ("set", "let s = conjunto(); for i in 0..N { s.push(i) }; (0..N).count(|i| i in s)"),
        ("map", "let m = #{}; for i in 0..N { m[`k${i}`] = i }; m.values().sum()"),
        ("counting", "let m = #{ si: 0, no: 0 }; for i in 0..N / 2 { m.si += 1; m.no += 2 }"),
        ("exact money", "let saldo = 0; for i in 0..N { saldo += i * 1.21 - 0.5 }"),
        ("dates", "(0..N).map(|i| hoy().masDias(i % 3000)).to_set().len()"),
        ("sorting", "(0..N).map(|i| azar(N)).sorted(|n| -n).len()"),
    ];
    for (kind, program) in programs {
        for size in [5_000, 500_000] {
            bench.write("input.rhai", &format!("const N = {size}\n{birds}\n{program}"));
            bench.time(&format!("{kind}: {size}"), "turns", || bench.doing(size, &["input.rhai"]));
        }
    }
}

/// Copies of the practice exam's solution, each with its own names.
fn advice(bench: &Bench) {
    let exam = include_str!("../scripts/soluciones/parcial.rhai");
    let own = [
        "Envio",
        "Carta",
        "Paquete",
        "Repartidora",
        "Golondrina",
        "Garza",
        "Oficina",
        "granero",
        "faro",
        "pepita",
        "energia",
        "envio",
    ];
    let copy =
        |n| own.iter().fold(exam.to_owned(), |it, name| it.replace(name, &format!("{name}{n}_")));
    for lines in [2_000, 20_000] {
        bench.write(
            "input.rhai",
            &(0..lines / exam.lines().count() + 1).map(copy).collect::<String>(),
        );
        bench.time(&format!("advice: {lines} lines"), "lines", || {
            bench.doing(lines, &["revisar", "input.rhai"])
        });
    }
}

/// Copies of a small Wollok project, each with its own names, all in one folder.
fn wollok(bench: &Bench) {
    let project = [
        ("plantas.wlk", include_str!("../tests/fixtures/wollok/vivero/plantas.wlk")),
        ("vivero.wlk", include_str!("../tests/fixtures/wollok/vivero/vivero.wlk")),
        ("pruebas.wtest", include_str!("../tests/fixtures/wollok/vivero/pruebas.wtest")),
    ];
    let length: usize = project.iter().map(|(_, text)| text.lines().count()).sum();
    for lines in [2_000, 20_000] {
        let course = format!("wollok{lines}");
        for (n, (file, text)) in (0..=lines / length).flat_map(|n| project.map(|file| (n, file))) {
            let own = |text: &str| {
                let names = ["plantas", "vivero", "pruebas", "Planta", "Helecho", "ombu"];
                names
                    .iter()
                    .fold(text.to_owned(), |it, name| it.replace(name, &format!("{name}{n}")))
            };
            bench.write(&format!("{course}/{}", own(file)), &own(text));
        }
        let mut runs = 0;
        bench.time(&format!("translating Wollok: {lines} lines"), "lines", || {
            runs += 1;
            bench.doing(lines, &["traducir", &course, "--en", &format!("{course}-{runs}")])
        });
    }
}

/// From a key going into a real pseudo-terminal to its effect on the screen.
fn keystrokes(bench: &Bench) {
    for objects in [10, 1000] {
        bench.write(
            "many.rhai",
            &(0..objects)
                .map(|n| format!("objeto ave{n} {{ fn volar(km) {{ {n} }} }}\n"))
                .collect::<String>(),
        );
        let (script, data) = (bench.path("many.rhai"), bench.path("data"));
        let mut prompt = pty::Pty::spawn(&[&script, "-i"], &[("XDG_DATA_HOME", &data)], (100, 50));
        prompt.wait_for(">>>");
        for (what, keys, effect) in [("a hint", "ave7.volar(", "km)"), ("Tab", "av\t", "ave9")] {
            bench.time(&format!("keystroke: {what}, {objects} objects"), "answers", || {
                prompt.send(keys);
                prompt.wait_until(|screen| {
                    screen.contents().contains(effect) || screen.contents().contains("más")
                });
                prompt.send("\x15\x0c");
                prompt.wait_until(|screen| screen.contents().trim() == ">>>");
                1
            });
        }
    }
}

fn transcripts(bench: &Bench) {
    let cases = |count: usize| {
        (1..=count)
            .map(|n| {
                format!("# caso {n}\n>>> pepita.volar({n})\n>>> pepita.energia()\n-{}\n\n", n + 10)
            })
            .collect::<String>()
    };
    for count in [10, 1000] {
        bench.write("cases.md", &cases(count));
        bench.time(&format!("probar: {count} cases"), "cases", || {
            bench.doing(count, &["probar", "cases.md"])
        });
    }
    bench.write("cases.md", &cases(30));
    for students in [20, 200, 2000] {
        let class = format!("class{students}");
        (0..students).for_each(|n| bench.write(&format!("{class}/{n}.rhai"), OWN));
        bench.time(&format!("grading: {students} submissions of 30 cases"), "submissions", || {
            bench.doing(students, &["probar", "cases.md", "--solucion", &class])
        });
        zipped_class(bench, students);
    }
}

/// Each rule allows 4 changes. Every case runs every rule, and only one case notices each change.
fn gaps(bench: &Bench) {
    for rules in [5, 50] {
        let rule = |n: usize| format!("  fn regla{n}(x) {{ (x + 2) * {} }}\n", n + 2);
        let all: Vec<String> = (0..rules).map(|n| format!("this.regla{n}(x)")).collect();
        let methods: String = (0..rules).map(rule).collect();
        let program = format!("objeto o {{\n{methods}  fn todas(x) {{ [{}] }}\n}}", all.join(", "));
        bench.write("rules.rhai", &program);
        let case = |case: usize| {
            let own = (case..rules).step_by(30);
            let entries: String =
                own.map(|n| format!(">>> o.regla{n}(1)\n{}\n", 3 * (n + 2))).collect();
            format!("# caso {case}\n>>> o.todas(1).len()\n{rules}\n{entries}\n")
        };
        bench.write("cases.md", &(0..30).map(case).collect::<String>());
        bench.time(&format!("gaps: {} changes against 30 cases", 4 * rules), "changes", || {
            bench.doing(4 * rules, &["probar", "cases.md", "--solucion", "rules.rhai", "--huecos"])
        });
    }
}

/// As Moodle delivers a class, with each student's work in a zip of its own, and its worksheet.
fn zipped_class(bench: &Bench, students: usize) {
    let own = zipped([("tp/pepita.rhai".to_owned(), OWN.as_bytes())]);
    let class = (0..students).map(|n| (format!("E {n}_{n}_assignsubmission_file/tp.zip"), &*own));
    fs::write(bench.path("class.zip"), zipped(class)).unwrap();
    let rows: String =
        (0..students).map(|n| format!("Participante {n},E {n},,100.00,-\n")).collect();
    bench.write("sheet.csv", &format!("Identificador,Nombre,Calificación,Máxima,Fecha\n{rows}"));
    bench.time(&format!("grading: {students} zipped, with the report"), "submissions", || {
        // It goes with the rest at the end, so that deleting it is not timed.
        let report = tempfile::tempdir_in(&bench.folder).unwrap().keep();
        let report = report.to_str().unwrap();
        let grade = ["probar", "cases.md", "--solucion", "class.zip"];
        bench.doing(
            students,
            &[&grade[..], &["--planilla", "sheet.csv", "--informe", report]].concat(),
        )
    });
}

fn games(bench: &Bench) {
    for games in [10, 1000] {
        bench.time(&format!("simulator: {games} still games"), "acts", || {
            (0..games).map(still_game).sum()
        });
    }
    bench.write("bot.rhai", FLEE_OR_CHASE);
    bench.write("scanning.rhai", SCANNING);
    let acts = |bot: &str, games: usize, threads: &str| -> usize {
        let rows = bench.pepita(&[
            "peces",
            bot,
            "--semilla",
            "5000",
            "--partidas",
            &games.to_string(),
            "--hilos",
            threads,
            "--formato",
            "csv",
        ]);
        rows.lines()
            .skip(1)
            .map(|row| row.split(',').nth(3).unwrap().parse::<usize>().unwrap())
            .sum()
    };
    for bot in ["quieto", "azar", "gloton", "prudente", "bot.rhai", "scanning.rhai"] {
        for games in [2, 50] {
            bench.time(&format!("bot: {bot}, {games} games"), "acts", || acts(bot, games, "1"));
        }
    }
    for (games, threads) in [(20, "1"), (20, "2"), (300, "1"), (300, "2")] {
        bench.time(&format!("tournament: {games} games, {threads} threads"), "acts", || {
            acts("bot.rhai", games, threads)
        });
    }
}

fn still_game(seed: u64) -> usize {
    let mut oceano = Oceano::nuevo(seed, Reglas::default());
    while !oceano.termino() {
        oceano.actuar(std::hint::black_box(Direccion::QUIETO));
    }
    oceano.acto() as usize
}

fn recordings(bench: &Bench) {
    for acts in [600, 36_000] {
        let game = format!("game-{acts}.json");
        bench.pepita(&[
            "peces",
            "prudente",
            "--regla",
            "victoria=false",
            "--regla",
            &format!("limite={acts}"),
            "--grabar",
            &game,
        ]);
        for (what, option, value) in [
            ("replay", "--formato", "json"),
            ("PNG", "--png", "game.png"),
            ("GIF", "--gif", "game.gif"),
        ] {
            bench.time(&format!("{what}: {acts} acts"), "runs", || {
                bench.doing(1, &["ver", &game, option, value])
            });
        }
    }
}

impl Bench {
    /// `run` answers how many `unit`s of work it did.
    fn time(&self, name: &str, unit: &str, mut run: impl FnMut() -> usize) {
        if !name.contains(&self.filter) {
            return;
        }
        let (mut times, mut work, start) = (Vec::new(), 0, Instant::now());
        while times.len() < 3 || start.elapsed() < Duration::from_millis(700) {
            let one = Instant::now();
            work = run();
            times.push(one.elapsed());
        }
        times.sort();
        let median = times[times.len() / 2].as_secs_f64();
        println!("{name:<44} {:>10.2} ms {:>12.0} {unit}/s", 1000.0 * median, work as f64 / median);
    }

    fn doing(&self, work: usize, arguments: &[&str]) -> usize {
        self.pepita(arguments);
        work
    }

    /// With no arguments, it pipes `input.rhai` in.
    fn pepita(&self, arguments: &[&str]) -> String {
        let input = if arguments.is_empty() {
            File::open(self.path("input.rhai")).unwrap().into()
        } else {
            Stdio::null()
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_pepita"));
        let output =
            command.args(arguments).current_dir(&self.folder).stdin(input).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }
}
