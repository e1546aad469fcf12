//! `nuevoOceano`, which is called with no receiver.

use rhai::Dynamic;

use super::OCEANO;
use crate::domain::comidas::Calorias;
use crate::domain::oceano::{Alimento, Partida, Reglas, Valor};
use crate::runtime::{Answer, Call, Items, Kind, Message, State, Value, echo, whole};
use crate::text::Problem;

pub static FUNCTIONS: Kind<()> = Kind {
    name: "",
    help: "",
    attributes: |()| Vec::new(),
    messages: &[&[
        Message::query(
            "nuevoOceano(semilla)",
            "Una partida nueva. La misma semilla trae los mismos peces.",
            |call| nuevo(call, &[]),
        ),
        Message::query(
            "nuevoOceano(semilla, reglas)",
            "Con otras reglas, como #{vidas: 1, nivel: 3}.",
            |call| {
                let reglas = Value::of(&call.arguments[1])
                    .entries()
                    .ok_or_else(|| call.wrong(1, "un mapa, como #{vidas: 1}"))?;
                let ajustes = reglas.iter().map(|(nombre, valor)| {
                    Ok((nombre.to_string(), setting(call, &nombre.to_string(), valor)?))
                });
                let ajustes = ajustes.collect::<Answer<Vec<_>>>()?;
                nuevo(call, &ajustes)
            },
        ),
    ]],
};

fn nuevo(call: &Call<State<()>>, ajustes: &[(String, Valor)]) -> Answer {
    let semilla = call.whole(0, 0..=i64::MAX)?.unsigned_abs();
    let reglas = Reglas::con(ajustes).map_err(Problem::new)?;
    Ok(OCEANO.make(Partida::nueva(semilla, reglas)).into())
}

fn setting(call: &mut Call<State<()>>, name: &str, value: &Dynamic) -> Answer<Valor> {
    if name == "comidas"
        && let Some(comidas) = Items::of(&Value::of(value))
    {
        let alimento = |comida: Dynamic| {
            let calorias = Calorias(call.ask(&comida, "una comida", "calorias")?);
            Ok(Alimento::nuevo(&echo(&comida, 40), &calorias).map_err(Problem::new)?)
        };
        return comidas.map(alimento).collect::<Answer<_>>().map(Valor::Comidas);
    }
    let text = || value.clone().into_string().ok().map(Valor::Texto);
    Ok(whole(value)
        .map(Valor::Entero)
        .or(value.as_bool().ok().map(Valor::Booleano))
        .or_else(text)
        .unwrap_or(Valor::Otro))
}
