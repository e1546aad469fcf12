//! `tocando` and `en` keep a chart of the actors. It must never show, except in what they cost.

#![allow(clippy::unwrap_used)]

#[path = "common/seeded.rs"]
mod seeded;

use pepita::domain::contactos::{Caja, Contactos, Cuerpo};
use pepita::domain::oceano::Azar;
use pepita::host::limits::operations_spent;
use pepita::native::system::System;
use pepita::session::{Session, Setup};
use proptest::prelude::*;
use proptest::sample::select;

/// Actors whose places come from every kind of source, and the answers found by asking them all.
const WORLD: &str = r#"
const PASO = 2
const CORRIDA = [0]
objeto guia { let propiedad lugar = 0 }
fn desvio() { guia.lugar() }
clase Base {
  let propiedad n = 0
  let propiedad lado = 1
  let propiedad tocable = true
  fn y() { 0 }
  fn imagen() { "tom" }
  fn ancho() { this.lado }
  fn sumar(n) { this.n += n }
}
clase Propia hereda Base { fn x() { this.n } }
clase Calculada hereda Base { fn x() { this.por(PASO).min(5) } fn por(k) { let n = this.n; n * k } }
clase Ubicada hereda Base { fn posicion() { posicion(0, 0).derecha(this.n) } }
clase Seguidora hereda Base { const otra = guia; fn x() { this.n + this.otra.lugar() } }
clase Desviada hereda Calculada { fn por(k) { desvio() } }
clase Corrida hereda Base { fn x() { this.n + CORRIDA[0] } }
clase Buscadora hereda Base { const lista = CORRIDA; fn x() { if this.n in this.lista { 1 } else { 4 } } }
clase Constante hereda Base { fn x() { if this.n in CORRIDA { 0 } else { 3 } } }
clase Contada hereda Base { fn x() { escenario.actores().len() } }
const todos = [nueva Propia(), nueva Propia(n = 3), nueva Calculada(), nueva Ubicada(), nueva Seguidora(),
  nueva Desviada(), nueva Corrida(), nueva Buscadora(), nueva Constante(), nueva Contada()]
objeto juez {
  let propiedad esTablero = false
  let propiedad preguntas = 0
  fn x(a) { if a === todos[3] { a.posicion().x() } else { a.x() } }
  fn lado(a) { if this.esTablero { 1 } else { a.ancho() } }
  fn tocando(a) {
    let actores = escenario.actores().filter(|b| b.tocable())
    let toca = |b| b !== a && 2 * (this.x(a) - this.x(b)).abs() < this.lado(a) + this.lado(b)
    afirmar(escenario.tocando(a) == if a in actores { actores.filter(toca) } else { [] })
    this.preguntas += 1
  }
  fn en(x) {
    afirmar(escenario.en(posicion(x, 0)) == escenario.actores().filter(|a| 2 * (this.x(a) - x).abs() < this.lado(a)))
    this.preguntas += 1
  }
}
fn poner(a) { escenario.quitar(a); escenario.agregar(a) }
todos.for_each(poner)"#;

const EVERYTHING: &str =
    "[juez.preguntas(), escenario.actores().map(|a| [todos.index_of(a), a.n(), a.lado()])]";

fn step() -> impl Strategy<Value = String> {
    let forms = "A.n(N);A.n(N);A.sumar(1);A.sumar(-1);A.lado(2 * N + 1);A.tocable(N > 1);guia.lugar(N);CORRIDA[0] = N;\
        escenario.quitar(A);poner(A);poner(nueva Propia(n = N));\
        escenario.vaciar()\n todos.for_each(poner);\
        escenario.casillas(9, 9)\n juez.esTablero(true);escenario.tamaño(9, 9)\n juez.esTablero(false)";
    (select(forms.split(';').collect::<Vec<_>>()), 0..10_u8, 0..6_u8, 0..10_u8, 0..6_u8).prop_map(
        |(form, actor, n, asker, x)| {
            let change = form.replace("A.", "todos[#].").replace("(A)", "(todos[#])");
            let change = change.replace('#', &actor.to_string()).replace('N', &n.to_string());
            format!("{change}; juez.tocando(todos[{asker}]); juez.en({x})")
        },
    )
}

fn say(session: &mut Session, entry: &str) -> String {
    let said = session.transcribe(entry);
    assert!(said.problem.is_none(), "{entry}: {:?}", said.all_lines());
    said.all_lines().join("\n")
}

fn session_with(code: &str) -> Session {
    let mut session = Session::new(Setup { echo_width: 20_000, ..System::setup() }).unwrap();
    say(&mut session, code);
    session
}

