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

clase Cosa {
  let propiedad x
  let propiedad y

  fn estaEn(x, y) { this.x == x && this.y == y }

  /// Si deja que Jerry entre en su casilla, viniendo en esa dirección.
  fn dejaPasar(dx, dy)
  fn dejaApoyar() { false }
  fn serEmpujada(dx, dy) { }
}

clase Montaña hereda Cosa {
  fn imagen() { "montaña" }
  fn dejaPasar(dx, dy) { false }
}

clase Nido hereda Cosa {
  fn imagen() { "nido" }
  fn dejaPasar(dx, dy) { true }
  fn dejaApoyar() { true }
  fn estaLleno() { escenario.tocando(this).some(|cosa| cosa.imagen() == "manzana") }
}

clase Manzana hereda Cosa {
  fn imagen() { "manzana" }
  fn dejaPasar(dx, dy) { nivel.cosasEn(this.x + dx, this.y + dy).all(|cosa| cosa.dejaApoyar()) }
  fn serEmpujada(dx, dy) {
    this.x += dx
    this.y += dy
    escenario.sonar("burbujas")
  }
}

clase Raton {
  let propiedad x
  let propiedad y
  let propiedad espejado = false
  let propiedad pasos = 0

  fn imagen() { "jerry" }

  fn caminar(dx, dy) {
    let delante = nivel.cosasEn(this.x + dx, this.y + dy)
    if dx != 0 { this.espejado = dx < 0 }
    if delante.all(|cosa| cosa.dejaPasar(dx, dy)) {
      delante.for_each(|cosa| cosa.serEmpujada(dx, dy))
      this.x += dx
      this.y += dy
      this.pasos += 1
    }
  }
}

clase Cartel {
  const propiedad x
  const propiedad y
  const propiedad texto
  const propiedad alto = 28
  const propiedad color = "negro"
}

objeto nivel {
  let propiedad numero = 0
  let cosas = []
  let nidos = []
  let raton = ()

  // Como actor, es el texto de la fila de arriba.
  fn x() { (escenario.ancho() - 1) / 2 }
  fn y() { 0 }
  fn color() { "negro" }
  fn texto() { `Nivel ${this.numero + 1} · pasos: ${this.raton.pasos()} · R: reiniciar · M: menú` }

  fn abrir(numero) {
    let filas = NIVELES[numero]
    this.numero = numero
    escenario.vaciar()
    escenario.casillas(filas[0].len(), filas.len() + 1)
    this.nidos = this.buscar("n").map(|lugar| nuevo Nido(x = lugar.x, y = lugar.y))
    this.cosas = this.nidos
      + this.buscar("#").map(|lugar| nueva Montaña(x = lugar.x, y = lugar.y))
      + this.buscar("m").map(|lugar| nueva Manzana(x = lugar.x, y = lugar.y))
    let salida = this.buscar("J").first()
    this.raton = nuevo Raton(x = salida.x, y = salida.y)
    for actor in this.cosas + [this.raton, this] { escenario.agregar(actor) }
    this.escucharTeclas()
  }

  fn buscar(letra) {
    let lugares = []
    for (fila, y) in NIVELES[this.numero] {
      for (casilla, x) in fila.split("") {
        if casilla == letra { lugares.push(#{x: x, y: y + 1}) }
      }
    }
    lugares
  }

  fn escucharTeclas() {
    escenario.alApretar("arriba", || this.mover(0, -1))
    escenario.alApretar("abajo", || this.mover(0, 1))
    escenario.alApretar("izquierda", || this.mover(-1, 0))
    escenario.alApretar("derecha", || this.mover(1, 0))
    escenario.alApretar("r", || this.abrir(this.numero))
    escenario.alApretar("m", || menu.abrir())
  }

  fn cosasEn(x, y) { this.cosas.filter(|cosa| cosa.estaEn(x, y)) }

  fn mover(dx, dy) {
    this.raton.caminar(dx, dy)
    if this.nidos.all(|nido| nido.estaLleno()) { menu.felicitar(this.numero, this.raton.pasos()) }
  }
}

objeto menu {
  let elegido = 0
  // Los pasos de la mejor partida en cada nivel resuelto.
  const propiedad marcas = #{}

  // Como actor, es Jerry señalando un nivel.
  fn x() { 190 }
  fn y() { this.alturaDe(this.elegido) }
  fn imagen() { "jerry" }

  fn alturaDe(numero) { 250 + 70 * numero }

  fn abrir() {
    escenario.vaciar()
    escenario.tamaño(800, 600)
    escenario.fondo("cielo")
    escenario.agregar(nuevo Cartel(x = 400, y = 120, texto = "La despensa de Jerry", alto = 60))
    escenario.agregar(nuevo Cartel(x = 400, y = 490, texto = "Flechas: elegir · Enter: jugar"))
    for numero in 0..NIVELES.len() {
      escenario.agregar(nuevo Cartel(x = 420, y = this.alturaDe(numero), texto = this.renglon(numero)))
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
