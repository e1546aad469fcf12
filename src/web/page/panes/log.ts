// What has been said at the prompt.

import { find, make, styled } from "../dom.ts";
import type { Text } from "../engine/protocol.ts";

const MAX_ITEMS = 3000;
const LETTER_PIXELS = 8;

const log = find("div", "log");
let isScrollDue = false;

export function add(item: HTMLElement): void {
  log.append(item);
  if (log.childElementCount > MAX_ITEMS) log.firstElementChild?.remove();
  // Scrolling lays out the page, so it is done once for all that is printed in a frame.
  if (!isScrollDue) requestAnimationFrame(scrollToEnd);
  isScrollDue = true;
}

function scrollToEnd(): void {
  isScrollDue = false;
  const scroller = find("div", "scroller");
  scroller.scrollTop = scroller.scrollHeight;
}

/** How many letters fit in a line of an error. */
export function columns(): number {
  return Math.max(30, Math.floor(log.clientWidth / LETTER_PIXELS) - 3);
}

export function print(text: Text): void {
  add(styled(text, "said"));
}

export function echo(entry: Text): void {
  add(styled(entry, "entry"));
}

export function divide(title: string): void {
  add(make("p", { className: "divider" }, title));
}

export function clear(): void {
  log.replaceChildren();
}
