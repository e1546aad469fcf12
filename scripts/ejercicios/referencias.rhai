// Aquí va tu solución.

objeto roque {
  // Una propiedad trae hechos los métodos ave() y ave(otra).
  let propiedad ave = pepita

  // Faltan entrenar(), bolsa(), guardar(comida) y vaciarBolsa().
}

// Falta ana.

objeto pepona {
  let energia = 200

  fn energia() { this.energia }
  fn comer(comida) { this.energia += comida.calorias() / 2 }
  fn volar(km) { this.energia -= km }
}
