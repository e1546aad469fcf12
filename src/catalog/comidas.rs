//! The foods. A new one is a type in `domain::comidas`, a kind here, and an item of `DOMAIN`.

use crate::domain::comidas::{Alpiste, Canelones, Comida, Manzana, Mijo};
use crate::runtime::{Kind, Message, State, Undoable, Value};
use crate::text::Noun;

pub fn all() -> Vec<Value> {
    vec![
        ALPISTE.make(Alpiste),
        MANZANA.make(Manzana),
        MIJO.make(Mijo::default()),
        CANELONES.make(Canelones::default()),
    ]
}

pub static ALPISTE: Kind<Alpiste> = simple("alpiste", "Una comida de 5 calorías.");
pub static MANZANA: Kind<Manzana> = simple("manzana", "Una comida de 80 calorías.");

pub static MIJO: Kind<Mijo> = Kind {
    name: Noun::Proper("mijo"),
    help: "Una comida de 20 calorías cuando está seco, y de 15 cuando está mojado.",
    attributes: |mijo| vec![("mojado", mijo.mojado.into())],
    messages: &[&[
        calorias(),
        Message::order("mojarse()", "Queda mojado.", |call| call.order(|mijo| mijo.mojado = true)),
        Message::order("secarse()", "Queda seco.", |call| call.order(|mijo| mijo.mojado = false)),
        Message::query("estaMojado()", "Si está mojado.", |call| Ok(call.get().mojado.into())),
    ]],
};

pub static CANELONES: Kind<Canelones> = Kind {
    name: Noun::Proper("canelones"),
    help: "Una comida de 20 calorías; la salsa suma 5 y el queso, 7.",
    attributes: |plato| vec![("salsa", plato.salsa.into()), ("queso", plato.queso.into())],
    messages: &[&[
        calorias(),
        Message::order("ponerSalsa()", "Quedan con salsa.", |call| {
            call.order(|plato| plato.salsa = true)
        }),
        Message::order("sacarSalsa()", "Quedan sin salsa.", |call| {
            call.order(|plato| plato.salsa = false)
        }),
        Message::order("ponerQueso()", "Quedan con queso.", |call| {
            call.order(|plato| plato.queso = true)
        }),
        Message::order("sacarQueso()", "Quedan sin queso.", |call| {
            call.order(|plato| plato.queso = false)
        }),
        Message::query("tieneSalsa()", "Si tienen salsa.", |call| Ok(call.get().salsa.into())),
        Message::query("tieneQueso()", "Si tienen queso.", |call| Ok(call.get().queso.into())),
    ]],
};

/// A food that understands `calorias()` and nothing else.
const fn simple<C: Comida + Undoable>(name: &'static str, help: &'static str) -> Kind<C> {
    let name = Noun::Proper(name);
    Kind { name, help, attributes: |_| Vec::new(), messages: const { &[&[calorias()]] } }
}

const fn calorias<C: Comida + Undoable>() -> Message<State<C>> {
    Message::query("calorias()", "Cuánta energía da.", |call| Ok(call.get().calorias().into()))
}
