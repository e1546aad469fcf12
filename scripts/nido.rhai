// Guía a Pepita (P) hasta su nido (N) y alimenta a los pichones.
// Se juega con: pepita scripts/nido.rhai -i

// Cada casilla sabe dibujarse y decide qué pasa cuando Pepita quiere entrar.
// Para agregar un obstáculo, se escribe otro objeto así y se lo pone en el mapa.
objeto aire {
  fn dibujo() { "." }
  fn recibir() { }
}

objeto tormenta {
  fn dibujo() { "~" }
  fn recibir() { pepita.volar(10) }
}

objeto montaña {
  fn dibujo() { "^" }
  fn recibir() { throw "hay una montaña: hay que rodearla" }
}

objeto halcon {
  fn dibujo() { "H" }
  fn recibir() { pepita.energia(0) }
}

fn plato(letra, comida) {
  objeto {
    const letra = letra
    let comida = comida
    fn dibujo() { if this.comida == () { "." } else { this.letra } }
    fn recibir() {
      if this.comida != () { pepita.comer(this.comida) }
      this.comida = ()
    }
  }
}

objeto nido {
  let pichones = 3
  fn dibujo() { "N" }
  fn recibir() { }
  fn conHambre() { this.pichones }
  fn alimentarAUno() {
    pepita.energia(pepita.energia() - 20)
    this.pichones -= 1
  }
}

objeto juego {
  const mapa = [
    [aire,                aire,    tormenta,            montaña, aire,     plato("m", manzana)],
    [aire,                montaña, aire,                montaña, aire,     aire],
    [plato("a", alpiste), aire,    aire,                halcon,  aire,     montaña],
    [aire,                montaña, plato("m", manzana), aire,    tormenta, nido],
  ]
  let fila = 0
  let columna = 0

  fn arriba() { this.mover(-1, 0) }
  fn abajo() { this.mover(1, 0) }
  fn izquierda() { this.mover(0, -1) }
  fn derecha() { this.mover(0, 1) }
  fn posicion() { [this.fila, this.columna] }

  fn estado() {
    if pepita.energia() <= 0 { "perdido" }
    else if nido.conHambre() == 0 { "ganado" }
    else { "jugando" }
  }

  /// En el nido, le da 20 de su energía a un pichón.
  fn alimentar() {
    afirmar(this.estado() == "jugando", "el juego ya terminó")
    afirmar(this.mapa[this.fila][this.columna] == nido, "Pepita no está en el nido")
    nido.alimentarAUno()
    this.mostrar()
  }

  fn mover(filas, columnas) {
    afirmar(this.estado() == "jugando", "el juego ya terminó")
    let fila = this.fila + filas
    let columna = this.columna + columnas
    afirmar(fila in 0..this.mapa.len() && columna in 0..this.mapa[0].len(), "ahí termina el mapa")
    this.mapa[fila][columna].recibir()
    pepita.volar(1)
    this.fila = fila
    this.columna = columna
    this.mostrar()
  }

  fn mostrar() {
    for (casillas, fila) in this.mapa {
      let dibujos = casillas.map(|casilla| casilla.dibujo())
      if fila == this.fila { dibujos[this.columna] = "P" }
      print(dibujos.reduce(|linea, dibujo| linea + " " + dibujo, ""))
    }
    print(`Energía: ${pepita.energia()}. Pichones con hambre: ${nido.conHambre()}. Estado: ${this.estado()}.`)
  }
}

pepita.energia(100)
print("Mensajes: juego.arriba(), abajo(), izquierda(), derecha() y alimentar().")
print("^ montaña, ~ tormenta, H halcón, a alpiste, m manzana. Cada paso cuesta 11.")
juego.mostrar()
