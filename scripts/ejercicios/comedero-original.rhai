// El comedero tal como llegó, con su error. No lo cambies: tus pruebas tienen que fallar con él.

objeto comedero {
  let gramos = 0

  fn gramos() { this.gramos }
  fn cargar(gramos) { this.gramos = (this.gramos + gramos).min(100) }
  fn estaBajo() { this.gramos < 20 }
  fn racionPara(peso) { if peso > 30 { 15 } else { 10 } }

  fn servir(peso) {
    this.gramos -= this.racionPara(peso)
    if this.gramos < 0 { throw "no alcanza" }
  }
}
