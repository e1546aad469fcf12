// Incluye los dos extremos, y va hacia atrás si el primero es mayor.
fn rango_entre(desde, hasta) {
  if desde <= hasta { desde..=hasta } else { (hasta..=desde).reversed() }
}

// Negativo si uno va antes. Los textos van por el código de sus letras: "Z" antes que "a".
fn orden_entre(uno, otro) {
  if type_of(uno) != "string" { return uno - otro }
  let diferencias = uno.chars().zip(otro.chars(), |a, b| a.to_int() - b.to_int())
  diferencias.find(|diferencia| diferencia != 0) ?? uno.len() - otro.len()
}

// Una posición negativa es un error, en vez de contar desde el final.
fn elemento_en(coleccion, lugar) {
  if type_of(coleccion) == "array" && lugar < 0 { throw "la posición es negativa" }
  coleccion[lugar]
}

// Incluye los dos extremos, y va hacia atrás si el primero es mayor.
fn parte_de_lista(lista, desde, hasta) {
  let parte = lista.take(desde.max(hasta) + 1).drop(desde.min(hasta))
  if desde <= hasta { parte } else { parte.reversed() }
}

// Desde la menor de las dos posiciones hasta la mayor, que no se incluye.
fn parte_de_texto(texto, desde, hasta) {
  afirmar(desde >= 0 && hasta >= 0, "la posición es negativa")
  texto.sub_string(desde.min(hasta), (hasta - desde).abs())
}

fn quitar_todos(coleccion, otros) { otros.for_each(|otro| coleccion.remove(otro)) }

fn copia_sin(coleccion, elemento) { coleccion.filter(|otro| otro != elemento) }

fn veces_en(coleccion, elemento) { coleccion.count(|otro| otro == elemento) }

fn limitado_a(n, uno, otro) { n.clamp(uno.min(otro), uno.max(otro)) }

fn fecha_de_hoy() { hoy() }

// Los días que ese mes no tiene pasan al siguiente.
fn meses_antes(dia, meses) { fecha(dia.año(), dia.mes(), 1).masMeses(-meses).masDias(dia.dia() - 1) }

fn azar_entre(desde, hasta) { desde + (hasta - desde) * azar(100000) / 100000 }
