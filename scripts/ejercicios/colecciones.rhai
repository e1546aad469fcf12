// Aquí va tu solución.

objeto despensa {
  const propiedad comidas = []

  fn guardar(comida) { this.comidas.push(comida) }

  // Faltan sacar(comida), cuantasDe(comida), calorias(), laMejor(), nutritivas(), etiquetas(),
  // deMenorAMayor(), tieneAlgoDe(calorias), esLiviana(), variedades(), faltantes(pedido),
  // disponibles(pedido) y servirTodo(ave).
}
