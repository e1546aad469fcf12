// Huye si tiene cerca un pez más grande. Si no, persigue al más cercano que pueda comer.
fn decidir(mar) {
  let amenaza = mar.amenazaMasCercana()
  let presa = mar.presaMasCercana()
  if amenaza != () && mar.distanciaA(amenaza) < 30 {
    mar.lejosDe(amenaza)
  } else if presa != () {
    mar.hacia(presa)
  } else {
    "quieto"
  }
}
