// Juega por ti en las pruebas de peces.md. No hace falta que lo leas, ni que lo entregues.

objeto corrector {
  const propiedad sonidos = []
  const invitados = []
  fn con(prefijo) { escenario.actores().filter(|actor| this.imagenDe(actor).starts_with(prefijo)) }
  fn imagenDe(actor) { try { actor.imagen() } catch { "" } }
  fn jugador() { this.con("payaso").get(0) ?? throw "no hay ningún jugador en el escenario" }
  fn sinJugador() { for pez in this.con("payaso") { escenario.quitar(pez) } }
  fn invitar(x, y, nivel, sentido) {
    let pez = nuevo Enemigo(x = x, y = y, imagen = "pez1", nivel = nivel, sentido = sentido)
    this.admitir(pez)
    pez
  }

  fn admitir(pez) {
    this.invitados.push(pez)
    escenario.agregar(pez)
  }

  /// Deja pasar el tiempo, sin más enemigos que los invitados.
  fn esperar(actos, teclas) {
    for acto in 0..actos {
      for pez in this.con("pez") { if !this.invitados.contains(pez) { escenario.quitar(pez) } }
      if acto == 0 { escenario.avanzar(1, teclas) } else { escenario.avanzar(1, [], teclas) }
      for sonido in escenario.sonidos() { this.sonidos.push(sonido) }
    }

  }
  /// Cuánto cambian la x y la y del jugador en medio segundo con esa tecla apretada.
  fn nadar(tecla) {
    let antes = [this.jugador().x(), this.jugador().y()]
    this.esperar(30, [tecla])
    [this.jugador().x() - antes[0], this.jugador().y() - antes[1]]
  }

  /// Por dónde avanza más el jugador con esa tecla, después de un descanso.
  fn rumbo(tecla) {
    this.esperar(60, [])
    let avance = this.nadar(tecla).map(|pixeles| pixeles.abs().round())
    if avance[0] > avance[1] { "horizontal" } else if avance[0] < avance[1] { "vertical" } else { "diagonal" }
  }

  /// Pone un enemigo encima del jugador, y responde si desapareció.
  fn servir(nivel) {
    this.esperar(30, [])
    let pez = this.invitar(this.jugador().x(), this.jugador().y(), nivel, 1)
    this.esperar(3, [])
    !escenario.actores().contains(pez)
  }

  fn acosar() {
    for intento in 0..60 {
      this.invitados.clear()
      for pez in this.con("payaso") { this.invitar(pez.x(), pez.y(), pez.nivel() + 1, 1) }
      this.esperar(20, [])
    }

  }
  /// Mira el mar durante 50 segundos, y anota cómo era cada enemigo al aparecer.
  fn observar() {
    this.sinJugador()
    let vistos = conjunto()
    let notas = []
    for vez in 0..300 {
      for pez in this.con("pez").filter(|pez| !vistos.contains(pez)) {
        vistos.push(pez)
        notas.push(#{vez: vez, x: pez.x(), imagen: pez.imagen(), nivel: pez.nivel(), sentido: pez.sentido()})
      }

      escenario.avanzar(10)
    }

    notas
  }
}
