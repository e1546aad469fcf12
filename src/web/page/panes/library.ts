// The list of exercises, and of the projects that came from a file or a link.

import { askText, choose, showDialog } from "../dialogs.ts";
import { button, draw, icon, iconButton, make, marked } from "../dom.ts";
import { bundled, read } from "../engine/engine.ts";
import { type Card, state, update } from "../store.ts";
import { clearAll, downloadAll } from "../work/downloads.ts";
import * as projects from "../work/projects.ts";
import * as storage from "../work/storage.ts";

const KEEPING =
  "Tu trabajo se guarda solo en este navegador, y lo ve quien lo use después. Descárgalo para no " +
  "perderlo: Safari lo olvida tras una semana sin uso, y una ventana privada, al cerrarla.";

async function createEmpty(): Promise<void> {
  const objection = (name: string) => (name ? undefined : "Falta el nombre.");
  const title = await askText("Proyecto nuevo", "Nombre del proyecto", "", "Crear", objection);
  if (title === undefined) return;
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "proyecto";
  const text = `# ${title}\n\nEscribe tu programa, y presiona **Ejecutar**.\n`;
  await projects.create({ title, statement: `${name}.md`, given: new Map() }, [
    [`${name}.md`, text],
    [`${name}.rhai`, ""],
  ]);
  update({ pane: "editor" });
}

async function discard({ id, title }: Card): Promise<void> {
  const question = `Se borra «${title}» con todos sus archivos, y no se puede deshacer.`;
  const choice = await choose("¿Borrar el proyecto?", question, ["Cancelar", "Borrar"]);
  if (choice === "Borrar") await projects.discard(id);
  await showLibrary();
}

export async function showLibrary(): Promise<void> {
  const [cards, scores] = await Promise.all([projects.cards(), storage.read<string>("score/")]);
  if (document.querySelector("dialog.library[open]")) return;
  const closing = (action: () => void) => () => {
    dialog.close();
    action();
  };
  const item = (card: Card) => {
    const exercise = bundled.exercises.find(({ name }) => name === card.id);
    const picture = exercise && draw(read("picture", { name: exercise.picture, side: 72 }));
    const [name, score] = [exercise?.name ?? card.statement, scores.get(card.id)];
    const detail = make("small", {}, score ? `${name} · pasan ${score}` : name);
    const words = make("span", {}, make("b", {}, card.title), detail);
    const onclick = closing(() => projects.open(card.id));
    const opener = make("button", { onclick }, picture ?? icon("book"), words);
    const remover = iconButton(
      "trash",
      `Borrar ${card.title}`,
      closing(() => discard(card)),
    );
    const isOpen = card.id === state.project.id;
    marked(opener, { "aria-current": isOpen });
    return make("li", { className: isOpen ? "open" : "" }, opener, exercise ? "" : remover);
  };
  const own = cards.filter(({ id, exercise }) => id !== exercise).reverse();
  const dialog = showDialog(
    "Ejercicios",
    "library",
    make("ul", { className: "cards" }, ...[...own, ...projects.bundledCards()].map(item)),
    make(
      "p",
      {},
      "¿Te dieron un enunciado, una carpeta o un zip? Arrástralo a esta página, o usa Abrir.",
    ),
    make("p", {}, KEEPING),
    make(
      "p",
      { className: "row" },
      button("Proyecto nuevo", closing(createEmpty), "plain"),
      button("Descargar todo", closing(downloadAll), "plain"),
      button("Borrar todo", closing(clearAll), "plain"),
    ),
  );
}
