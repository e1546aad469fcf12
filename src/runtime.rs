//! Running a program. Each room uses only those below it.

mod interpreter;

mod evaluator;

mod objects;
mod sending;

mod library;

mod engine;

mod operations;

mod heap;

pub use engine::package;
pub use heap::{
    Answer, AnyKind, Block, Call, Callee, Change, Changes, Class, Defined, Event, Input, Items,
    Kind, Language, Message, Output, Position, State, Stop, Timeline, Undoable, Value, Weight,
    World, assigned_since_tracked, is_watched, watch,
};
pub use interpreter::{Author, Interpreter, OtherEngine};
pub use library::{is_for_every_value, is_in_library, messages_of};
pub use operations::access::get as element_of;
pub use operations::{echo, echo_asking, echo_naming};
pub use sending::Selector;
