//! The heap on its own, with no program running.

use std::rc::{Rc, Weak};

use super::heap::{Changes, Edit, List, Store, Value, World, collect_garbage, position_in};
use super::operations::comparing::equal;
use super::operations::showing::echo;
use crate::native::system::System;

fn list_of(numbers: &[i64]) -> Rc<Store<List>> {
    Store::new(numbers.iter().map(|&number| number.into()).collect())
}

fn value(list: &Rc<Store<List>>) -> Value {
    Value::List(list.clone())
}

fn list_that_holds_itself() -> Rc<Store<List>> {
    let list = list_of(&[1]);
    list.edit(Edit::Insert(1, value(&list))).unwrap();
    list
}

#[test]
fn undo_and_redo_go_through_each_kind_of_edit() {
    let list = list_of(&[1, 2, 3]);
    let edits = [Edit::Remove(0), Edit::Set(1, 9_i64.into()), Edit::Insert(1, 5_i64.into())];
    let (_, mut changes) = Changes::of(|| edits.map(|edit| list.edit(edit).unwrap()));
    assert_eq!(echo(&value(&list), 80), "[2, 5, 9]");
    changes.undo();
    assert_eq!(echo(&value(&list), 80), "[1, 2, 3]");
    changes.all.iter_mut().for_each(|change| change.swap());
    assert_eq!(echo(&value(&list), 80), "[2, 5, 9]");
}

#[test]
fn the_journal_keeps_the_last_hundred_entries() {
    let (list, world) = (list_of(&[0]), World::new(Rc::new(System), &[], 1));
    let journal = &world.journal;
    for number in 1..=120_i64 {
        let (_, changes) = Changes::of(|| list.edit(Edit::Set(0, number.into())).unwrap());
        journal.keep("entry", changes);
    }
    assert_eq!(std::iter::from_fn(|| journal.undo()).count(), 100);
    assert_eq!(echo(&value(&list), 80), "[20]");
    assert!(journal.is_truncated());
}

#[test]
fn a_cycle_is_freed_only_when_nothing_else_holds_it() {
    let held = list_that_holds_itself();
    let loose: Weak<_> = Rc::downgrade(&list_that_holds_itself());
    assert!(loose.upgrade().is_some());
    collect_garbage();
    assert!(loose.upgrade().is_none());
    assert_eq!(echo(&value(&held), 80), "[1, […]]");
}

#[test]
fn two_cycles_may_be_equal_without_being_the_same() {
    let (one, other) = (value(&list_that_holds_itself()), value(&list_that_holds_itself()));
    assert!(equal(&one, &other).ok() == Some(true) && !one.is_identical(&other));
    assert_eq!(equal(&one, &value(&list_of(&[1, 1]))).ok(), Some(false));
}

#[test]
fn a_negative_position_counts_from_the_end() {
    let found = [0, 2, 3, -1, -3, -4, i64::MIN].map(|index| position_in(3, index));
    assert_eq!(found, [Some(0), Some(2), None, Some(2), Some(0), None, None]);
}
