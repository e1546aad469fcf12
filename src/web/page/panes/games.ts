// The three ways to start a game. Each shows only in a project that has a use for it.

import { find } from "../dom.ts";
import { bundled, read } from "../engine/engine.ts";
import type { Game } from "../engine/protocol.ts";
import { Runner } from "../engine/runner.ts";
import { play } from "../games/player.ts";
import { type State, state, update, watch } from "../store.ts";
import { log, world } from "../world.ts";

const selector = find("select", "bot");
/** The one that the student has picked from the list, in this project. */
let picked: string | undefined;

/** The fish game has a world of its own. */
async function playApart(game: Game): Promise<void> {
  const { project } = state;
  const runner = new Runner(
    () => project,
    (notice) => "print" in notice && log({ said: notice.print }),
  );
  // Its window shows any error.
  await play(game, runner).catch(() => {});
  runner.close();
}

function drawTiles({ survey: { bots, hasFish, hasStage }, file = "" }: State): void {
  const names = [...bots, ...bundled.bots];
  selector.replaceChildren(...names.map((name) => new Option(name)));
  selector.value =
    [picked, file, bots[0]].find((it) => it && names.includes(it)) ?? `${names.at(-1)}`;
  find("b", "bot-label").textContent = `Ver jugar a ${selector.value}`;
  for (const part of document.querySelectorAll<HTMLElement>(".fish")) part.hidden = !hasFish;
  find("button", "play-stage").hidden = !hasStage;
  document.body.classList.toggle("no-games", !hasFish && !hasStage);
}

export function setUpGames(): void {
  const onTile = (id: string, start: () => void) =>
    find("button", id).addEventListener("click", ({ detail: clicks }) => {
      if (clicks < 2 && !find("dialog", "game").open) start();
    });
  onTile("play-ocean", () => playApart("ocean"));
  onTile("play-stage", () => world.playStage());
  onTile("play-bot", () => {
    // The bot may have been written a moment ago.
    update({ survey: read("survey", {}, state.project) });
    void playApart({ bot: selector.value });
  });
  selector.addEventListener("change", () => {
    picked = selector.value;
    drawTiles(state);
  });
  watch(
    ({ project }) => [project.id],
    () => {
      picked = undefined;
    },
  );
  watch(({ survey, file }) => [file, survey.hasFish, survey.hasStage, ...survey.bots], drawTiles);
}
