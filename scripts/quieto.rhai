// El bot más simple: no se mueve nunca.
// Un bot es una función que en cada acto mira el mar y responde una dirección.
fn decidir(mar) {
  "quieto"
}
