//! The things that are shared by reference: objects, collections, closures and their variables.
//!
//! Each is counted by an `Rc`, notes its changes for undo, and shows the collector what it holds.

mod assignment;

mod code;
mod collections;

mod store;
mod variable;

mod header;
mod journal;

pub use code::{
    Attribute, Class, Closure, ClosureCode, FirstValue, Frame, Instance, KeptFrame, Node, Routine,
    deeper,
};
pub use collections::{Key, List, ListEdit, Table, TableEdit};
pub use header::{Header, HeapValue, suspect, suspects};
pub use journal::{Change, Changes, Journal, Same, record};
pub use store::Store;
pub use variable::Variable;
