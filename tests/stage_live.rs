//! A student's game in a real pseudo-terminal.
#![cfg(all(test, unix))]

#[path = "common/pty.rs"]
mod pty;
#[path = "common/run.rs"]
mod run;

use pty::{CTRL_C, Pty, RIGHT};
use run::{BINARY, Folder};
use vt100::Color;

const ESC: &str = "\x1b";

/// It draws on chance both when it acts and when it is drawn.
const GAME: &str = r#"
objeto ave {
  let propiedad x = 100
  let propiedad suerte = 0
  fn y() { 300 }
  fn imagen() { "manzana" }
  fn ancho() { 120 }
  fn espejado() { azar(2) == 0 }
  fn actuar() { if escenario.apretada("derecha") { this.x += 1; this.suerte = azar(1000000) } }
}
objeto cartel {
  let propiedad saltos = 0
  fn x() { 400 }
  fn y() { 50 }
  fn texto() { `¡Ñandú! saltos ${this.saltos}, abajo ${escenario.apretada("derecha")}, suerte ${ave.suerte()}.` }
}
escenario.agregar(ave); escenario.agregar(cartel)
escenario.cada(1, || if ave.x() > 160 { escenario.decir(ave, "lejos") })
escenario.alApretar("q", || cartel.saltos(cartel.saltos() + 1))
escenario.alApretar("p", || print("hola\u001b[2J"))
escenario.alApretar("e", || pepita.comre(mijo))
escenario.alApretar("l", || { escenario.foto("antes.png"); loop { } })
"#;

fn open(folder: &Folder, arguments: &[&str], env: &[(&str, &str)]) -> Pty {
    let mut command = Pty::command(BINARY, arguments);
    command.cwd(folder.path(""));
    command.env("XDG_DATA_HOME", folder.path("data"));
    command.env("COLORTERM", "truecolor");
    env.iter().for_each(|(name, value)| command.env(name, value));
    Pty::run(command, (100, 30))
}

fn recorded_game(env: &[(&str, &str)]) -> (Folder, Pty) {
    let folder = Folder::with(&[("j.rhai", GAME)]);
    let mut pty = open(&folder, &["jugar", "j.rhai", "--mudo", "--grabar", "p.md"], env);
    pty.wait_for("¡Ñandú! saltos 0");
    (folder, pty)
}

#[test]
fn a_game_is_drawn_in_colour_and_its_transcript_ends_as_it_did() {
    let (folder, mut pty) = recorded_game(&[]);
    let apple = Color::Rgb(0xe5, 0x38, 0x3f);
    pty.wait_until(|screen| {
        (0..100).any(|column| screen.cell(15, column).unwrap().bgcolor() == apple)
    });
    pty.send([RIGHT, "q"].concat());
    pty.wait_for("saltos 1, abajo false");
    let shown = pty.screen().contents();
    let luck = shown.split("suerte ").nth(1).unwrap().split('.').next().unwrap();
    pty.send(ESC);
    pty.exits_restored(0);
    let transcript = folder.read("p.md");
    assert!(luck != "0" && transcript.contains(&format!("suerte {luck}.")), "{luck}\n{transcript}");
    folder.run(&["probar", "p.md"]).fine();
    folder.write("j.rhai", GAME.replace("+ 1", "+ 2"));
    folder.run(&["probar", "p.md"]).fails(1, "saltos 2");
}

#[test]
fn where_releases_are_reported_a_key_is_held_until_then() {
    let (_folder, mut pty) = recorded_game(&[]);
    let (press, release) = ("\x1b[1;1:1C", "\x1b[1;1:3C");
    pty.send([release, press].concat());
    // That takes longer than a tap is held for.
    pty.wait_for("lejos");
    pty.send("q");
    pty.wait_for("saltos 1, abajo true");
    pty.send(release);
    pty.wait_for("abajo false");
}

