//! Positions on the stage. One never changes: `derecha` and its like answer another.

use crate::number::Number;
use crate::runtime::heap::{Answer, Call, Message, Messages, Position, Value};

pub static POSITION: Messages<Value> = &[&[
    Message::query("x()", "Crece hacia la derecha.", |call| Ok(this(call).x.into())),
    Message::query("y()", "Crece hacia abajo.", |call| Ok(this(call).y.into())),
    Message::query("derecha(n)", "Otra posición, n más a la derecha.", |call| moved(call, 1, 0)),
    Message::query("izquierda(n)", "Otra posición, n más a la izquierda.", |call| {
        moved(call, -1, 0)
    }),
    Message::query("arriba(n)", "Otra posición, n más arriba.", |call| moved(call, 0, -1)),
    Message::query("abajo(n)", "Otra posición, n más abajo.", |call| moved(call, 0, 1)),
    Message::query("distancia(otra)", "En línea recta.", |call| {
        let Value::Position(other) = &call.arguments[0] else {
            return Err(call.wrong(0, "una posición").into());
        };
        let (across, down) = (other.x - this(call).x, other.y - this(call).y);
        Ok(Number::from((across * across + down * down).to_f64().sqrt()).tidy().into())
    }),
]];

/// `posicion(x, y)`
pub fn new(call: &Call<Value>) -> Answer {
    Ok(Position { x: call.number(0)?, y: call.number(1)? }.into())
}

fn this(call: &Call<Value>) -> Position {
    let origin = Position { x: 0.into(), y: 0.into() };
    if let Value::Position(position) = call.receiver { **position } else { origin }
}

fn moved(call: &Call<Value>, across: i64, down: i64) -> Answer {
    let (Position { x, y }, distance) = (this(call), call.number(0)?);
    Ok(Position { x: x + distance * across, y: y + distance * down }.into())
}
