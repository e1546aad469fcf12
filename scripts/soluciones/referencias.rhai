// Roque y Ana, que comparten un ave y a veces una bolsa.

objeto roque {
  let propiedad ave = pepita
  const propiedad bolsa = []

  fn entrenar() { this.ave.volar(5) }
  fn guardar(comida) { this.bolsa.push(comida) }
  fn vaciarBolsa() { this.bolsa.clear() }
}

objeto ana {
  let propiedad ave = pepita
  let bolsa = []

  fn alimentar() { this.ave.comer(manzana) }

  fn intercambiarCon(persona) {
    let mia = this.ave
    this.ave = persona.ave()
    persona.ave(mia)
  }

  fn bolsa() { this.bolsa }
  fn guardar(comida) { this.bolsa.push(comida) }
  fn usarBolsaDe(persona) { this.bolsa = persona.bolsa() }
  fn copiarBolsaDe(persona) { this.bolsa = persona.bolsa().copy() }
  fn estrenarBolsa() { this.bolsa = [] }
}

objeto pepona {
  let energia = 200

  fn energia() { this.energia }
  fn comer(comida) { this.energia += comida.calorias() / 2 }
  fn volar(km) { this.energia -= km }
}
