// A game on the screen. The engine acts and draws, and this passes it the keys and the time.

import { draw, find, marked, onClick, styled } from "../dom.ts";
import { explain } from "../engine/engine.ts";
import type { Game, Runs } from "../engine/protocol.ts";
import type { Runner } from "../engine/runner.ts";
import { Keys } from "./keys.ts";
import { Speaker } from "./speaker.ts";

/** After the window closes, an act that takes longer than this is taken never to end. */
const PATIENCE_MS = 1000;

const dialog = find("dialog", "game");
const screen = find("canvas", "screen");
const help = find("p", "game-help");
const keys = new Keys(dialog);
const speaker = new Speaker();
let playing: Game | undefined;
let isPaused = false;

function pause(paused: boolean): void {
  isPaused = paused;
  speaker.pause(paused);
  marked(find("button", "pause"), { "aria-pressed": paused });
  if (paused) help.textContent = "EN PAUSA · para seguir, toca la imagen o aprieta p";
}

onClick("pause", () => playing && pause(!isPaused));
addEventListener("blur", () => playing && pause(true));
dialog.addEventListener("click", ({ target }) => {
  if (target !== find("input", "letters")) screen.focus();
  if (target !== screen || !playing) return;
  if (isPaused) pause(false);
  else if (playing === "ocean") keys.tap("Enter");
});

function open(game: Game): void {
  const title = { ocean: "Los peces", stage: "Tu escenario" };
  find("h2", "game-title").textContent =
    typeof game === "string" ? title[game] : `Juega ${game.bot}`;
  find("div", "game-error").replaceChildren();
  help.textContent = "";
  screen.width = 0;
  dialog.classList.add("blank");
  if (!dialog.open) dialog.showModal();
}

/** It stays until the window is closed on purpose. */
export function showFailure(game: Game, error: Runs): void {
  if (!dialog.open) open(game);
  find("div", "game-error").replaceChildren(marked(styled(error, "verdict"), { tabindex: 0 }));
}

/** Ends when the player leaves, and fails if the game does. */
export async function play(game: Game, runner: Runner): Promise<void> {
  open(game);
  speaker.wake();
  let watchdog: number | undefined;
  dialog.onclose = () => {
    watchdog = window.setTimeout(() => runner.stop(), PATIENCE_MS);
  };
  try {
    const error = await runner.call("play", { game });
    if (error && dialog.open) showFailure(game, error);
    playing = game;
    await loop(game, runner);
    dialog.onclose = null;
    dialog.close();
  } catch (error) {
    if (dialog.open) showFailure(game, explain(error));
    help.textContent = "Esc: salir";
    throw error;
  } finally {
    playing = undefined;
    dialog.onclose = null;
    clearTimeout(watchdog);
    speaker.hush();
    await runner.call("quit", {});
  }
}

/** The page has the one pause. While a student's game runs, `p` is a key like any other. */
function isPauseKey(key: string, game: Game): boolean {
  const isBot = typeof game === "object";
  return (/^p$/i.test(key) && (game !== "stage" || isPaused)) || (key === " " && isBot);
}

async function loop(game: Game, runner: Runner): Promise<void> {
  const start = performance.now();
  dialog.classList.remove("blank");
  screen.focus();
  pause(false);
  keys.take();
  let events: ReturnType<Keys["take"]> = [];
  while (dialog.open) {
    const now = await new Promise(requestAnimationFrame);
    for (const event of keys.take()) {
      if (event.isDown && isPauseKey(event.key, game)) pause(!isPaused);
      else if (!isPaused || !event.isDown || event.key === "q") events.push(event);
    }
    if (isPaused && !events.some(({ key, isDown }) => isDown && key === "q")) continue;
    const asked = { keys: events, seconds: (now - start) / 1000, music: speaker.wantsMusic };
    events = [];
    const frame = await runner.call("advance", asked);
    if (!frame) return;
    draw(frame.picture, screen);
    speaker.play(frame);
    if (!isPaused && help.textContent !== frame.help) help.textContent = frame.help;
  }
}
