// El correo de las aves.

// Los envíos

objeto granero {
  fn distancia() { 5 }
}

objeto faro {
  let propiedad hayTormenta = false

  fn distancia() { if this.hayTormenta { 30 } else { 20 } }
}

clase Envio {
  const propiedad destino

  fn distancia() { this.destino.distancia() }
  fn precio() { 2 * this.distancia() + this.recargo() }
  fn peso()
  fn recargo()
}

clase Carta hereda Envio {
  const hojas = 1

  fn peso() { 5 * this.hojas }
  fn recargo() { 0 }
}

clase Paquete hereda Envio {
  const cosas = []

  fn agregar(cosa) { this.cosas.push(cosa) }
  fn peso() { 20 + this.cosas.sum(|cosa| cosa.peso()) }
  fn recargo() { this.peso() / 10 }
}

clase PaqueteFragil hereda Paquete {
  fn peso() { super.peso() + 30 }
  fn precio() { super.precio() * 2 }
}

// Las repartidoras

clase EnvioImposible hereda Error { }

clase Repartidora {
  let propiedad energia = 100

  fn puedeLlevar(envio) { envio.distancia() <= this.energia && envio.peso() <= this.cargaMaxima() }

  fn llevar(envio) {
    if !this.puedeLlevar(envio) { throw nuevo EnvioImposible(message = "no puede llevarlo") }
    this.energia -= envio.distancia()
  }

  fn cargaMaxima()
}

clase Golondrina hereda Repartidora {
  fn cargaMaxima() { 20 }
}

clase Garza hereda Repartidora {
  fn cargaMaxima() { 2 * this.energia }
}

objeto pepita hereda Golondrina {
  fn puedeLlevar(envio) { super.puedeLlevar(envio) && envio.distancia() <= 25 }
}

// Las oficinas

clase Oficina {
  const repartidoras = []
  const propiedad pendientes = []
  const cobros = []

  fn contratar(repartidora) { this.repartidoras.push(repartidora) }
  fn recibir(envio) { this.pendientes.push(envio) }
  fn elMasPesado() { this.pendientes.max(|envio| envio.peso()) }
  fn destinos() { this.pendientes.map(|envio| envio.destino()).to_set() }
  fn recaudacion() { this.cobros.sum() }
  fn candidatas(envio) { this.repartidoras.filter(|repartidora| repartidora.puedeLlevar(envio)) }
  fn puedeDespachar(envio) { !this.candidatas(envio).is_empty() }

  fn despachar(envio) {
    if !this.puedeDespachar(envio) { throw nuevo EnvioImposible(message = "nadie puede llevarlo") }
    this.candidatas(envio).max(|repartidora| repartidora.energia()).llevar(envio)
    this.pendientes.remove(envio)
    this.cobros.push(envio.precio())
  }

  fn despacharTodo() {
    for envio in this.pendientes {
      if this.puedeDespachar(envio) { this.despachar(envio) }
    }
  }
}
