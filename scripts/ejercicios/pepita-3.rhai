// Aquí va tu solución. Pepita ya sabe lo de las etapas anteriores que hace falta.

objeto pepita {
  let energia = 0

  fn energia() { this.energia }
  fn energia(nueva) { this.energia = nueva }
  fn comer(comida) { this.energia += comida.calorias() }
  fn volar(km) { this.energia -= km + 10 }
  fn estaFeliz() { this.energia.between(80, 120) }

  // Falta haceLoQueQuieras().
}

objeto alpiste {
  fn calorias() { 5 }
}

// Faltan manzana, mijo y canelones.
