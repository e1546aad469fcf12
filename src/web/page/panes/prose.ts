// A statement or a page of reference, as elements.

import { showDialog } from "../dialogs.ts";
import { button, icon, image, make, marked, styled } from "../dom.ts";
import { bundled, read } from "../engine/engine.ts";
import type { Document, Piece } from "../engine/protocol.ts";
import { state, update } from "../store.ts";
import * as projects from "../work/projects.ts";
import { world } from "../world.ts";
import { showLicences } from "./licences.ts";

/** The path of the project's file that a statement means, if it has it. */
function ownFile(target: string): string | undefined {
  const { statement, files } = state.project;
  try {
    const { protocol, pathname } = new URL(target, `file:///${encodeURI(statement)}`);
    const path = decodeURIComponent(pathname.slice(1)).normalize();
    return protocol === "file:" ? projects.namesake(path, files) : undefined;
  } catch {
    return undefined;
  }
}

/** As GitHub names a heading in an address. */
function anchorOf(heading: Element): string {
  const words = heading.textContent.toLowerCase().replace(/[^\p{L}\d _-]/gu, "");
  return words.replaceAll(" ", "-");
}

function scrollToHeading(article: Element | null, anchor: string): void {
  const headings = [...(article?.querySelectorAll("h1, h2, h3, h4") ?? [])];
  const isNamed = (it: Element) => [anchorOf(it), encodeURI(anchorOf(it))].includes(anchor);
  if (article) article.scrollTop = (headings.find(isNamed) as HTMLElement)?.offsetTop ?? 0;
}

/** What following a link does, if it leads anywhere inside the page. */
function destination(target: string): ((link: Element) => void) | undefined {
  const [path = "", anchor = ""] = target.split("#");
  if (path === "") return (link) => scrollToHeading(link.closest("article"), anchor);
  const file = ownFile(path);
  if (file && file !== state.project.statement) return () => update({ file, pane: "editor" });
  const name = path.replace(/.*\//, "");
  if (bundled.pages.some(([page]) => page === name)) return () => showReference(name, anchor);
  const exercise = projects.bundledCards().find(({ statement }) => statement === name);
  return (
    exercise &&
    ((link) => {
      link.closest("dialog")?.close();
      void projects.open(exercise.id);
    })
  );
}

function link(target: string, children: (Node | string)[]): Node {
  if (/^https?:\/\//i.test(target)) {
    return make("a", { href: target, target: "_blank", rel: "noreferrer" }, ...children);
  }
  const follow = /^[a-z]+:/i.test(target) ? undefined : destination(target);
  if (!follow) return make("span", {}, ...children);
  const anchor = make("a", { href: "#" }, ...children);
  anchor.onclick = (event) => {
    event.preventDefault();
    follow(anchor);
  };
  return anchor;
}

function render(piece: Piece, isStatement: boolean): Node | string {
  const all = (pieces: Piece[]) => pieces.map((child) => render(child, isStatement));
  if ("text" in piece) return piece.text;
  if ("link" in piece) return link(piece.link.target, all(piece.link.children));
  if ("picture" in piece) {
    // Those of the reference do not come with the page.
    if (!isStatement) return "";
    // Any other picture would have to be fetched, so its description stands in for it.
    const description = make("em", {}, ...all(piece.picture.children));
    const path = ownFile(piece.picture.source) ?? "";
    const content = state.project.files.get(path);
    return content instanceof Uint8Array
      ? image(path, content, description.textContent)
      : description;
  }
  if ("code" in piece) {
    const { code, entries } = piece.code;
    const onclick = () => {
      update({ pane: "console" });
      world.attempt(entries);
    };
    const sender = make("button", { title: "Enviar a la consola", onclick }, icon("play"));
    const block = marked(styled(code), { tabindex: 0 });
    return make(
      "div",
      { className: "code" },
      isStatement && entries.length > 0 ? sender : "",
      block,
    );
  }
  const { tag, attributes, children } = piece.element;
  const element = marked(document.createElement(tag), Object.fromEntries(attributes));
  for (const child of all(children)) element.append(child);
  return element;
}

export function sectionsOf({ sections }: Document, isStatement: boolean): HTMLElement[] {
  return sections.map((pieces) => {
    const section = make("section");
    for (const piece of pieces) section.append(render(piece, isStatement));
    return section;
  });
}

export function showReference(name: string, anchor = ""): void {
  document.querySelector<HTMLDialogElement>("dialog.reference[open]")?.close();
  const item = ([page, title]: [string, string]) =>
    marked(make("button", { onclick: () => showReference(page) }, title), {
      "aria-pressed": page === name,
    });
  const pages = marked(make("nav", {}, ...bundled.pages.map(item)), { "aria-label": "Temas" });
  const sections = sectionsOf(read("reference", { name }), false);
  const article = make("article", { className: "prose", tabIndex: 0 }, ...sections);
  const dialog = showDialog("Ayuda", "reference", pages, article);
  dialog.querySelector("h2")?.after(button("Licencias", showLicences, "quiet"));
  pages
    .querySelector("[aria-pressed=true]")
    ?.scrollIntoView({ block: "nearest", inline: "center" });
  article.focus();
  scrollToHeading(article, anchor);
}
