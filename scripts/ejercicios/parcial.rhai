// Aquí va tu solución. Conviene ir parte por parte, y probar cada una antes de seguir.

objeto granero {
  fn distancia() { 5 }
}

// Los envíos: faltan faro, Envio, Carta, Paquete y PaqueteFragil.

// Las repartidoras: faltan Repartidora, Golondrina, Garza, pepita y EnvioImposible.

// Las oficinas: falta Oficina.
