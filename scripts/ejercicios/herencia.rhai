// Aquí va tu solución.

clase Ave {
  let propiedad energia = 100

  // Faltan comer(comida), volar(km) y el método abstracto gasto(km).
}

clase Golondrina hereda Ave { }

clase Paloma hereda Ave { }

clase Colibri hereda Ave { }

// Faltan el gasto de cada especie, la clase Mensajera y el objeto pepita.
