// Starts the engine, and joins the page's parts to it and to one another.

import { draw, find, onClick, reveal, tell } from "./dom.ts";
import { loadProgram } from "./engine/program.ts";
import { Reader } from "./engine/reader.ts";
import { setUpGames } from "./games/menu.ts";
import { Player } from "./games/player.ts";
import { Speaker } from "./games/speaker.ts";
import { Console } from "./panes/console.ts";
import { showDiagram } from "./panes/diagram.ts";
import { Editor } from "./panes/editor.ts";
import { setUpFiles } from "./panes/files.ts";
import { setUpLibrary } from "./panes/library.ts";
import { print } from "./panes/log.ts";
import { StatementPane } from "./panes/statement.ts";
import { setUpLinks } from "./work/links.ts";
import { Projects } from "./work/projects.ts";
import { setUpTransfer } from "./work/transfer.ts";
import { World } from "./world.ts";

function drawPictures(reader: Reader): void {
  for (const canvas of document.querySelectorAll<HTMLCanvasElement>("canvas[data-picture]")) {
    draw(
      reader.call("picture", { name: canvas.dataset.picture ?? "", side: canvas.width }),
      canvas,
    );
  }
  find("link", "favicon").href = find("canvas", "logo").toDataURL();
}

async function start(): Promise<void> {
  const program = await loadProgram();
  const reader = new Reader(program.module);
  const bundled = reader.call("bundled", {});
  const projects = new Projects(bundled.exercises);

  const setBusy = (isBusy: boolean) => {
    find("div", "log").ariaBusy = `${isBusy}`;
  };
  const world = new World(program, reader, projects, { print, draw: showDiagram, setBusy });
  // The worker starts, and draws the first diagram, while the rest is set up.
  const firstDiagram = world.change(async () => {});
  await setUpLinks(projects);

  const player = new Player(new Speaker(bundled.sampleRate));
  const console = new Console(reader, projects, world, player);
  const statement = new StatementPane(program, reader, projects, (entries) =>
    console.type(entries),
  );
  const load = async (script: string | undefined) => {
    reveal("console");
    world.stop();
    if (script === undefined) tell("No hay ningún archivo .rhai para ejecutar.");
    return script !== undefined && console.load(script);
  };
  const run = async () => {
    const [, score] = await Promise.all([load(editor.scripts[0]), statement.check()]);
    // On a phone, the statement and its verdicts are out of sight.
    if (score) print([["dim", `pruebas del enunciado: pasan ${score}`]]);
  };
  const editor: Editor = new Editor(reader, projects, world, run);
  onClick("run", run);
  setUpFiles(projects, editor);
  setUpTransfer(projects, reader, (file) => {
    editor.show(file);
    reveal("editor");
  });
  setUpLibrary(reader, projects, bundled.exercises);
  setUpGames(world, player, projects, bundled.bots, async () => {
    const usesStage = (file: string) => projects.files.get(file)?.toString().includes("escenario");
    if (await load(editor.scripts.find(usesStage) ?? editor.scripts[0])) console.enter(":jugar");
  });

  for (const tab of find("nav", "panes").querySelectorAll("button")) {
    tab.addEventListener("click", () => reveal(tab.value));
  }
  find("span", "version").textContent = bundled.version;
  // Ornaments wait until the page can answer.
  await firstDiagram;
  setTimeout(() => drawPictures(reader), 50);
}

start().catch((error) => {
  tell(`pepita no pudo arrancar en este navegador. Prueba con uno más nuevo. (${error})`);
});
