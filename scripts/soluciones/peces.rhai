// El pez grande se come al chico, con las ocho mejoras.
// Para jugar: pepita jugar scripts/soluciones/peces.rhai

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

const SUPERFICIE = 115
const NIVEL_MAXIMO = 10

clase Jugador hereda Pez(x = 400, y = 350, imagen = "payaso") {
  // Lo que lleva juntado para el próximo nivel.
  let energia = 0
  let aSalvo = false

  fn actuar() {
    if escenario.apretada("izquierda") { this.mirarALaIzquierda(); this.nadar(-1, 0) }
    if escenario.apretada("derecha") { this.mirarALaDerecha(); this.nadar(1, 0) }
    if escenario.apretada("arriba") { this.nadar(0, -1) }
    if escenario.apretada("abajo") { this.nadar(0, 1) }
  }

  fn nadar(dx, dy) {
    this.x = (this.x + dx * this.velocidad()).clamp(0, escenario.ancho())
    this.y = (this.y + dy * this.velocidad()).clamp(SUPERFICIE + this.alto() / 2, escenario.alto())
  }

  fn chocar(enemigo) {
    if this.puedeComer(enemigo) { this.comer(enemigo) } else { juego.perderUnaVida() }
  }

  fn puedeComer(pez) { pez.nivel() <= this.nivel }

  fn comer(presa) {
    escenario.quitar(presa)
    escenario.sonar(["mordisco1", "mordisco2"].any_one())
    juego.sumarPuntos(10 * (presa.nivel() + 1))
    this.abrirLaBoca()
    this.digerir(presa)
  }

  // Mejora: la boca se abre por un momento.
  fn abrirLaBoca() {
    this.imagen = "payaso-abierto"
    escenario.despues(12, || { this.imagen = "payaso" })
  }

  // Mejora: un pez grande alimenta más que uno chico. Crecer cuesta cinco del propio tamaño.
  fn digerir(presa) {
    this.energia += this.energiaDe(presa)
    if this.pecesQueFaltan() <= 0 { this.crecer() }
  }

  // De las 100 calorías que un pez tiene por nivel, se aprovecha la décima parte.
  fn energiaDe(pez) { 100 * (pez.nivel() + 1) / 10 }

  fn pecesQueFaltan() { (5 - this.energia / this.energiaDe(this)).ceiling() }

  fn crecer() {
    super.crecer()
    this.energia = 0
    escenario.sonar("crecer")
    if this.nivel == NIVEL_MAXIMO { juego.ganar() }
  }

  // Durante dos segundos, ni come ni se lo comen.
  fn protegerse() {
    this.aSalvo = true
    escenario.despues(120, || { this.aSalvo = false })
  }

  fn tocable() { !this.aSalvo }
  // Las líneas en blanco suben el aviso, para que no tape al pez.
  fn texto() { if this.aSalvo { "a salvo\n\n\n" } else { "" } }
}

clase Enemigo hereda Pez {
  // Qué parte de la velocidad de un pez de su tamaño alcanza.
  const apuro = 0.5

  fn actuar() {
    this.x += this.sentido * this.velocidad() * this.apuro
    if !this.x.between(-this.ancho(), escenario.ancho() + this.ancho()) { escenario.quitar(this) }
  }

  fn ponerseEnLaOrilla() {
    this.x = if this.sentido > 0 { -this.ancho() / 2 } else { escenario.ancho() + this.ancho() / 2 }
  }

  // Una marca avisa cuáles son peligrosos.
  fn texto() { if juego.jugador().puedeComer(this) { "" } else { "!" } }
  fn color() { "rojo" }
}

// Mejora: las burbujas suben sin tocar a nadie.
clase Burbuja {
  const propiedad x = azar(800)
  let propiedad y = 600
  const propiedad imagen = `burbuja${1 + azar(3)}`

  fn tocable() { false }
  fn actuar() {
    this.y -= 0.75
    if this.y < SUPERFICIE { escenario.quitar(this) }
  }
}

// Un texto que se pone al día solo: se lo pide a un bloque cada vez que lo dibujan.
clase Cartel {
  const propiedad x = 400
  const propiedad y
  const propiedad alto = 24
  const propiedad color = "negro"
  const contenido

  fn texto() { this.contenido.call() }
}

objeto juego {
  let propiedad jugador = nuevo Jugador()
  let puntos = 0
  let vidas = 3

  fn empezar() {
    escenario.fondo("oceano")
    escenario.agregar(this.jugador)
    this.ponerCarteles()
    this.lanzarEnemigo()
    escenario.cada(150, || this.soltarBurbuja())
  }

  // Mejoras: el nivel y el marcador, en el cielo.
  fn ponerCarteles() {
    let avance = || `Nivel ${this.jugador.nivel()} · faltan ${this.jugador.pecesQueFaltan()}`
    escenario.agregar(nuevo Cartel(x = 140, y = 24, contenido = avance))
    escenario.agregar(nuevo Cartel(x = 440, y = 24, contenido = || `Puntos: ${this.puntos}`))
    escenario.agregar(nuevo Cartel(x = 720, y = 24, contenido = || `Vidas: ${this.vidas}`))
  }

  // Mejora: de 0 al empezar a 1 a los dos minutos. Con ella los peces son más, mayores y más veloces.
  fn dificultad() { (escenario.acto() / 7200).clamp(0, 1) }

  // El menor de dos sorteos, para que abunden los peces chicos.
  fn sortearNivel() {
    let niveles = (3 + 8 * this.dificultad()).round()
    [azar(niveles), azar(niveles)].min()
  }

  fn lanzarEnemigo() {
    let enemigo = nuevo Enemigo(
      x = 0,
      y = SUPERFICIE + 35 + azar(420),
      imagen = `pez${1 + azar(5)}`,
      nivel = this.sortearNivel(),
      sentido = [-1, 1].any_one(),
      apuro = 0.3 + azar(30) / 100 + 0.3 * this.dificultad(),
    )
    enemigo.ponerseEnLaOrilla()
    escenario.agregar(enemigo)
    escenario.despues((65 - 20 * this.dificultad()).round(), || this.lanzarEnemigo())
  }

  fn soltarBurbuja() {
    escenario.agregar(nueva Burbuja())
    escenario.sonar("burbujas")
  }

  fn sumarPuntos(puntos) { this.puntos += puntos }

  // Mejora: tres vidas.
  fn perderUnaVida() {
    escenario.quitar(this.jugador)
    this.vidas -= 1
    if this.vidas > 0 { this.darOtroPez() } else { this.terminar("Fin del juego", "fin") }
  }

  fn darOtroPez() {
    escenario.sonar("devorado")
    this.jugador = nuevo Jugador(nivel = this.jugador.nivel())
    this.jugador.protegerse()
    escenario.agregar(this.jugador)
  }

  // Mejora: el nivel máximo se festeja en otra pantalla.
  fn ganar() {
    escenario.vaciar()
    escenario.fondo("cielo")
    escenario.agregar(nuevo Pez(x = 400, y = 450, imagen = "payaso-abierto", nivel = NIVEL_MAXIMO))
    this.terminar("¡Ganaste!", "victoria")
  }

  fn terminar(titulo, sonido) {
    escenario.agregar(nuevo Cartel(y = 240, alto = 80, color = "amarillo", contenido = || titulo))
    escenario.agregar(nuevo Cartel(y = 330, alto = 36, contenido = || `Hiciste ${this.puntos} puntos`))
    escenario.sonar(sonido)
    escenario.detener()
  }
}

juego.empezar()