#[test]
#[cfg(target_os = "linux")]
fn a_wav_reaches_the_sound_player() {
    use std::os::unix::fs::PermissionsExt;
    let game = r#"escenario.alApretar("a", || escenario.sonar("tono.wav"))"#;
    let folder = Folder::with(&[("j.rhai", game), ("heard", "")]);
    folder.write("bin/pacat", "#!/bin/sh\nexec /bin/cat > heard\n");
    std::fs::set_permissions(folder.path("bin/pacat"), PermissionsExt::from_mode(0o755)).unwrap();
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 22_050, bits_per_sample: 16, sample_format };
    let mut tone = hound::WavWriter::create(folder.path("tono.wav"), spec).unwrap();
    (0..500).for_each(|_| tone.write_sample(1000).unwrap());
    tone.finalize().unwrap();

    let mut pty =
        open(&folder, &["jugar", "j.rhai"], &[("PATH", folder.path("bin").to_str().unwrap())]);
    pty.wait_for("Esc: salir");
    pty.send("a");
    pty.wait_until(|_| {
        let heard = std::fs::read(folder.path("heard")).unwrap();
        heard.as_chunks().0.iter().filter(|&&sample| sample != [0, 0]).count() == 1000
    });
}

#[test]
#[cfg(target_os = "linux")]
fn music_repeats_at_its_volume_until_the_game_stops() {
    use std::os::unix::fs::PermissionsExt;
    let game = r#"escenario.musica("tono.mp3"); escenario.volumen(0.5)
        escenario.alApretar("a", || escenario.detener())"#;
    let folder = Folder::with(&[("j.rhai", game), ("heard", "")]);
    folder.write("tono.mp3", include_bytes!("fixtures/tone.mp3"));
    folder.write("bin/pacat", "#!/bin/sh\nexec /bin/cat > heard\n");
    std::fs::set_permissions(folder.path("bin/pacat"), PermissionsExt::from_mode(0o755)).unwrap();
    let heard = || -> Vec<i16> {
        let bytes = std::fs::read(folder.path("heard")).unwrap();
        bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
    };
    let mut pty =
        open(&folder, &["jugar", "j.rhai"], &[("PATH", folder.path("bin").to_str().unwrap())]);
    let tone = pepita::render::audio::decode(include_bytes!("fixtures/tone.mp3")).unwrap();
    pty.wait_until(|_| heard().iter().filter(|&&sample| sample != 0).count() > 2 * tone.len());
    let loudest = f32::from(heard().into_iter().max().unwrap()) / f32::from(i16::MAX);
    assert!((loudest / tone.iter().copied().fold(0.0, f32::max) - 0.5).abs() < 0.01);
    pty.send("a");
    pty.wait_until(|_| heard().ends_with(&[0; 44_100]));
}

#[test]
fn a_balloon_is_dark_letters_on_white() {
    let folder = Folder::with(&[(
        "j.rhai",
        &format!("{GAME}escenario.cada(1, || escenario.decir(ave, \"Zas\"))"),
    )]);
    let mut pty = open(&folder, &["jugar", "j.rhai", "--mudo"], &[]);
    pty.wait_until(|screen| {
        let mut cells = (0..15).flat_map(|row| (0..100).filter_map(move |at| screen.cell(row, at)));
        cells.any(|cell| cell.contents() == "Z" && cell.bgcolor() == Color::Rgb(255, 255, 255))
    });
}

#[test]
fn closing_the_window_saves_the_game() {
    use std::io::{Read, Write};
    let folder = Folder::with(&[("j.rhai", &format!("{GAME}print(\"cargado\")"))]);
    let mut shell = Pty::command("bash", &["--norc", "-i"]);
    shell.cwd(folder.path(""));
    shell.env("HISTFILE", "");
    let window = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut shell = window.slave.spawn_command(shell).unwrap();
    let mut keyboard = window.master.take_writer().unwrap();
    let mut screen = window.master.try_clone_reader().unwrap();
    let play = format!("'{BINARY}' jugar j.rhai --mudo --grabar p.md\r");
    for (keys, shown) in [(&*play, "Esc: salir"), ("qp", "hola")] {
        keyboard.write_all(keys.as_bytes()).unwrap();
        let mut seen = Vec::new();
        while !seen.ends_with(shown.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap();
            seen.extend(byte);
        }
    }
    drop((window, keyboard, screen));
    shell.wait().unwrap();
    let mut watcher = Pty::command("bash", &["-c", "until [ -e p.md ]; do :; done"]);
    watcher.cwd(folder.path(""));
    Pty::run(watcher, (80, 24)).wait_for_exit();
    assert!(folder.read("p.md").contains("saltos 1"));
    folder.run(&["probar", "p.md"]).fine();
}

