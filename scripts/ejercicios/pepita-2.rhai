// Aquí va tu solución.

objeto pepita {
  let energia = 0

  fn energia() { this.energia }

  // Faltan energia(nueva) y cuantoQuiereVolar().
}
