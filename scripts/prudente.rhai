// Va hacia su presa solo si el camino es seguro. Si no lo es, busca otro que lo sea.
fn decidir(mar) {
  let presa = mar.presaMasCercana()
  let deseo = if presa == () { "quieto" } else { mar.hacia(presa) }

  // Cuando ningún camino es seguro por mucho tiempo, se conforma con menos.
  for actos in [48, 24, 12, 4] {
    if mar.esSeguro(deseo, actos) { return deseo }
    for direccion in salidas() {
      if mar.esSeguro(direccion, actos) { return direccion }
    }
  }
  deseo
}

fn salidas() {
  ["quieto", "arriba", "abajo", "arriba-izquierda", "arriba-derecha",
   "abajo-izquierda", "abajo-derecha", "izquierda", "derecha"]
}
