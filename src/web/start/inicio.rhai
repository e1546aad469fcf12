// Cambia lo que quieras, y presiona Ejecutar.

objeto pizza {
  let porciones = 8

  fn calorias() { this.porciones * 10 }
  fn morder() { this.porciones -= 1 }
}
