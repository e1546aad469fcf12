// Guía a Pepita (P) hasta su nido (N) y alimenta a los pichones.
// Con las flechas: pepita jugar scripts/nido.rhai
// Con mensajes:    pepita scripts/nido.rhai -i

// Cada casilla sabe dibujarse, con una letra y con imágenes, y decide qué pasa cuando Pepita
// quiere entrar. Para agregar un obstáculo, se escribe otro objeto así y se lo pone en el mapa.
objeto aire {
  fn dibujo() { "." }
  fn imagenes() { [] }
  fn recibir() { }
}

objeto tormenta {
  fn dibujo() { "~" }
  fn imagenes() { ["tormenta"] }
  fn recibir() { pepita.volar(10) }
}

objeto montaña {
  fn dibujo() { "^" }
  fn imagenes() { ["montaña"] }
  fn recibir() { throw "hay una montaña: hay que rodearla" }
}

objeto halcon {
  fn dibujo() { "H" }
  fn imagenes() { ["halcon"] }
  fn recibir() { pepita.energia(0) }
}

fn plato(letra, comida) {
  objeto {
    const letra = letra
    let comida = comida
    fn dibujo() { if this.comida == () { "." } else { this.letra } }
    fn imagenes() { if this.comida == () { [] } else { [`${this.comida}`] } }
    fn recibir() {
      if this.comida != () { pepita.comer(this.comida); escenario.sonar("mordisco1") }
      this.comida = ()
    }
  }
}

objeto nido {
  let pichones = 3
  fn dibujo() { "N" }
  fn imagenes() { ["nido"] }
  fn recibir() { }
  fn conHambre() { this.pichones }
  fn alimentarAUno() {
    pepita.energia(pepita.energia() - 20)
    this.pichones -= 1
  }
}

objeto juego {
  const propiedad mapa = [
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
  fn alimentar() { this.darDeComer(); this.mostrar() }
  fn mover(filas, columnas) { this.volar(filas, columnas); this.mostrar() }

  fn darDeComer() {
    afirmar(this.estado() == "jugando", "el juego ya terminó")
    afirmar(this.mapa[this.fila][this.columna] == nido, "Pepita no está en el nido")
    nido.alimentarAUno()
    pantalla.actualizar()
  }

  fn volar(filas, columnas) {
    afirmar(this.estado() == "jugando", "el juego ya terminó")
    let fila = this.fila + filas
    let columna = this.columna + columnas
    afirmar(fila in 0..this.mapa.len() && columna in 0..this.mapa[0].len(), "ahí termina el mapa")
    this.mapa[fila][columna].recibir()
    pepita.volar(1)
    this.fila = fila
    this.columna = columna
    pantalla.actualizar()
  }

  fn resumen() {
    `Energía: ${pepita.energia()}. Pichones con hambre: ${nido.conHambre()}. Estado: ${this.estado()}.`
  }

  fn mostrar() {
    for (casillas, fila) in this.mapa {
      let dibujos = casillas.map(|casilla| casilla.dibujo())
      if fila == this.fila { dibujos[this.columna] = "P" }
      print(" " + dibujos.join(" "))
    }
    print(this.resumen())
  }
}

// Una imagen sobre el tablero, cuya primera fila es para los textos.
clase Ficha {
  const posicion
  const propiedad imagen
  fn x() { this.posicion[1] }
  fn y() { this.posicion[0] + 1 }
}

// Los pichones con hambre asoman del nido, uno al lado del otro.
clase Pichon {
  const numero
  fn x() { 4.5 + this.numero / 4 }
  fn y() { 3.9 }
  fn imagen() { "pichon" }
  fn ancho() { 44 }
  fn espejado() { true }
}

const TECLAS = "Flechas: volar. Espacio: alimentar a un pichón."

// El mismo juego en el escenario. Como actor, es el texto de arriba.
objeto pantalla {
  const fichas = []
  let aviso = TECLAS

  fn x() { 2.5 }
  fn y() { 0 }
  fn color() { "negro" }
  fn texto() { juego.resumen() + "\n" + this.aviso }

  fn abrir() {
    escenario.casillas(juego.mapa()[0].len(), juego.mapa().len() + 1)
    escenario.fondo("cielo")
    escenario.agregar(this)
    this.alApretar("arriba", || juego.volar(-1, 0))
    this.alApretar("abajo", || juego.volar(1, 0))
    this.alApretar("izquierda", || juego.volar(0, -1))
    this.alApretar("derecha", || juego.volar(0, 1))
    this.alApretar("espacio", || juego.darDeComer())
    this.actualizar()
  }

  // Si el juego se niega, se muestra el motivo.
  fn alApretar(tecla, jugada) {
    escenario.alApretar(tecla, || {
      this.aviso = TECLAS
      try { jugada.call() } catch (motivo) { this.aviso = `(${motivo})` }
    })
  }

  fn actualizar() {
    for ficha in this.fichas { escenario.quitar(ficha) }
    this.fichas.clear()
    for (casillas, fila) in juego.mapa() {
      for (casilla, columna) in casillas {
        for imagen in casilla.imagenes() {
          this.poner(nueva Ficha(posicion = [fila, columna], imagen = imagen))
        }
      }
    }
    nido.conHambre().times(|numero| this.poner(nuevo Pichon(numero = numero)))
    this.poner(nueva Ficha(posicion = juego.posicion(), imagen = "pepita"))
    if juego.estado() == "ganado" { this.terminar("¡Los pichones ya comieron!", "victoria") }
    if juego.estado() == "perdido" { this.terminar("Pepita se quedó sin fuerzas.", "fin") }
  }

  fn poner(ficha) {
    this.fichas.push(ficha)
    escenario.agregar(ficha)
  }

  fn terminar(aviso, sonido) {
    this.aviso = aviso
    escenario.sonar(sonido)
    escenario.detener()
  }
}

pepita.energia(100)
pantalla.abrir()
print("Mensajes: juego.arriba(), abajo(), izquierda(), derecha() y alimentar().")
print("^ montaña, ~ tormenta, H halcón, a alpiste, m manzana. Cada paso cuesta 11.")
juego.mostrar()
