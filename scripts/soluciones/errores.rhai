// Tom se niega con errores, y su dueña atrapa solo el que sabe resolver.

clase SinEnergia hereda Error { }

objeto tom {
  let energia = 50

  fn energia() { this.energia }
  fn costoDe(metros) { metros / 2 }
  fn puedeCorrer(metros) { this.costoDe(metros) <= this.energia }
  fn tomarLeche() { this.energia += 10 }

  fn correr(metros) {
    if metros < 0 { throw "la distancia no puede ser negativa" }
    if !this.puedeCorrer(metros) {
      throw nuevo SinEnergia(message = `faltan ${this.costoDe(metros) - this.energia} de energía`)
    }
    this.energia -= this.costoDe(metros)
  }

  fn comer(raton) {
    this.validarHambre()
    this.energia += raton.peso()
  }

  fn cazar(raton, metros) {
    this.validarHambre()
    this.correr(metros)
    this.comer(raton)
  }

  fn validarHambre() {
    if this.energia > 100 { throw "tom está lleno" }
  }
}

objeto dueña {
  fn mandarACazar(raton, metros) {
    try { tom.cazar(raton, metros) } catch (e: SinEnergia) { tom.tomarLeche() }
  }
}
