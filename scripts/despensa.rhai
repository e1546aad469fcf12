// Jerry guarda las manzanas en los nidos. Puede empujarlas, pero no tirar de ellas.
// Se juega con: pepita jugar scripts/despensa.rhai

// # montaña, J Jerry, m manzana, n nido.
const NIVELES = [
  ["#######",
   "#     #",
   "#J m n#",
   "#     #",
   "#######"],

  ["#######",
   "#n    #",
   "# m#m #",
   "#  J n#",
   "#######"],

  ["########",
   "#  n#  #",
   "# m    #",
   "#n#mm# #",
   "#  J  n#",
   "#      #",
   "########"],
]

// Un paso es un bloque que recibe una posición y responde la de al lado.
clase Cosa {
  let propiedad posicion

  /// Si deja que Jerry entre en su casilla con ese paso.
  fn dejaPasar(paso) { this.dejaApoyar() }
  fn dejaApoyar() { false }
  fn serEmpujada(paso) { }
  fn delante(paso) { escenario.en(paso.call(this.posicion)) }
}

clase Montaña hereda Cosa {
  fn imagen() { "montaña" }
}

clase Nido hereda Cosa {
  fn imagen() { "nido" }
  fn dejaApoyar() { true }
  fn estaLleno() { escenario.en(this.posicion).some(|cosa| cosa.imagen() == "manzana") }
}

clase Manzana hereda Cosa {
  fn imagen() { "manzana" }
  fn dejaPasar(paso) { this.delante(paso).all(|cosa| cosa.dejaApoyar()) }
  fn serEmpujada(paso) {
    this.posicion = paso.call(this.posicion)
    escenario.sonar("burbujas")
  }
}

clase Raton hereda Cosa {
  let propiedad espejado = false
  let propiedad pasos = 0

  fn imagen() { "jerry" }

  fn caminar(paso) {
    let destino = paso.call(this.posicion)
    if destino.x() != this.posicion.x() { this.espejado = destino.x() < this.posicion.x() }
    if this.delante(paso).all(|cosa| cosa.dejaPasar(paso)) {
      this.delante(paso).for_each(|cosa| cosa.serEmpujada(paso))
      this.posicion = destino
      this.pasos += 1
    }
  }
}

clase Cartel {
  const propiedad posicion
  const propiedad texto
  const propiedad alto = 28
  const propiedad color = "negro"
}

objeto nivel {
  let propiedad numero = 0
  let nidos = []
  let raton = ()

  // Como actor, es el texto de la fila de arriba.
  fn posicion() { posicion((escenario.ancho() - 1) / 2, 0) }
  fn color() { "negro" }
  fn texto() { `Nivel ${this.numero + 1} · pasos: ${this.raton.pasos()} · R: reiniciar · M: menú` }

  fn abrir(numero) {
    let filas = NIVELES[numero]
    this.numero = numero
    escenario.vaciar()
    escenario.casillas(filas[0].len(), filas.len() + 1)
    this.nidos = this.buscar("n").map(|lugar| nuevo Nido(posicion = lugar))
    this.raton = nuevo Raton(posicion = this.buscar("J").first())
    let montañas = this.buscar("#").map(|lugar| nueva Montaña(posicion = lugar))
    let manzanas = this.buscar("m").map(|lugar| nueva Manzana(posicion = lugar))
    for actor in this.nidos + montañas + manzanas + [this.raton, this] { escenario.agregar(actor) }
    this.escucharTeclas()
  }

  fn buscar(letra) {
    let lugares = []
    for (fila, y) in NIVELES[this.numero] {
      for (casilla, x) in fila.split("") {
        if casilla == letra { lugares.push(posicion(x, y + 1)) }
      }
    }
    lugares
  }

  fn escucharTeclas() {
    escenario.alApretar("arriba", || this.mover(|p| p.arriba(1)))
    escenario.alApretar("abajo", || this.mover(|p| p.abajo(1)))
    escenario.alApretar("izquierda", || this.mover(|p| p.izquierda(1)))
    escenario.alApretar("derecha", || this.mover(|p| p.derecha(1)))
    escenario.alApretar("r", || this.abrir(this.numero))
    escenario.alApretar("m", || menu.abrir())
  }

  fn mover(paso) {
    this.raton.caminar(paso)
    if this.nidos.all(|nido| nido.estaLleno()) { menu.felicitar(this.numero, this.raton.pasos()) }
  }
}

objeto menu {
  let elegido = 0
  // Los pasos de la mejor partida en cada nivel resuelto.
  const propiedad marcas = #{}

  // Como actor, es Jerry señalando un nivel.
  fn posicion() { this.lugarDe(this.elegido).izquierda(230) }
  fn imagen() { "jerry" }

  fn lugarDe(numero) { posicion(420, 250).abajo(70 * numero) }

  fn abrir() {
    escenario.vaciar()
    escenario.tamaño(800, 600)
    escenario.fondo("cielo")
    escenario.agregar(nuevo Cartel(posicion = posicion(400, 120), texto = "La despensa de Jerry", alto = 60))
    escenario.agregar(nuevo Cartel(posicion = posicion(400, 490), texto = "Flechas: elegir · Enter: jugar"))
    for numero in 0..NIVELES.len() {
      escenario.agregar(nuevo Cartel(posicion = this.lugarDe(numero), texto = this.renglon(numero)))
    }
    escenario.agregar(this)
    escenario.alApretar("arriba", || this.elegir(this.elegido - 1))
    escenario.alApretar("abajo", || this.elegir(this.elegido + 1))
    escenario.alApretar("enter", || nivel.abrir(this.elegido))
  }

  fn renglon(numero) {
    let marca = this.marcas.get(numero)
    `Nivel ${numero + 1}: ` + if marca == () { "sin resolver" } else { `${marca} pasos` }
  }

  fn elegir(numero) { this.elegido = numero.clamp(0, NIVELES.len() - 1) }

  fn felicitar(numero, pasos) {
    this.marcas[numero] = [pasos, this.marcas.get(numero) ?? pasos].min()
    this.elegir(numero + 1)
    escenario.sonar(if this.marcas.len() == NIVELES.len() { "victoria" } else { "crecer" })
    this.abrir()
  }
}

menu.abrir()