proptest! {
    #![proptest_config(seeded::config(60))]

    #[test]
    fn the_answers_are_those_of_asking_every_actor_and_undo_restores_all(acts in prop::collection::vec(prop::collection::vec(step(), 1..25), 1..4)) {
        let (mut session, mut states) = (session_with(WORLD), Vec::new());
        for steps in &acts {
            states.push(say(&mut session, EVERYTHING));
            say(&mut session, &format!("escenario.despues(1, || {{ {} }}); escenario.avanzar(1)", steps.join("\n")));
        }
        prop_assert_eq!(say(&mut session, "juez.preguntas()"), (2 * acts.concat().len()).to_string());
        for state in states.into_iter().rev() {
            say(&mut session, ":deshacer");
            prop_assert_eq!(say(&mut session, EVERYTHING), state);
        }
    }
}

#[test]
fn a_programs_own_posicion_may_read_anything() {
    let mut session = session_with(
        r#"objeto guia { let propiedad lugar = 0 }
        fn posicion(a, b) { guia.lugar() }
        objeto fija { fn x() { 500 } fn y() { 0 } fn imagen() { "tom" } }
        objeto movil { fn x() { posicion(0, 0) } fn y() { 0 } fn imagen() { "tom" } }
        escenario.agregar(fija); escenario.agregar(movil); const vistos = []
        escenario.despues(1, || for i in 0..6 { guia.lugar(100 * i); vistos.push(escenario.tocando(fija).len()) })"#,
    );
    assert_eq!(say(&mut session, "escenario.avanzar(1); vistos"), "[0, 0, 0, 0, 0, 1]");
}

/// Allocating memory counts as operations too, so this also sees a list being copied.
#[test]
fn ten_times_the_actors_take_ten_times_the_operations() {
    let class = r#"clase A { let propiedad posicion; const actuando; fn imagen() { "manzana" }
        fn actuar() { this.posicion = this.posicion.abajo(1); this.actuando.call(this) } }
        fn poner(i, bloque) { escenario.agregar(nuevo A(posicion = posicion(100 * i, 0), actuando = bloque)) }"#;
    for (case, entry) in [
        ("an actor in each entry", "poner(N, |a| 0)"),
        ("a timer in each entry", "escenario.despues(9, || 0)"),
        ("a key block in each entry", r#"escenario.alApretar("a", || 0)"#),
        ("actors that move and ask what they touch", "poner(N, |a| escenario.tocando(a))"),
        ("actors that look ahead", "poner(N, |a| escenario.en(a.posicion().derecha(50)))"),
        (
            "actors that are replaced",
            "poner(N, |a| if escenario.tocando(a) == [] { escenario.quitar(a); poner(N, |a| 0) })",
        ),
    ] {
        let [few, many] = [200, 2000].map(|count| {
            let (mut session, before) = (session_with(class), operations_spent());
            for n in 0..count {
                say(&mut session, &entry.replace('N', &n.to_string()));
            }
            say(&mut session, "escenario.avanzar(2)");
            operations_spent() - before
        });
        assert!(many < 15 * few, "{case}: {few} and {many}");
    }
}

fn cuerpo(x: i32, y: i32, lado: i32, escucha: bool) -> Cuerpo {
    Cuerpo {
        caja: Caja { x: x.into(), y: y.into(), ancho: lado.into(), alto: lado.into() },
        escucha,
    }
}

#[test]
fn it_finds_what_trying_every_pair_finds() {
    let mut azar = Azar::nuevo(1, 1);
    let mut encontrados = 0;
    for _ in 0..50 {
        let al_azar = |_| {
            let lado = if azar.menor_que(20) == 0 { 900 } else { azar.entre(0, 40) };
            cuerpo(azar.entre(-200, 200), azar.entre(-200, 200), lado, azar.moneda())
        };
        let cuerpos: Vec<Cuerpo> = (0..120).map(al_azar).collect();
        let (contactos, mut otros) = (Contactos::entre(cuerpos.clone()), Vec::new());
        for (indice, uno) in cuerpos.iter().enumerate() {
            let toca =
                |&i: &usize| (uno.escucha || cuerpos[i].escucha) && uno.caja.toca(&cuerpos[i].caja);
            contactos.de(indice, &mut otros);
            assert_eq!(otros, (indice + 1..cuerpos.len()).filter(toca).collect::<Vec<_>>());
            encontrados += otros.len();
        }
    }
    assert!(encontrados > 1000);
}

#[test]
fn a_column_of_bodies_and_a_deaf_heap_take_few_tries() {
    let columna = (0..5000).map(|i| cuerpo(0, 20 * i, 10, true));
    let cuerpos: Vec<Cuerpo> = columna.chain([cuerpo(500, 0, 10, false); 5000]).collect();
    let contactos = Contactos::entre(cuerpos);
    let probados: usize = (0..10_000).map(|i| contactos.de(i, &mut Vec::new())).sum();
    assert!(probados < 100_000, "{probados}");
}

#[test]
fn meeting_is_not_touching_even_in_decimals() {
    let en = |x| Caja { x, y: 0.0, ancho: 0.2, alto: 1.0 };
    assert!(!en(0.1).toca(&en(0.3)) && en(0.1).toca(&en(0.29)));
}
