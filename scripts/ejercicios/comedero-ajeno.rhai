// Un comedero correcto, escrito de otra manera. Tus pruebas tienen que pasar también con él.
// No hace falta que lo leas, ni que lo entregues.

objeto comedero {
  const movimientos = []

  fn gramos() { this.movimientos.sum() }
  fn cargar(gramos) { this.anotar(gramos.min(100 - this.gramos())) }
  fn estaBajo() { this.gramos() < 20 }
  fn racionPara(peso) { if peso <= 30 { 10 } else { 15 } }
  fn servir(peso) { this.anotar(-this.racionPara(peso)) }

  fn anotar(cambio) {
    afirmar(this.gramos() + cambio >= 0, "no alcanza")
    this.movimientos.push(cambio)
  }
}
