// What has been said at the prompt.

import { button, find, image, make, onClick, styled, when } from "../dom.ts";
import { read } from "../engine/engine.ts";
import { stepsButton } from "../steps/window.ts";
import { type LogItem, type Moment, type Session, update, watch } from "../store.ts";
import { world } from "../world.ts";

const LETTER_PIXELS = 8;

const log = find("div", "log");
const scroller = find("div", "scroller");
let drawn: LogItem[] = [];
let isScrollDue = false;

function renderEntry(entry: string, moment: Moment | undefined): HTMLElement {
  const shown = styled(read("highlight", { before: "", text: entry }), "entry");
  if (moment && !/^\s*:(?!pasos\s)/.test(entry)) shown.append(stepsButton({ entry, moment }, ""));
  return shown;
}

function render(item: LogItem): HTMLElement {
  if ("divider" in item) return make("p", { className: "divider" }, item.divider);
  if ("svg" in item) return image("diagrama.svg", item.svg, "Diagrama de objetos");
  if ("entry" in item) return renderEntry(item.entry, item.moment);
  const [style, start] = item.said[0] ?? [];
  return styled(item.said, `said starts-${style} ${start?.match(/^[┌╭]/) ? "drawing" : ""}`);
}

/** Items only ever join the log at its end, and leave it at its start. */
function drawLog(items: LogItem[]): void {
  const first = items[0] ? drawn.indexOf(items[0]) : -1;
  const gone = first < 0 ? drawn.length : first;
  for (let count = 0; count < gone; count++) log.firstChild?.remove();
  log.append(...items.slice(drawn.length - gone).map(render));
  drawn = items;
  scrollToEnd();
}

/** Scrolling lays out the page, so it is done once for all that is printed in a frame. */
function scrollToEnd(): void {
  if (isScrollDue) return;
  isScrollDue = true;
  requestAnimationFrame(() => {
    isScrollDue = false;
    scroller.scrollTo(0, scroller.scrollHeight);
  });
}

function offer(session: Session): HTMLElement {
  const { length } = session.steps;
  const entries = length === 1 ? "1 entrada" : `${length} entradas`;
  const label = `Retomar la sesión del ${when(session.time)} (${entries})`;
  return button(label, () => world.resume(session), "plain");
}

export function setUpConsole(): void {
  onClick("stop", () => world.stop());
  onClick("clear", () => update({ log: [] }));
  onClick("undo", () => world.send([":deshacer"]));
  for (const id of ["restart", "run-again"]) onClick(id, () => world.restart());
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) world.stop();
  });
  log.addEventListener("load", scrollToEnd, { capture: true });
  new ResizeObserver(() => {
    const columns = Math.floor(scroller.clientWidth / LETTER_PIXELS) - 7;
    // On a phone it may be out of sight, and then has no width.
    if (columns > 0) update({ columns: Math.max(30, columns) });
    scrollToEnd();
  }).observe(scroller);

  watch(
    ({ log }) => [log],
    ({ log }) => drawLog(log),
  );
  watch(
    ({ earlierSessions }) => [earlierSessions],
    ({ earlierSessions }) => find("div", "sessions").replaceChildren(...earlierSessions.map(offer)),
  );
  watch(
    ({ isBusy, isStale, waiting }) => [isBusy, isStale, waiting],
    ({ isBusy, isStale, waiting }) => {
      log.setAttribute("aria-busy", `${isBusy}`);
      find("button", "stop").classList.toggle("due", isBusy);
      find("p", "stale").hidden = !isStale;
      const next = waiting.slice(0, 5).map((entry) => styled([["dim", entry]], "entry"));
      find("div", "waiting").replaceChildren(...next);
    },
  );
}
