// Pepita completa, resuelta con objetos propios. Sirve para las etapas 2 y 3.

objeto pepita {
  let energia = 0

  fn energia() { this.energia }
  fn energia(nueva) { this.energia = nueva }
  fn comer(comida) { this.energia += comida.calorias() }

  fn volar(km) {
    if km < 0 { throw "no se puede volar una distancia negativa" }
    this.energia -= km + 10
  }

  fn estaCansada() { this.energia < 50 }
  fn estaDebil() { this.estaCansada() }
  fn estaFeliz() { this.energia.between(80, 120) }

  fn cuantoQuiereVolar() {
    let km = this.energia / 5
    if this.energia.between(300, 400) { km += 10 }
    if this.energia % 20 == 0 { km += 15 }
    km
  }

  fn haceLoQueQuieras() {
    if this.estaDebil() {
      this.comer(alpiste)
    } else if this.estaFeliz() {
      this.volar(8)
    }
  }
}

objeto alpiste {
  fn calorias() { 5 }
}

objeto manzana {
  fn calorias() { 80 }
}

objeto mijo {
  let mojado = false

  fn calorias() { if this.mojado { 15 } else { 20 } }
  fn mojarse() { this.mojado = true }
  fn secarse() { this.mojado = false }
  fn estaMojado() { this.mojado }
}

objeto canelones {
  let salsa = false
  let queso = false

  fn calorias() {
    let calorias = 20
    if this.salsa { calorias += 5 }
    if this.queso { calorias += 7 }
    calorias
  }

  fn ponerSalsa() { this.salsa = true }
  fn sacarSalsa() { this.salsa = false }
  fn ponerQueso() { this.queso = true }
  fn sacarQueso() { this.queso = false }
  fn tieneSalsa() { this.salsa }
  fn tieneQueso() { this.queso }
}
