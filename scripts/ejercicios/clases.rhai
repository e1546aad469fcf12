// Aquí va tu solución.

clase Raton {
  // Un atributo sin valor lo tiene que dar quien crea el objeto.
  const propiedad nombre
  let propiedad edad = 1

  // Faltan peso(), cumplirAños(), quesos(), comerQueso(gramos), iniciar(), madre() y cria(nombre).
}

clase Cueva {
  const propiedad capacidad

  // Faltan alojar(raton), lugares(), pesoTotal(), elMasPesado() y mudarA(otra).
}
