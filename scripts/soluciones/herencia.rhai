// Lo común está en Ave, y cada hija dice solo en qué se diferencia.

clase Ave {
  let propiedad energia = 100

  fn comer(comida) { this.energia += comida.calorias() }

  fn volar(km) {
    if this.gasto(km) > this.energia { throw "no le alcanza la energía" }
    this.energia -= this.gasto(km)
  }

  fn gasto(km)
}

clase Golondrina hereda Ave {
  fn gasto(km) { 10 + km }
}

clase Paloma hereda Ave {
  fn gasto(km) { 2 * km }
}

clase Colibri hereda Ave {
  fn gasto(km) { 5 * km }
}

clase Mensajera hereda Paloma {
  const propiedad cartas = []

  fn cargar(carta) { this.cartas.push(carta) }
  fn gasto(km) { super.gasto(km) + 3 * this.cartas.len() }

  fn volar(km) {
    super.volar(km)
    this.cartas.clear()
  }
}

objeto pepita hereda Golondrina(energia = 20) {
  fn comer(comida) {
    super.comer(comida)
    super.comer(comida)
  }
}
