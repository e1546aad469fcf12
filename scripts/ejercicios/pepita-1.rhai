// Aquí va tu solución. Un atributo se declara con let, y un método, con fn.

objeto pepita {
  let energia = 0

  fn energia() { this.energia }

  // Faltan comer(comida), volar(km), estaCansada() y estaFeliz().
}

objeto alpiste {
  // Falta calorias().
}