#[test]
fn more_hangups_do_not_stop_the_saving() {
    let (folder, mut pty) = recorded_game(&[]);
    pty.send("q");
    pty.wait_for("saltos 1");
    let hangups = format!("while kill -s HUP {}; do :; done", pty.pid());
    let _sender = Pty::run(Pty::command("sh", &["-c", &hangups]), (80, 24));
    // Once the game is saved, the next hangup may end the process before it has ended itself.
    assert_ne!(pty.wait_for_exit(), 0);
    assert!(pty.is_cooked() && !pty.screen().alternate_screen());
    assert!(folder.read("p.md").contains("saltos 1"));
}

#[test]
fn a_game_whose_name_was_taken_meanwhile_is_saved_under_another() {
    let (folder, mut pty) = recorded_game(&[]);
    folder.write("p.md", "de otra ventana");
    pty.send(ESC);
    pty.wait_for("pepita probar p-2.md");
    assert_eq!(folder.read("p.md"), "de otra ventana");
    folder.run(&["probar", "p-2.md"]).fine();
    folder.run(&["jugar", "j.rhai", "--grabar", "p-2.md"]).fails(2, "otra sesión");
}

#[test]
fn ctrl_c_stops_a_slow_photo_and_no_catch_gets_it() {
    let game = r#"clase Muro { const propiedad ancho; fn x() { 0 } fn y() { 0 } fn imagen() { "oceano" } }
        escenario.tamaño(2048, 2048)
        for ancho in 3000..9000 { escenario.agregar(nuevo Muro(ancho = ancho)) }
        escenario.agregar(objeto { fn x() { 0 } fn y() { 0 } fn texto() { print("ya pinta"); 1 } })
        try { escenario.foto("f.png") } catch { print("atrapado") }"#;
    let folder = Folder::with(&[("j.rhai", game)]);
    let mut pty = open(&folder, &["j.rhai", "-i"], &[]);
    pty.wait_for("ya pinta");
    pty.send(CTRL_C);
    pty.wait_for("interrumpido con Ctrl-C");
    assert!(!folder.path("f.png").exists());
}

#[test]
fn without_colour_it_is_drawn_in_letters() {
    recorded_game(&[("NO_COLOR", "1")]).1.wait_for("manzana");
}

#[test]
fn an_error_gives_the_terminal_back_and_is_recorded() {
    let (folder, mut pty) = recorded_game(&[]);
    pty.send("p");
    pty.wait_for("Esc: salir · hola\\u{1b}");
    pty.send("e");
    pty.exits_restored(1);
    for part in ["hola", "no entiende el mensaje comre", "en el acto "] {
        assert!(pty.screen().contents().contains(part), "{}", pty.screen().contents());
    }
    assert!(folder.read("p.md").contains(")\nerror: pepita no entiende"));
    folder.run(&["probar", "p.md"]).fine();
}

#[test]
fn ctrl_c_ends_even_an_endless_act_and_the_game_is_saved() {
    let (folder, mut pty) = recorded_game(&[]);
    pty.send("q");
    pty.wait_for("saltos 1");
    pty.send("l");
    pty.wait_until(|_| folder.path("antes.png").exists());
    pty.send(CTRL_C);
    pty.exits_restored(130);
    assert!(folder.read("p.md").contains("saltos 1"));
}

#[test]
fn at_the_prompt_the_objects_are_there_afterwards() {
    let folder = Folder::with(&[("j.rhai", GAME)]);
    let mut pty = open(&folder, &["j.rhai", "-i"], &[("PATH", "")]);
    pty.wait_for(">>>");
    for (jumps, leave) in [(1, ESC), (2, CTRL_C)] {
        pty.send(":jugar\r");
        pty.wait_for("Esc: salir");
        pty.send("q");
        pty.wait_for(&format!("saltos {jumps}"));
        pty.send(leave);
        pty.wait_until(|screen| screen.contents().trim_end().ends_with(">>>"));
        pty.send("cartel.saltos() + 7000\r");
        pty.wait_until(|screen| {
            screen.contents().trim_end().ends_with(&format!("700{jumps}\n>>>"))
        });
    }
}

#[test]
fn what_would_lose_the_game_is_refused_before_it_starts() {
    let folder = Folder::with(&[("j.rhai", GAME), ("notas.md", "mías"), ("nada.rhai", "1")]);
    folder.run(&["jugar", "j.rhai", "--grabar", "notas.md"]).fails(2, "ya existe");
    folder.run(&["jugar", "j.rhai", "--clasico"]).fails(2, "--clasico");
    folder.run(&["jugar", "j.rhai"]).fails(2, "necesita una terminal");
    folder.run(&["jugar", "nada.rhai"]).fails(1, "vacío");
}
