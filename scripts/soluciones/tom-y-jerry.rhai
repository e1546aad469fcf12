// Tom y Jerry, resuelto con objetos propios.

objeto tom {
  let energia = 50

  fn energia() { this.energia }
  fn energia(nueva) { this.energia = nueva }
  fn comer(raton) { this.energia += this.gananciaPor(raton) }
  fn correr(metros) { this.energia -= this.costoDe(metros) }
  fn velocidadMaxima() { 5 + this.energia / 10 }
  fn puedeComer(distancia) { this.costoDe(distancia) < this.energia }

  fn quiereComer(raton, distancia) {
    this.puedeComer(distancia) && this.costoDe(distancia) < this.gananciaPor(raton)
  }

  fn gananciaPor(raton) { 12 + raton.peso() }
  fn costoDe(metros) { metros / 2 }
}

objeto jerry {
  let edad = 2

  fn peso() { this.edad * 20 }
  fn edad() { this.edad }
  fn edad(nueva) { this.edad = nueva }
  fn cumplirAños() { this.edad += 1 }
}

objeto nibbles {
  fn peso() { 35 }
}
