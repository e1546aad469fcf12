//! A block that waits for its act, and the object that `cada` and `despues` answer to stop it.

use std::rc::Rc;

use crate::runtime::{Block, Kind, Message, State, Value};
use crate::text::Noun;

#[derive(Clone, PartialEq)]
pub struct Switch {
    is_on: bool,
}

static TEMPORIZADOR: Kind<Switch> = Kind {
    name: Noun::Common("un temporizador"),
    help: "Ejecuta un bloque cuando llega su acto. Lo responden escenario.cada y \
           escenario.despues.",
    attributes: |switch| vec![("activo", switch.is_on.into())],
    messages: &[&[Message::order("detener()", "Su bloque ya no se ejecuta.", |call| {
        call.order(|switch| switch.is_on = false)
    })]],
};

/// A timer that belongs to no stage, to look up its messages.
pub fn example_timer() -> Value {
    TEMPORIZADOR.make(Switch { is_on: false })
}

pub fn is_timer(value: &Value) -> bool {
    value.state::<Switch>().is_some()
}

pub struct Timer {
    pub block: Rc<Block>,
    /// The acts between two runs, unless it runs only once.
    pub period: Option<u64>,
    switch: State<Switch>,
}

impl Timer {
    pub fn new(block: Rc<Block>, period: Option<u64>) -> Self {
        Self {
            block,
            period,
            switch: State::new(&TEMPORIZADOR, TEMPORIZADOR.name, Switch { is_on: true }),
        }
    }

    /// The object that the program stops it with.
    pub fn object(&self) -> Value {
        self.switch.object()
    }

    /// Answers whether its block is to run. One that runs only once is then off.
    pub fn ring(&self) -> bool {
        let is_on = self.switch.get().is_on;
        if self.period.is_none() {
            self.switch.change().is_on = false;
        }
        is_on
    }
}
