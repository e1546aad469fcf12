//! Going through an entry step by step. The tree of `:pasos` is in `transcripts/steps.md`.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use pepita::native::system::System;
use pepita::render::diagram::live_svg;
use pepita::session::steps::{Moment, Stepper};
use run::pipe;

const CATS: &str = "clase Gato {
  let propiedad energia = 30
  fn correr(m) {
    let gasto = this.gasto(m)
    if gasto > this.energia { throw \"no puede\" }
    this.energia -= gasto
  }
  fn gasto(m) { m / 2 }
}
objeto rengo hereda Gato {
  fn gasto(m) { super.gasto(m) + 5 }
}";

fn stepper(entry: &str) -> Stepper {
    Stepper::new(System::setup(), |session| assert!(session.enter(CATS).reply.is_ok()), entry)
        .unwrap()
}

fn moments(entry: &str) -> Vec<Moment> {
    let mut stepper = stepper(entry);
    (0..stepper.count()).map(|number| stepper.moment(number).unwrap()).collect()
}

fn energy(moment: &Moment) -> String {
    let objects = &moment.diagram.as_ref().unwrap().objects;
    objects.iter().find(|it| it.title == "rengo").unwrap().attributes[0].value.clone()
}

#[test]
fn each_moment_has_its_line_and_its_objects() {
    let told =
        |it: &Moment| format!("{} {} {}", it.place.line_number(), energy(it), it.lines.concat());
    let expected = [
        "3 30 rengo.correr(20)",
        "4 30 let gasto = this.gasto(m)",
        "11 30 this.gasto(20)",
        "11 30 super.gasto(m) + 5",
        "8 30 super.gasto(20)",
        "8 30 m / 2",
        "8 30 → 10",
        "11 30 → 15",
        "5 30 if gasto > this.energia { throw \"no puede\" }",
        "6 30 this.energia -= gasto",
        "6 15 rengo.energia: 30 → 15",
        "6 15 termina, sin respuesta",
    ];
    assert_eq!(moments("rengo.correr(20)").iter().map(told).collect::<Vec<_>>(), expected);
}

#[test]
fn the_stack_has_this_the_arguments_and_the_variables() {
    let moments = moments("rengo.correr(20)");
    let stack = |number: usize| -> Vec<String> {
        moments[number].stack.iter().map(|it| format!("{} {:?}", it.call, it.variables)).collect()
    };
    let in_correr = r#"rengo.correr(20) [("this", "rengo"), ("m", "20"), ("gasto", "15")]"#;
    assert_eq!(stack(9), [in_correr, "entrada []"]);
    assert_eq!(stack(4).len(), 4);
    assert_eq!(moments[0].search.as_deref(), Some("en Gato (no está en rengo)"));
    assert_eq!((moments[2].next, moments[7].previous), (7, 2));
}

#[test]
fn any_order_gives_the_same_moments() {
    let entry = "let l = []; for m in [2, 90, 4] { try { rengo.correr(m) } catch { l.push(m) } }";
    let (forwards, mut stepper) = (moments(entry), stepper(entry));
    assert!(forwards.iter().any(|it| it.lines.concat() == "un catch atrapa el error: no puede"));
    for number in (0..forwards.len()).rev().chain([7, forwards.len() - 1, 0]) {
        let (again, first) = (stepper.moment(number).unwrap(), &forwards[number]);
        assert_eq!((&again.lines, &again.diagram), (&first.lines, &first.diagram), "{number}");
    }
}

#[test]
fn an_endless_recursion_can_be_gone_through() {
    let mut stepper = stepper("fn f() { rengo.energia(rengo.energia() + 1); f() }; f()");
    assert_eq!(energy(&stepper.moment(0).unwrap()), "30");
    assert!(stepper.count() <= 100_000);
    assert_eq!(stepper.moment(stepper.count() / 2).unwrap().stack.len(), 20);
}

#[test]
fn a_message_shows_its_way_up_the_classes() {
    let moments = moments("rengo.correr(20)");
    let badges = |number: usize| {
        let Moment { diagram, lookup, .. } = &moments[number];
        let diagram = diagram.as_ref().unwrap();
        let svg = live_svg(diagram, diagram, lookup.as_ref(), 800);
        [">no está<", ">está aquí<", r#"class="camino""#].map(|it| svg.matches(it).count())
    };
    assert_eq!(badges(0), [1, 1, 2], "an inherited method");
    assert_eq!(badges(1), [0, 0, 0], "a line");
    assert_eq!(badges(2), [0, 1, 1], "a method of its own");
    assert_eq!(badges(4), [0, 1, 2], "super");
}

#[test]
fn an_endless_loop_is_stopped_once_it_fills_the_record() {
    let stepper = stepper("loop { rengo.energia(1) }");
    assert!(stepper.count() > 50_000 && stepper.reply().is_none());
}

#[test]
fn what_has_no_line_of_its_own_is_at_the_entry() {
    assert_eq!(moments(":pasos pepita.volar(1)")[0].place.text(), "pepita.volar(1)");
}

#[test]
fn a_long_entry_finishes_and_is_one_step_of_undo() {
    let entries = "let l = [0]; objeto reloj { let propiedad n = 0; fn tic() { this.n += 1 } }
        :pasos for i in 0..60000 { reloj.tic(); l.push(i) }\n[reloj.n(), l.len()]\n:deshacer\n[reloj.n(), l]";
    let out = pipe(entries).fine();
    assert!(out.contains("solo se anotaron") && out.lines().count() < 40, "{out}");
    assert!(out.contains("\n[60000, 60001]\n") && out.ends_with("\n[0, [0]]\n"), "{out}");
}

#[test]
fn changes_that_do_not_fit_are_not_guessed() {
    let entries =
        "let l = (0..400000).to_list(); fn ver(l) { l.reverse() }\n:pasos 9.times(|| ver(l))\nl[0]";
    let out = pipe(entries).fine();
    assert!(out.contains("ver(<una lista>)") && out.contains("cambió demasiado"), "{out}");
    assert!(out.ends_with("\n399999\n"), "{out}");
}

#[test]
fn a_wide_tree_stops_at_two_hundred_lines() {
    let fib = "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }\n:pasos fib(12)";
    let out = pipe(fib).fine();
    assert!(out.ends_with("hasta 200 líneas)\n144\n") && out.lines().count() == 202, "{out}");
}
