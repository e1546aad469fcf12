//! Bots, tournaments and recordings, through the real binary.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use pepita::arena::{Ranking, Row};
use pepita::domain::oceano::{Partida, Reglas};
use run::{Folder, as_saved, pepita, project};
use serde_json::Value;

fn rows(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A sample of the balance table in `docs/bots.md`.
#[test]
fn the_bundled_bots_keep_their_spread() {
    for (bot, games, wins) in [
        ("quieto", "100", 0..=1),
        ("azar", "100", 0..=1),
        ("gloton", "50", 4..=30),
        ("prudente", "14", 12..=14),
    ] {
        let played =
            rows(&pepita(&["peces", bot, "--partidas", games, "--formato", "json"]).fine());
        assert!(
            wins.contains(&played.iter().filter(|row| row["estado"] == "ganado").count()),
            "{bot}"
        );
    }
}

#[test]
fn the_interval_of_wins_matches_known_values() {
    for (wins, games, interval) in [(50, 100, "40.4–59.6"), (0, 10, "0.0–27.8")] {
        let row = Row::new("bot", &Partida::nueva(1, Reglas::default()), None);
        let won = Row { estado: "ganado", bot: row.bot.clone(), error: None, ..row };
        let mut ranking = Ranking::default();
        (0..games).for_each(|game| ranking.add(0, if game < wins { &won } else { &row }));
        assert!(ranking.table().to_string().contains(interval), "{}", ranking.table());
    }
}

#[test]
fn rows_are_the_same_for_any_threads_and_any_split() {
    let play = |more: &[&str]| {
        pepita(&[&["peces", "azar", "--formato", "csv", "--regla", "limite=900"], more].concat())
            .fine()
    };
    let whole = play(&["--partidas", "300", "--hilos", "1"]);
    assert!(
        whole.starts_with("\u{feff}bot,semilla,estado,actos,marcador,nivel,vidas,error\nazar,1,")
    );
    assert_eq!(play(&["--partidas", "300", "--hilos", "5"]), whole);
    let (start, rest) = (play(&[]), play(&["--semilla", "2", "--partidas", "299"]));
    assert_eq!(start + rest.split_once('\n').unwrap().1, whole);
}

#[test]
fn text_shows_one_game_or_ranks_many() {
    let one = pepita(&["peces", "--clasico", "--regla", "comidas=mijo,manzana"]).fine();
    assert!(one.lines().count() <= 24 && one.contains("gloton, semilla 1: perdido"));
    let ranking =
        pepita(&["peces", "quieto", "gloton", "--partidas", "4", "--regla", "limite=3000"]).fine();
    let ranked: Vec<Vec<&str>> =
        ranking.lines().map(|line| line.split_whitespace().take(5).collect()).collect();
    assert_eq!(
        ranked[1..3],
        [["1", "gloton", "0/4", "0.0", "0.0–49.0"], ["2", "quieto", "0/4", "0.0", "0.0–49.0"]]
    );
}

#[test]
fn a_bad_bot_loses_only_its_own_games() {
    let bad = [
        ("loop { }", "100000 operaciones"),
        ("decidir(mar)", "anidados"),
        ("let s = \"x\"; loop { s += s }", "límite"),
        ("\"norte\"", "dirección"),
        ("mar.ponerPez(1, 1, 1, \"derecha\")", "no entiende"),
        ("oceano.acto()", "oceano"),
        ("nuevoOceano(1)", "nuevoOceano"),
        ("timestamp()", "reloj"),
        ("sleep(5)", "operaciones"),
        ("exit()", "exit"),
        ("import \"z\"", "no está entre los archivos"),
    ];
    let memory = "objeto m { let n = 0; fn n() { this.n += 1; this.n } }\nfn decidir(mar) { afirmar(m.n() == mar.acto() + 1); print(1); \"quieto\" }";
    let folder = Folder::with(&[("clase/z.rhai", memory)]);
    for (index, (code, _)) in bad.iter().enumerate() {
        folder.write(
            &format!("clase/{index:02}.rhai"),
            format!(
                "fn decidir(mar) {{ if mar.acto() == 7 {{ return {{ {code} }} }} \"quieto\" }}"
            ),
        );
    }
    let played = rows(
        &folder
            .run(&["peces", "clase", "--partidas", "2", "--hilos", "1", "--formato", "json"])
            .fails(1, "semilla 1, acto 7")
            .out,
    );
    for (pair, (code, reason)) in played.chunks(2).zip(bad) {
        assert!(
            pair.iter().all(|row| row["estado"] == "error"
                && row["actos"] == 7
                && row["error"].as_str().unwrap().contains(reason)),
            "{code}: {pair:?}"
        );
    }
    assert!(played[2 * bad.len()..].iter().map(|row| &row["estado"]).eq(["perdido", "perdido"]));
    folder.write("nada.rhai", "let x = 1");
    folder.run(&["peces", "nada.rhai"]).fails(1, "no define fn decidir(mar)");
    folder.run(&["peces", "glton"]).fails(2, "prudente");
}

#[cfg(unix)]
#[test]
fn an_interrupted_tournament_leaves_whole_rows() {
    use std::io::{BufRead, BufReader, Read};
    let folder = Folder::new();
    let mut command =
        folder.command(&["peces", "quieto", "--partidas", "100000000", "--formato", "json"]);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut text).unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    output.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(
        text.ends_with('\n')
            && rows(&text)
                .iter()
                .zip(1..)
                .all(|(row, seed)| row["semilla"] == seed && row["estado"] == "perdido")
    );
}

