// El comedero arreglado: primero valida, y después cambia.

objeto comedero {
  let gramos = 0

  fn gramos() { this.gramos }
  fn cargar(gramos) { this.gramos = (this.gramos + gramos).min(100) }
  fn estaBajo() { this.gramos < 20 }
  fn racionPara(peso) { if peso > 30 { 15 } else { 10 } }

  fn servir(peso) {
    if this.racionPara(peso) > this.gramos { throw "no alcanza" }
    this.gramos -= this.racionPara(peso)
  }
}
