// Aquí va tu solución.

// Un tipo de error propio. Se atrapa con: try { … } catch (e: SinEnergia) { … }
clase SinEnergia hereda Error { }

objeto tom {
  let energia = 50

  fn energia() { this.energia }
  fn correr(metros) { this.energia -= metros / 2 }
  fn comer(raton) { this.energia += raton.peso() }

  // A correr y a comer les faltan sus errores.
  // Faltan puedeCorrer(metros), cazar(raton, metros) y una forma de tomar leche.
}

// Falta la dueña.
