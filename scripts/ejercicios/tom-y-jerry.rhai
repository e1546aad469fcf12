// Aquí va tu solución.

objeto tom {
  let energia = 50

  fn energia() { this.energia }

  // Faltan velocidadMaxima(), comer(raton), correr(metros),
  // puedeComer(distancia) y quiereComer(raton, distancia).
}

// Faltan jerry y nibbles.
