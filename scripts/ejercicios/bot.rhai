// Aquí va tu bot. Por ahora no se mueve.

fn decidir(mar) {
  "quieto"
}
