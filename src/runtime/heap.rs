//! Values, and the world that holds them.
//!
//! A number or a boolean fits in a [`Value`]. An object, a collection or a block is shared: it is
//! counted by an `Rc`, notes its changes for undo, and shows the collector what it holds.
//!
//! The files here refer to each other, as what they describe does: a list holds values, and a list
//! is a value.

mod builtin;
mod changes;
mod code;
mod collector;
mod header;
mod items;
mod members;
mod message;
mod namespace;
mod object;
mod stop;
mod store;
mod table;
mod timeline;
mod value;
mod variable;
mod watcher;
mod weighing;
mod world;

pub use builtin::{AnyKind, AnyMessage, Builtin, Kind, State, Undoable};
pub use changes::{Change, Changes, Weight, on_taking_back};
pub use code::{Block, Body, Code, Frame, Input, Routine, Values};
pub use collector::{collect_garbage, suspect};
pub use header::{Shared, assigned_since_tracked};
pub use items::{Items, Range, position_in};
pub use message::{Call, Message, Messages, find, signatures};
pub use namespace::{Binding, Namespace, Overloads, TopLevel, choose};
pub use object::{Class, FirstValue, Instance, Recipe};
pub use stop::{Answer, Reason, Stop};
pub use store::{Contents, Edit, List, Store};
pub use table::{Entry, Table};
pub use timeline::Timeline;
pub use value::{Position, Value};
pub use variable::Variable;
pub use watcher::{Callee, Event, ended, is_watched, tell, watch};
pub use world::{Defined, Language, Output, World};
