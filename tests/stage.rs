//! Students' games through the real program: their files, their marks, and the bundled ones.
#![cfg(test)]

#[path = "common/run.rs"]
mod run;

use run::{Folder, pepita, pipe, project};
use tiny_skia::{Color, Pixmap};

const SHIP: &str = r#"objeto nave { fn x() { 5 } fn y() { 5 } fn imagen() { "dibujos/nave.png" } }
escenario.tamaño(20, 10); escenario.agregar(nave); escenario.avanzar(1)"#;

fn red_square() -> Vec<u8> {
    let mut square = Pixmap::new(4, 4).unwrap();
    square.fill(Color::from_rgba8(255, 0, 0, 255));
    square.encode_png().unwrap()
}

#[test]
fn a_picture_is_found_beside_the_script_and_drawn() {
    let folder = Folder::with(&[("juego/nave.rhai", SHIP)]);
    folder.write("juego/dibujos/nave.png", red_square());
    folder.run(&["juego/nave.rhai", "-e", r#"escenario.foto("foto.png")"#]).fine();
    let photo = Pixmap::load_png(folder.path("foto.png")).unwrap();
    let red = photo.pixels().iter().filter(|pixel| pixel.red() == 255).count();
    assert_eq!((photo.width(), photo.height(), red), (20, 10, 16));
}

#[test]
fn a_file_is_found_however_its_accents_are_stored() {
    let folder = Folder::new();
    folder.write("oce\u{301}ano.png", red_square());
    folder.run(&["-e", r#"escenario.fondo("océano.png"); escenario.foto("foto.png")"#]).fine();
    assert_eq!(Pixmap::load_png(folder.path("foto.png")).unwrap().pixel(9, 9).unwrap().red(), 255);
}

#[test]
fn a_file_that_is_missing_or_wrong_says_so() {
    let folder = Folder::with(&[("rota.png", "GIF89a"), ("foto.webp", ""), ("salto.wav", "RIFF")]);
    for (code, saying) in [
        (r#"fondo("rota")"#, r#"¿quisiste decir "rota.png"?"#),
        (r#"fondo("pepita.png")"#, r#"¿quisiste decir "pepita"?"#),
        (r#"fondo("rota.png")"#, "la imagen rota.png está dañada"),
        (r#"fondo("foto.webp")"#, "no es un archivo .png, .jpg, .jpeg o .gif"),
        (r#"musica("salto.wav")"#, "el sonido salto.wav está dañado"),
        (r#"sonar("salto.wav")"#, "el sonido salto.wav está dañado"),
        (r#"sonar("explosion.wav")"#, "no existe el sonido"),
    ] {
        folder.run(&["-e", &format!("escenario.{code}")]).fails(1, saying);
    }
}

#[test]
fn a_submission_reads_only_its_own_pictures_and_cannot_play_for_ever() {
    let statement = "# Carga\n>>> [escenario.acto(), escenario.actores().len()]\n[1, 1]\n# Sin fin\n>>> escenario.avanzar(10 ** 15)\n";
    let outside = SHIP.replace("dibujos/", "../ana/dibujos/");
    let folder =
        Folder::with(&[("e.md", statement), ("c/ana/a.rhai", SHIP), ("c/beto/b.rhai", &outside)]);
    folder.write("c/ana/dibujos/nave.png", red_square());
    let marks = folder.run(&["probar", "e.md", "--solucion", "c", "--formato", "csv"]).out;
    assert!(marks.contains("ana,1,2,1,0") && marks.contains("beto,0,2,0,0"), "{marks}");
}

#[test]
fn the_stage_is_listed_once_it_is_used_and_bots_have_none() {
    assert!(!pipe("escenario.acto()\n:objetos").fine().contains("escenario"));
    assert!(pipe("escenario.avanzar(1)\n:objetos").fine().contains("escenario { acto: 1"));
    let folder = Folder::with(&[("b.rhai", "fn decidir(mar) { escenario.acto() }")]);
    folder.run(&["peces", "b.rhai"]).fails(1, "escenario");
}

#[test]
fn an_error_names_its_act() {
    let code = "escenario.despues(7, || pepita.comre(mijo)); escenario.avanzar(60)";
    pepita(&["-e", code]).fails(1, "comre").fails(1, "en el acto 7");
}

#[test]
fn an_error_about_an_actor_names_it_and_the_line() {
    let base =
        "clase Ficha {\n  let propiedad x = 1\n  fn y() { 1 }\n  fn imagen() { \"tom\" }\n}\n";
    for (case, code, name, place) in [
        ("a method", "objeto a hereda Ficha {\nfn y() { \"1\" } }", "a.y()", "j.rhai:7:4"),
        ("an inherited property", "let a = nuevo Ficha(x = ())", "Ficha.x()", "j.rhai:2:17"),
        (
            "a picture",
            "objeto a hereda Ficha {\nfn imagen() { \"no\" } }",
            "a.imagen",
            "j.rhai:7:4",
        ),
        (
            "a colour, of an object with no name",
            "let a = objeto hereda Ficha { fn texto() { 1 }\nfn color() { \"red\" } }",
            "un objeto Ficha.color()",
            "j.rhai:7:4",
        ),
        (
            "a position",
            "objeto a { fn texto() { 1 }\nfn posicion() { [1, 2] } }",
            "a.posicion() tiene que responder una posición",
            "j.rhai:7:4",
        ),
        ("a failure", "objeto a hereda Ficha {\nfn y() { 1 / 0 } }", "el actor es a", "j.rhai:7:"),
    ] {
        let folder = Folder::with(&[("j.rhai", &format!("{base}{code}\nescenario.agregar(a)"))]);
        let error = folder.run(&["j.rhai", "-e", "escenario.mostrar()"]).err;
        assert!(error.contains(name) && error.contains(place), "{case}: {error}");
    }
}

#[test]
fn a_balloon_is_in_the_photo_for_two_seconds() {
    let game = r#"objeto ave { fn x() { 400 } fn y() { 300 } fn imagen() { "manzana" } }
        escenario.agregar(ave); escenario.decir(ave, "hola")
        escenario.avanzar(119); escenario.foto("antes.png")
        escenario.avanzar(1); escenario.foto("después.png")"#;
    let folder = Folder::new();
    folder.run(&["-e", game]).fine();
    let is_white_above = |name| {
        let pixel = Pixmap::load_png(folder.path(name)).unwrap().pixel(400, 270).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()] == [255; 3]
    };
    assert_eq!(["antes.png", "después.png"].map(is_white_above), [true, false]);
}

#[test]
fn a_balloon_of_letters_stays_inside_and_points_at_its_speaker() {
    for (corner, position, wanted) in [
        ("top left", "x = 30, y = 20", ["│ tom", "│┌─┴────┐", "││ miau │", "│└──────┘"]),
        ("bottom right", "x = 770, y = 580", ["┌──────┐│", "│ miau ││", "└────┬─┘│", "tom │"]),
    ] {
        let game = format!(
            "clase Gata {{ const propiedad x; const propiedad y; fn imagen() {{ \"tom\" }} fn alto() {{ 10 }} }}
            let gata = nueva Gata({position})
            escenario.agregar(gata); escenario.decir(gata, \"miau\"); escenario.mostrar()"
        );
        let shown = pepita(&["-e", &game]).fine();
        let lines: Vec<&str> = shown.lines().collect();
        let matches = |rows: &[&str]| rows.iter().zip(wanted).all(|(row, part)| row.contains(part));
        assert!(lines.windows(4).any(matches), "{corner}:\n{shown}");
    }
}

/// What a bundled game answers after some keys, each written as its initial.
fn after_keys(script: &str, initials: &str, question: &str) -> String {
    let keys = ["Arriba", "aBajo", "Izquierda", "Derecha", "Enter", "eSpacio", "R"];
    let key = |initial| keys.iter().find(|key| key.contains(initial)).unwrap().to_lowercase();
    let presses =
        initials.chars().map(|initial| format!("escenario.avanzar(2, \"{}\")\n", key(initial)));
    let code = presses.collect::<String>() + "escenario.mostrar()\n" + question;
    pepita(&[&project(script), "-e", &code]).fine().lines().last().unwrap().to_owned()
}

#[test]
fn the_nest_game_is_won_with_the_arrows() {
    let question = "[juego.estado(), pepita.energia(), escenario.detenido()]";
    assert_eq!(
        after_keys("scripts/nido.rhai", "ASBBDDBDDDSSS", question),
        r#"["ganado", 17, true]"#
    );
}

#[test]
fn every_level_of_the_pantry_can_be_solved() {
    let keys = ["EDIRDDD", "EDADAIIIBIBDDD", "EAAIAIBDDDBIBDD"].concat();
    assert_eq!(after_keys("scripts/despensa.rhai", &keys, "menu.marcas().values()"), "[3, 13, 14]");
}

/// The mandatory game, written quite differently from the bundled solution.
const PLAIN_FISH: &str = r#"
objeto nemo hereda Pez(x = 400, y = 357.5, imagen = "payaso") {
  let comidos = 0
  fn actuar() {
    let paso = this.velocidad() * 2
    if escenario.apretada("izquierda") { this.x -= paso; this.mirarALaIzquierda() }
    if escenario.apretada("derecha") { this.x += paso; this.mirarALaDerecha() }
    if escenario.apretada("arriba") && this.y > 130 { this.y -= paso }
    if escenario.apretada("abajo") && this.y < 570 { this.y += paso }
  }
  fn comer() {
    escenario.sonar(`mordisco${azar(2) + 1}`)
    this.comidos += 1
    if this.comidos % 5 == 0 { this.crecer(); escenario.sonar("crecer") }
  }
}
clase Enemigo hereda Pez {
  fn actuar() {
    this.x += this.sentido
    if this.x < 0 || this.x > 800 { escenario.quitar(this) }
  }
  fn chocar(otro) {
    if otro != nemo { return }
    if this.nivel <= nemo.nivel() { escenario.quitar(this); nemo.comer() }
    else { escenario.sonar("fin"); escenario.detener() }
  }
}
escenario.agregar(nemo)
escenario.cada(10, || {
  let lado = azar(2)
  escenario.agregar(nuevo Enemigo(
    x = 800 * lado, y = 130 + azar(450), imagen = `pez${azar(5) + 1}`, nivel = azar(11), sentido = 1 - 2 * lado))
})
"#;

#[test]
fn the_fish_exercise_accepts_another_design_and_notices_each_mistake() {
    let folder = Folder::new();
    folder.run(&["ejercicio", "peces"]).fine();
    let starter = folder.read("peces/peces.rhai");
    let failed_cases = |right: &str, wrong: &str, filter: &str| {
        folder.write("peces/peces.rhai", starter.clone() + &PLAIN_FISH.replace(right, wrong));
        let report = folder.run(&["probar", "peces", "--filtro", filter]).out;
        assert!(report.contains(" bien, con la solución"), "{report}");
        report.lines().filter(|line| line.starts_with('✗')).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(failed_cases("", "", "puntos"), "");
    for (right, wrong, case) in [
        ("357.5", "300", "Empieza en el centro"),
        (" && this.y > 130", "", "No sale del agua"),
        ("; this.mirarALaDerecha()", "", "Mira hacia"),
        ("this.velocidad() * 2", "5", "más lento"),
        ("azar(11)", "3", "distinto"),
        ("800 * lado", "400", "por un costado"),
        ("this.x < 0 || ", "", "Se van"),
        ("<= nemo", "< nemo", "Se come"),
        ("azar(2) + 1}", "1}", "bocado suena"),
        ("% 5", "% 6", "cada cinco"),
        ("; escenario.detener()", "", "termina el juego"),
    ] {
        assert!(failed_cases(right, wrong, case).contains(case), "{case}");
    }
}

#[test]
fn the_fish_solution_uses_the_supplied_class_and_can_be_won() {
    let read = |path| std::fs::read_to_string(project(path)).unwrap();
    let starter = read("scripts/ejercicios/peces.rhai");
    let class = &starter[starter.find("clase Pez").unwrap()..starter.find("\n}").unwrap()];
    assert!(read("scripts/soluciones/peces.rhai").contains(class));
    let feast = r#"for vez in 0..50 {
        let pez = juego.jugador()
        escenario.agregar(nuevo Enemigo(x = pez.x(), y = pez.y(), imagen = "pez1", nivel = pez.nivel()))
        escenario.avanzar(1)
    }
    escenario.mostrar()"#;
    let shown = pepita(&[&project("scripts/soluciones/peces.rhai"), "-e", feast]).fine();
    assert!(shown.contains("¡Ganaste!") && shown.contains("Hiciste 2750 puntos"), "{shown}");
}
