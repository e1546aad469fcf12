// The object diagram, as the engine draws it.

import { find, make } from "../dom.ts";
import type { Runner } from "../engine/runner.ts";

const USUAL_SCALE = 0.72;
/** Below this it would be too small to read, so it scrolls instead. */
const SMALLEST_SCALE = 0.6;

export async function showDiagram(runner: Runner): Promise<void> {
  const pane = find("div", "diagram");
  // On a phone it may be out of sight, and then has no width.
  const room = Math.round((pane.clientWidth || innerWidth) / USUAL_SCALE);
  const { svg: source, note } = await runner.call("diagram", { width: room });
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const width = Number(svg.getAttribute("width"));
  svg.style.maxWidth = `${width}px`;
  svg.style.minWidth = `${width * SMALLEST_SCALE}px`;
  pane.replaceChildren(svg, make("p", {}, note ?? ""));

  const change = svg.querySelector(".cambio")?.getBoundingClientRect();
  if (!change) return;
  // `scrollIntoView` would move the rest of the page too.
  const view = pane.getBoundingClientRect();
  const beyond = (start: number, end: number) => Math.min(start - 48, 0) || Math.max(end + 24, 0);
  pane.scrollBy(
    beyond(change.left - view.left, change.right - view.right),
    beyond(change.top - view.top, change.bottom - view.bottom),
  );
}
