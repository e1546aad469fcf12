// Un día de Pepita, con los objetos que ya vienen incluidos.
// Se ejecuta con: pepita scripts/pepita.rhai

fn contar(momento) {
  print(`${momento}: tiene ${pepita.energia()} y quiere volar ${pepita.cuantoQuiereVolar()} km`)
}

mijo.mojarse()
canelones.ponerQueso()
for comida in [alpiste, mijo, canelones, manzana] {
  pepita.comer(comida)
  contar(`Comió ${comida}`)
}

pepita.volar(15.5)
contar("Voló")

afirmar(pepita.estaFeliz(), "tendría que estar feliz")
pepita.haceLoQueQuieras()
contar("Hizo lo que quiso")
