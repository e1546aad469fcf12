// The three ways to start a game.

import { find, onClick, reveal } from "../dom.ts";
import type { Game } from "../engine/protocol.ts";
import { isScript, type Projects } from "../work/projects.ts";
import type { World } from "../world.ts";
import type { Player } from "./player.ts";

export function setUpGames(
  world: World,
  player: Player,
  projects: Projects,
  bundledBots: string[],
  playOwnStage: () => void,
): void {
  const play = (game: Game) =>
    world.change((runner) =>
      player.play(game, runner).catch((error) => {
        reveal("console");
        throw error;
      }),
    );
  const bot = find("select", "bot");
  onClick("play-ocean", () => play({ kind: "ocean" }));
  onClick("play-bot", () => play({ kind: "bot", name: bot.value }));
  onClick("play-stage", playOwnStage);
  projects.watch(() => {
    const names = [...bundledBots, ...projects.ownFiles.filter(isScript)];
    if (bot.textContent !== names.join("")) {
      bot.replaceChildren(...names.map((name) => new Option(name)));
      // The bundled ones go from worst to best.
      bot.value = names.includes("bot.rhai") ? "bot.rhai" : (bundledBots.at(-1) ?? "");
    }
  });
}
