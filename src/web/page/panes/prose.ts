// A statement's pieces and verdicts, as elements.

import { icon, make, styled } from "../dom.ts";
import type { Piece } from "../engine/protocol.ts";

/** `attempt` gets the entries of a session that the reader wants to try. */
export function render(piece: Piece, attempt: (entries: string[]) => void): Node | string {
  if (typeof piece === "string") return piece;
  if ("code" in piece) {
    const block = make("div", { className: "code" }, styled(piece.code));
    if (piece.entries.length > 0) {
      const title = "Enviar a la consola";
      const onclick = () => attempt(piece.entries);
      block.prepend(make("button", { title, ariaLabel: title, onclick }, icon("play")));
    }
    return block;
  }
  const { tag, href, start } = piece;
  const element =
    href !== undefined
      ? make("a", { href, target: "_blank", rel: "noreferrer" })
      : start !== undefined
        ? make("ol", { start })
        : make(tag);
  for (const child of piece.children) element.append(render(child, attempt));
  return element;
}

/** The pane is narrow, so lines wrap, except for quoted code and the marks under it. */
export function verdictBox(text: string): HTMLElement {
  const lines = text.split("\n").map((line) => {
    const className = /^\s*\d* \|/.test(line) ? "quoted" : "";
    return make("span", { className }, `${line.replace(/^ {10}/, "")}\n`);
  });
  return make("pre", { className: "verdict" }, ...lines);
}
