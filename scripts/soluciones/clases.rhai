// Ratones y cuevas: una clase para cada idea, y tantas instancias como hagan falta.

clase Raton {
  const propiedad nombre
  let propiedad edad = 1
  const propiedad madre = ()
  const propiedad quesos = []

  fn iniciar() {
    if this.edad < 0 { throw "la edad no puede ser negativa" }
  }

  fn peso() { this.edad * 10 + this.quesos.sum() }
  fn cumplirAños() { this.edad += 1 }
  fn comerQueso(gramos) { this.quesos.push(gramos) }
  fn cria(nombre) { nuevo Raton(nombre = nombre, edad = 0, madre = this) }
}

clase Cueva {
  const capacidad
  const habitantes = []

  fn lugares() { this.capacidad - this.habitantes.len() }
  fn pesoTotal() { this.habitantes.sum(|raton| raton.peso()) }
  fn elMasPesado() { this.habitantes.max(|raton| raton.peso()) }

  fn alojar(raton) {
    if this.lugares() == 0 { throw "la cueva está llena" }
    this.habitantes.push(raton)
  }

  fn mudarA(otra) {
    if otra.lugares() < this.habitantes.len() { throw "no hay lugar para todos" }
    this.habitantes.for_each(|raton| otra.alojar(raton))
    this.habitantes.clear()
  }
}
