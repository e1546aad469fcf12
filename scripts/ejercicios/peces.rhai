// Para jugar: pepita jugar peces.rhai

// La clase que se entrega con el enunciado. Hereda de ella, y no la cambies.
clase Pez {
  // El centro del pez, en píxeles. La y crece hacia abajo.
  let propiedad x
  let propiedad y
  // "payaso" o "payaso-abierto" para el jugador, y de "pez1" a "pez5" para los demás.
  let propiedad imagen
  // Cuánto ha crecido, de 0 a 10.
  let propiedad nivel = 0
  // 1 si mira a la derecha, y -1 si mira a la izquierda.
  let propiedad sentido = 1

  // El escenario pregunta estas tres cosas para dibujarlo.
  fn ancho() { 40 + 10 * this.nivel }
  fn alto() { this.ancho() / 2 }
  fn espejado() { this.sentido < 0 }

  /// Los píxeles que avanza en un acto: cuanto más grande, más lento.
  fn velocidad() { 36 / (10 + this.nivel) }

  fn mirarALaDerecha() { this.sentido = 1 }
  fn mirarALaIzquierda() { this.sentido = -1 }

  /// Sube un nivel, si no está ya en el último.
  fn crecer() { this.nivel = (this.nivel + 1).clamp(0, 10) }
}

// Aquí va tu juego: una clase para el jugador, la clase Enemigo, y lo que los pone en el escenario.

escenario.fondo("oceano")
