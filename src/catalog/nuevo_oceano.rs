//! `nuevoOceano`, which is called with no receiver.

use super::OCEANO;
use crate::domain::comidas::Calorias;
use crate::domain::oceano::{Alimento, Partida, Reglas, Valor};
use crate::runtime::{Answer, Call, Items, Kind, Message, State, Value, echo};
use crate::text::{Noun, Problem};

pub static FUNCTIONS: Kind<()> = Kind {
    name: Noun::Proper(""),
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
                let Value::Map(reglas) = &call.arguments[1] else {
                    return Err(call.wrong(1, "un mapa, como #{vidas: 1}").into());
                };
                let reglas = reglas.snapshot();
                let ajustes = reglas.iter().map(|regla| {
                    let nombre =
                        regla.key.text().map_or_else(|| echo(&regla.key, 40), |it| it.to_string());
                    Ok((nombre.clone(), setting(call, &nombre, &regla.value)?))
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
    Ok(OCEANO.make(Partida::nueva(semilla, reglas)))
}

fn setting(call: &Call<State<()>>, name: &str, value: &Value) -> Answer<Valor> {
    if name == "comidas"
        && let Some(comidas) = Items::of(value)
    {
        let alimento = |comida: Value| {
            let calorias = Calorias(call.ask(&comida, "una comida", "calorias")?);
            Ok(Alimento::nuevo(&echo(&comida, 40), &calorias).map_err(Problem::new)?)
        };
        return comidas.map(alimento).collect::<Answer<_>>().map(Valor::Comidas);
    }
    Ok(match value {
        _ if let Some(boolean) = value.boolean() => Valor::Booleano(boolean),
        Value::Text(text) => Valor::Texto(text.to_string()),
        other => other.whole().map_or(Valor::Otro, Valor::Entero),
    })
}
