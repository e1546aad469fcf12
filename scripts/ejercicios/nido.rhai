// Aquí va tu solución. Para jugarla en la consola: pepita nido.md

objeto aire {
  fn recibir() { }
}

// Faltan las otras casillas: tormenta, montaña, halcón, comidas y nido.

objeto juego {
  // Una lista de filas; cada fila es una lista de casillas.
  const mapa = [
    [aire, aire],
  ]
  let fila = 0
  let columna = 0

  fn posicion() { [this.fila, this.columna] }

  // Faltan arriba(), abajo(), izquierda(), derecha(), alimentar() y estado().
}

pepita.energia(100)
