// La despensa de Pepita, con los mensajes de las listas y de los conjuntos.

objeto despensa {
  const propiedad comidas = []

  fn guardar(comida) { this.comidas.push(comida) }
  fn sacar(comida) { this.comidas.remove(comida) }
  fn cuantasDe(comida) { this.comidas.count(|otra| otra == comida) }

  fn calorias() { this.comidas.sum(|comida| comida.calorias()) }
  fn laMejor() { this.comidas.max(|comida| comida.calorias()) }
  fn nutritivas() { this.comidas.filter(|comida| comida.calorias() >= 20) }
  fn etiquetas() { this.comidas.map(|comida| comida.calorias()) }
  fn deMenorAMayor() { this.comidas.sorted(|comida| comida.calorias()) }
  fn tieneAlgoDe(calorias) { this.comidas.some(|comida| comida.calorias() >= calorias) }
  fn esLiviana() { !this.tieneAlgoDe(50) }

  fn variedades() { this.comidas.to_set() }
  fn faltantes(pedido) { pedido.difference(this.variedades()) }
  fn disponibles(pedido) { pedido.intersection(this.variedades()) }

  fn servirTodo(ave) {
    this.comidas.for_each(|comida| ave.comer(comida))
    this.comidas.clear()
  }
}
