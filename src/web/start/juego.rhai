// Un juego con dos objetos. Pruébalo con «Jugar mi escenario», y después cámbialo.

objeto ave {
  let propiedad x = 200
  let propiedad y = 300
  let propiedad espejado = false

  fn imagen() { "pepita" }

  fn actuar() {
    if escenario.apretada("arriba") { this.y -= 5 }
    if escenario.apretada("abajo") { this.y += 5 }
    if escenario.apretada("izquierda") { this.volar(-5) }
    if escenario.apretada("derecha") { this.volar(5) }
  }

  fn volar(distancia) {
    this.x += distancia
    this.espejado = distancia < 0
  }
}

objeto fruta {
  let propiedad x = 600
  let propiedad y = 300

  fn imagen() { "manzana" }

  fn chocar(otro) {
    escenario.sonar("mordisco1")
    this.x = (50..750).any_one()
    this.y = (50..550).any_one()
  }
}

escenario.fondo("cielo")
escenario.agregar(ave)
escenario.agregar(fruta)
