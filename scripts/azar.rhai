// Nada sin mirar, y cada medio segundo sortea otra dirección.
// El objeto recuerda el rumbo de un acto al siguiente.
objeto timon {
  const direcciones = ["arriba", "abajo", "izquierda", "derecha"]
  let rumbo = "quieto"

  fn rumbo() { this.rumbo }
  fn sortear(mar) { this.rumbo = this.direcciones[mar.azar(4)] }
}

fn decidir(mar) {
  if mar.acto() % 30 == 0 { timon.sortear(mar) }
  timon.rumbo()
}
