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