#[test]
fn a_recording_is_small_and_replays_to_the_same_row_and_picture() {
    let folder = Folder::new();
    let row = folder
        .run(&[
            "peces",
            "--semilla",
            "2",
            "--formato",
            "json",
            "--grabar",
            "g.json",
            "--png",
            "a.png",
        ])
        .fine();
    assert_eq!(folder.run(&["ver", "g.json", "--formato", "json", "--png", "b.png"]).fine(), row);
    assert_eq!(
        std::fs::read(folder.path("a.png")).unwrap(),
        std::fs::read(folder.path("b.png")).unwrap()
    );
    assert!(folder.read("g.json").len() < 8000);
    folder.pipe("oceano.avanzar(9); oceano.grabar(\"c.json\"); oceano.foto(\"c.gif\")").fine();
    folder.run(&["ver", "c.json", "--gif", "d.gif"]).fine();
    assert_eq!(
        std::fs::read(folder.path("c.gif")).unwrap(),
        std::fs::read(folder.path("d.gif")).unwrap()
    );
}

#[test]
fn a_failed_bots_recording_replays_with_its_error() {
    let bot = "fn decidir(mar) { if mar.acto() == 30 { 1 / 0 } else { \"arriba\" } }";
    let folder = Folder::with(&[("b.rhai", bot)]);
    let played = folder.run(&["peces", "b.rhai", "--formato", "json", "--grabar", "g.json"]);
    assert!(played.out.contains(r#""estado":"error","actos":30"#), "{played:?}");
    assert_eq!(folder.run(&["ver", "g.json", "--formato", "json"]).fine(), played.out);
    assert!(folder.run(&["ver", "g.json"]).fine().contains("el bot falló: "));
}

/// This file must never change: it stands for the recordings that people have kept.
#[test]
fn the_version_one_recording_replays_and_any_damage_is_refused() {
    let recording = std::fs::read_to_string(project("tests/fixtures/recording-v1.json")).unwrap();
    let folder = Folder::new();
    let replay = |bytes: &[u8]| {
        folder.write("g.json", bytes);
        folder.run(&["ver", "g.json", "--formato", "json"])
    };
    for (_, bytes) in as_saved(&recording).into_iter().filter(|(how, _)| *how != "shebang") {
        assert_eq!(
            replay(&bytes).fine(),
            "{\"bot\":\"consola\",\"semilla\":6,\"estado\":\"ganado\",\"actos\":14203,\"marcador\":2690,\"nivel\":10,\"vidas\":2,\"error\":null}\n"
        );
    }
    let damages = [
        ("\"version\":1", "\"version\":3", "más nueva"),
        ("\"semilla\":6", "\"semilla\":7", "alterada"),
        ("\"jugador\":\"consola\"", "\"jugador\":\"otra\"", "alterada"),
        ("\"eficiencia\":10", "\"eficiencia\":0", "dañada"),
        ("\"jugadas\":[", "\"jugadas\":[\"ñ\",", "dañada"),
        ("\"suma\"", "\"resta\"", "dañada"),
        ("}\n", "", "dañada"),
        ("\"formato\":\"pepita\"", "\"formato\":1", "no es una grabación"),
    ];
    for (old, new, reason) in damages {
        replay(recording.replace(old, new).as_bytes()).fails(2, reason);
    }
}
