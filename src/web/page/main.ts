// Starts the engine, opens a project, and sets each pane to draw it.

import { keepChecking } from "./checking.ts";
import { fail } from "./dom.ts";
import { startEngine } from "./engine/engine.ts";
import { setUpConsole } from "./panes/console.ts";
import { setUpDiagram } from "./panes/diagram.ts";
import { setUpEditor } from "./panes/editor.ts";
import { setUpFiles } from "./panes/files.ts";
import { setUpFrame } from "./panes/frame.ts";
import { setUpGames } from "./panes/games.ts";
import { setUpGaps } from "./panes/gaps.ts";
import { setUpPrompt } from "./panes/prompt.ts";
import { setUpStatement } from "./panes/statement.ts";
import { setUpTests } from "./panes/tests.ts";
import { migrate } from "./work/legacy.ts";
import { followLink } from "./work/links.ts";
import { openLast } from "./work/projects.ts";
import { loadSettings } from "./work/storage.ts";
import { keepWorld } from "./world.ts";

async function start(): Promise<void> {
  const engine = startEngine();
  // Storage is read while the engine is being compiled.
  await Promise.all([engine, migrate(engine).then(loadSettings)]);
  await openLast();
  await followLink();
  addEventListener("hashchange", followLink);
  keepWorld();
  keepChecking();
  // The worker gets its first job here, and does it while the panes are drawn.
  await Promise.resolve();

  setUpStatement();
  setUpTests();
  setUpGaps();
  setUpConsole();
  setUpDiagram();
  setUpGames();
  setUpFiles();
  const [prompt, editor] = [setUpPrompt(), setUpEditor()];
  // What is out of sight cannot take the keyboard.
  document.documentElement.classList.remove("blank");
  setUpFrame(prompt, editor);
}

start().catch((error) => fail(error?.message ?? `${error}`));
