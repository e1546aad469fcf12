//! `nuevoOceano`, which is called with no receiver.

use rhai::Dynamic;

use super::OCEANO;
use crate::domain::comidas::Calorias;
use crate::domain::oceano::{Alimento, Partida, Reglas, Valor};
use crate::language::{Answer, Call, Kind, Message, Problem, echo, whole};

pub static FUNCTIONS: Kind<()> = Kind {
    name: "",
    help: "",
    attributes: |()| Vec::new(),
    messages: &[&[
        Message::new(
            "nuevoOceano(semilla)",
            "Una partida nueva. La misma semilla trae los mismos peces.",
            |call| nuevo(call, &[]),
        ),
        Message::new(
            "nuevoOceano(semilla, reglas)",
            "Con otras reglas, como #{vidas: 1, nivel: 3}.",
            |call| {
                let reglas = call.arguments[1]
                    .as_map_ref()
                    .map_err(|_| call.wrong(1, "un mapa, como #{vidas: 1}"))?;
                let ajustes = reglas
                    .iter()
                    .map(|(nombre, valor)| Ok((nombre.to_string(), setting(call, nombre, valor)?)));
                let ajustes = ajustes.collect::<Answer<Vec<_>>>()?;
                nuevo(call, &ajustes)
            },
        ),
    ]],
};

fn nuevo(call: &Call<()>, ajustes: &[(String, Valor)]) -> Answer {
    let semilla = call.whole(0, 0..=i64::MAX)?.unsigned_abs();
    let reglas = Reglas::con(ajustes).map_err(Problem::new)?;
    Ok(OCEANO.make(call.world, Partida::nueva(semilla, reglas)).into())
}

fn setting(call: &mut Call<()>, name: &str, value: &Dynamic) -> Answer<Valor> {
    if name == "comidas"
        && let Ok(comidas) = value.as_array_ref()
    {
        let alimento = |comida: &Dynamic| {
            let calorias = Calorias(call.ask(comida, "una comida", "calorias")?);
            Ok(Alimento::nuevo(&echo(comida, 40), &calorias).map_err(Problem::new)?)
        };
        return comidas.iter().map(alimento).collect::<Answer<_>>().map(Valor::Comidas);
    }
    let text = || value.clone().into_string().ok().map(Valor::Texto);
    Ok(whole(value)
        .map(Valor::Entero)
        .or(value.as_bool().ok().map(Valor::Booleano))
        .or_else(text)
        .unwrap_or(Valor::Otro))
}
