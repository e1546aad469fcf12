//! Shared values: their cycles, their positions, and what undo keeps of them.

#![allow(clippy::unwrap_used)]

use std::rc::Rc;

use pepita::native::system::System;
use pepita::runtime::Value;
use pepita::session::Session;

fn session_after(entry: &str) -> Session {
    let mut session = Session::new(System::setup()).unwrap();
    assert!(session.enter(entry).reply.is_ok());
    session
}

fn answer(session: &mut Session, entry: &str) -> String {
    session.transcribe(entry).all_lines().join("\n")
}

#[test]
fn undo_and_redo_go_through_each_kind_of_edit() {
    let mut session = session_after("const l = [1, 2, 3]");
    // To describe the changes, it undoes them and does them again.
    session.enter(":cambios");
    let changes = session.enter("l.shift(); l[1] = 9; l.insert(1, 5)").changes;
    assert_eq!(changes, ["l: [1, 2, 3] → [2, 5, 9]"]);
    assert_eq!(answer(&mut session, "l"), "[2, 5, 9]");
    session.enter(":deshacer");
    assert_eq!(answer(&mut session, "l"), "[1, 2, 3]");
}

#[test]
fn the_journal_keeps_the_last_hundred_entries() {
    let mut session = session_after("const l = [0]");
    for number in 1..=120 {
        session.enter(&format!("l[0] = {number}"));
    }
    assert!((0..100).all(|_| session.enter(":deshacer").reply.is_ok()));
    let refusal = session.enter(":deshacer").reply.err().unwrap();
    assert!(refusal.likely_fix().unwrap().contains("demasiados para recordarlos"));
    assert_eq!(answer(&mut session, "l"), "[20]");
}

#[test]
fn a_cycle_is_freed_only_when_nothing_else_holds_it() {
    let mut session =
        session_after("let held = [1]; held.push(held); let loose = [1]; loose.push(loose)");
    let loose = match session.world().value_of("loose") {
        Some(Value::List(list)) => Rc::downgrade(&list),
        _ => panic!("it is not a list"),
    };
    session.enter("loose = ()");
    assert!(loose.upgrade().is_some());
    // Garbage is collected when the memory in use has grown.
    assert_eq!(answer(&mut session, "(0..500000).to_list().len()"), "500000");
    assert!(loose.upgrade().is_none());
    assert_eq!(answer(&mut session, "held"), "[1, […]]");
}

#[test]
fn two_cycles_may_be_equal_without_being_the_same() {
    let mut session = session_after("let a = [1]; a.push(a); let b = [1]; b.push(b)");
    assert_eq!(answer(&mut session, "[a == b, a === b, a == [1, 1]]"), "[true, false, false]");
}

#[test]
fn a_negative_position_counts_from_the_end() {
    let mut session =
        session_after("let posiciones = [0, 2, 3, -1, -3, -4, -9223372036854775807 - 1]");
    let found = answer(&mut session, "posiciones.map(|i| [10, 11, 12].get(i))");
    assert_eq!(found, "[10, 12, (), 12, 10, (), ()]");
}

#[test]
fn one_send_serves_each_receiver_that_comes_to_it() {
    let mut session = session_after(
        "objeto todo { fn contains(x) { \"siempre\" }; fn to_string() { \"todo\" } }
         let varios = [[1], [1], #{2}, #{2}, todo, #{1: 0}, 0..1, todo, [2]]",
    );
    assert_eq!(
        answer(&mut session, "varios.map(|it| it.contains(1))"),
        r#"[true, true, false, false, "siempre", true, false, "siempre", false]"#
    );
    assert_eq!(
        answer(&mut session, "[1, 2, objeto { }, todo, pepita].map(|it| it.to_string())"),
        r#"["1", "2", "un objeto", "todo", "pepita"]"#
    );
}

#[test]
fn what_is_lost_is_an_error_however_often_the_send_has_run() {
    let mut session = session_after(
        "objeto caja { let l = []; fn copy() { this.l } }
         fn llenar(x) { x.copy().push(1) }
         fn medir(x) { x.len(); 0 }
         llenar(caja); llenar(caja)",
    );
    for turn in ["first", "second"] {
        assert!(answer(&mut session, "llenar([])").contains("se pierde"), "{turn}");
        assert!(answer(&mut session, "medir([])").contains("se pierde"), "{turn}");
    }
    assert_eq!(answer(&mut session, "caja.copy()"), "[1, 1]");
}

#[test]
fn a_receiver_is_read_before_its_argument_runs() {
    for (place, code) in [
        ("a local", "fn f() { let l = []; let a = l; l.push({ l = []; 1 }); [a, l] }; f()"),
        ("the top level", "let l = []; let a = l; l.push({ l = []; 1 }); [a, l]"),
        (
            "an attribute",
            "objeto o { let l = []; fn f() { let a = this.l; this.l.push({ this.l = []; 1 }); [a, this.l] } }; o.f()",
        ),
    ] {
        assert_eq!(answer(&mut session_after("()"), code), "[[1], []]", "{place}");
    }
}

#[test]
fn a_loop_sees_its_collection_as_it_was_and_reaches_the_last_integer() {
    let code = "let l = [1, 2, 3]; let vistos = []
        for (x, i) in l { l.pop(); l.push(0); vistos.push(x + i) }
        for n in 9223372036854775806..=9223372036854775807 { vistos.push(n % 10) }
        for (letra, i) in \"añ\" { vistos.push(`${letra}${i}`) }
        [vistos, l]";
    assert_eq!(
        answer(&mut session_after("()"), code),
        r#"[[1, 3, 5, 6, 7, "a0", "ñ1"], [1, 2, 0]]"#
    );
}
