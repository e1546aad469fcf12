// Tom sale a cazar, con los objetos que ya vienen incluidos.
// Se ejecuta con: pepita scripts/tom_y_jerry.rhai

fn cazar(raton, metros) {
  if tom.quiereComer(raton, metros) {
    tom.correr(metros)
    tom.comer(raton)
    print(`Atrapa a ${raton}, y su velocidad máxima queda en ${tom.velocidadMaxima()}`)
  } else {
    print(`No le conviene correr ${metros} metros por ${raton}`)
  }
}

cazar(jerry, 120)
cazar(nibbles, 60)
jerry.cumplirAños()
cazar(jerry, 120)
