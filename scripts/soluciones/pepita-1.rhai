// La primera etapa de Pepita, resuelta con objetos propios.

objeto pepita {
  let energia = 100

  fn energia() { this.energia }
  fn comer(comida) { this.energia += comida.calorias() }
  fn volar(km) { this.energia -= km + 10 }
  fn estaCansada() { this.energia < 50 }
  fn estaFeliz() { this.energia.between(80, 120) }
}

objeto alpiste {
  fn calorias() { 5 }
}
