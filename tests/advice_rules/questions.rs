//! `:usa` and `:hereda`.

use pepita::advice::{inherits, uses};

use super::common::surroundings;

const BIRDS: &str = r#"
clase Ave {
  let propiedad energia = 0
  fn volar(km) { this.validar(km); this.energia -= this.gasto(km) }
  fn validar(km) { if km < 0 { throw nuevo Cansada() } }
  fn gasto(km)
}
clase Cansada hereda Error { }
clase Golondrina hereda Ave { fn gasto(km) { [km, 10].sum() } }
objeto pepona hereda Golondrina {
  fn gasto(km) { super.gasto(km) * 2 }
  fn añorar(nuevo) { /* while */ print("for"); nuevo.validar(1); this.añorar(nuevo) }
  fn cria() { objeto { fn m() { this.validar(1) } } }
}
fn doble(n) { n * 2 }"#;

#[test]
fn usa_follows_this_from_the_receiver_and_super_from_where_it_is_written() {
    let around = surroundings(BIRDS);
    let yes = "Ave.volar throw, Ave.volar nueva, Ave propiedad, Golondrina.volar sum(), \
        Golondrina Ave, pepona.volar super, pepona.volar sum, pepona sum, pepona anorar, \
        pepona.anorar print, doble *";
    let no = "Ave.volar sum, Ave.gasto km, Ave.energia if, Golondrina.volar super, \
        Golondrina throw, Golondrina gasto, pepona for, pepona while, pepona nuevo, \
        pepona throw, doble if";
    for (questions, answer) in [(yes, true), (no, false)] {
        for (place, word) in questions.split(", ").filter_map(|it| it.split_once(' ')) {
            assert_eq!(uses(&around, place, word).unwrap(), answer, "{place} {word}");
        }
    }
}

#[test]
fn hereda_follows_any_number_of_steps() {
    let around = surroundings(BIRDS);
    let asked = [("pepona", "Ave"), ("Cansada", "Error"), ("Ave", "Golondrina"), ("Ave", "Ave")];
    let answers = asked.map(|(heir, ancestor)| inherits(&around, heir, ancestor).unwrap());
    assert_eq!(answers, [true, true, false, false]);
}

#[test]
fn a_question_about_what_does_not_exist_is_an_error() {
    let around = surroundings(BIRDS);
    for (answer, words) in [
        (uses(&around, "Ave.volr", "if"), "¿quisiste decir volar(km)?"),
        (uses(&around, "pepita", "if"), "ya viene hecho"),
        (uses(&around, "Ave", "this.volar"), "una sola palabra"),
        (inherits(&around, "pepona", "Avs"), "¿quisiste decir Ave?"),
    ] {
        assert!(answer.unwrap_err().report().to_string().contains(words), "{words}");
    }
}

#[test]
fn the_exact_spelling_of_a_method_wins() {
    let around = surroundings(
        "objeto a { fn pago() { 1 } fn pagó() { throw 1 } fn energía() { 2 } fn m() { this.pagó(); this.energia() } }",
    );
    let uses = |place, word| uses(&around, place, word).unwrap();
    assert!(uses("a.pagó", "throw") && uses("a.m", "throw") && uses("a.m", "energía"));
    assert!(!uses("a.pago", "throw") && !uses("a.m", "pago"));
}
