// Una partida de los peces, primero a mano y después con un bot.
// Se ejecuta con: pepita scripts/peces.rhai
import "gloton" as gloton

let partida = nuevoOceano(6)
partida.ponerPez(500, 350, 0, "izquierda")
partida.avanzar(30, "derecha")
print(`Sonidos: ${partida.sonidos()}`)

partida.avanzar(600, "abajo-izquierda")
partida.mostrar()

partida.jugar(|mar| gloton::decidir(mar))
print(`Final: ${partida.estado()}, con ${partida.marcador()} puntos`)
