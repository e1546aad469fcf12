// What surrounds the panes: the buttons at the top, notices, and where the keyboard goes.

import type { EditorView } from "@codemirror/view";
import { score } from "../checking.ts";
import { showDialog } from "../dialogs.ts";
import { button, draw, find, iconButton, make, marked, onClick } from "../dom.ts";
import { bundled, read } from "../engine/engine.ts";
import { type Pane, state, tell, update, watch } from "../store.ts";
import { dropped } from "../work/disk.ts";
import { downloadProject } from "../work/downloads.ts";
import { makeLink } from "../work/links.ts";
import { openFiles } from "../work/opening.ts";
import { showLibrary } from "./library.ts";
import { showReference } from "./prose.ts";

export function setUpFrame(prompt: EditorView, editor: EditorView): void {
  onClick("exercises", showLibrary);
  onClick("download", downloadProject);
  onClick("share", share);
  onClick("help", () => showReference("pagina.md"));
  takeFiles();
  showPanes();
  keepTyping(prompt, editor);

  watch(
    ({ project, isUnsaved, notices }) => [project.title, isUnsaved, notices],
    ({ project, isUnsaved, notices }) => {
      document.title = `${project.title} · pepita`;
      find("p", "unsaved").hidden = !isUnsaved;
      const notice = (text: string) => {
        const close = () => update({ notices: state.notices.filter((it) => it !== text) });
        return make("p", {}, make("span", {}, text), iconButton("close", "Cerrar el aviso", close));
      };
      find("div", "notices").replaceChildren(...notices.map(notice));
    },
  );
  watch(
    ({ loading }) => [loading > 0],
    ({ loading }) =>
      find("div", "loading").replaceChildren(loading > 0 ? make("p", {}, "Cargando…") : ""),
  );
  find("span", "version").textContent = bundled.version;
  // Ornaments wait until the page can answer.
  setTimeout(drawOrnaments, 150);
}

function drawOrnaments(): void {
  for (const canvas of document.querySelectorAll<HTMLCanvasElement>("canvas[data-picture]")) {
    draw(read("picture", { name: canvas.dataset.picture ?? "", side: canvas.width }), canvas);
  }
  find("link", "favicon").href = find("canvas", "logo").toDataURL();
}

function showPanes(): void {
  const tabs = [...find("nav", "panes").querySelectorAll("button")];
  for (const tab of tabs) tab.onclick = () => update({ pane: tab.value as Pane });
  watch(
    ({ pane, verdict, isChecking }) => [pane, verdict, isChecking],
    ({ pane, verdict, isChecking }) => {
      document.body.dataset.pane = pane;
      for (const tab of tabs) marked(tab, { "aria-pressed": tab.value === pane });
      // The verdict is out of sight while the code is in it.
      const badge = verdict?.failures.length && verdict.ran && !isChecking ? score(verdict) : "";
      find("small", "badge").textContent = badge;
    },
  );
}

/** After any button, what is typed goes to the prompt or the editor, and not to that button. */
function keepTyping(prompt: EditorView, editor: EditorView): void {
  // On a phone, the keyboard would come up and hide what there is to read.
  if (matchMedia("(pointer: coarse)").matches) return;
  let wanted = prompt;
  const rescue = () => {
    if (document.activeElement !== document.body || document.querySelector("dialog[open]")) return;
    wanted.focus();
    if (!wanted.hasFocus) prompt.focus();
  };
  const onPress = ({ target }: Event) => {
    if (!(target instanceof Element) || !target.closest("button") || target.closest("dialog"))
      return;
    const isForCode = target.closest("#editor-pane, #checking, [value=editor]");
    wanted = isForCode && !target.closest("#run") ? editor : prompt;
    // Before the button acts, so that a dialog that it opens gives the keyboard back there.
    target.closest("button")?.blur();
    rescue();
    setTimeout(rescue);
  };
  addEventListener("click", onPress, { capture: true });
  addEventListener("close", () => setTimeout(rescue), { capture: true });
  for (const view of [prompt, editor]) view.contentDOM.onfocus = () => restoreCursor(view);
  prompt.focus();
}

/** A dialog that closes gives back the focus but not the cursor, and keys would go nowhere. */
function restoreCursor(view: EditorView): void {
  const { anchor, head } = view.state.selection.main;
  const [from, to] = [view.domAtPos(anchor), view.domAtPos(head)];
  getSelection()?.setBaseAndExtent(from.node, from.offset, to.node, to.offset);
}

function takeFiles(): void {
  const picker = find("input", "picker");
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    void openFiles([...(picker.files ?? [])]);
    picker.value = "";
  });
  // Caught on the way down, or the editor would paste the file into the one that it shows.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
      void dropped(event.dataTransfer).then(openFiles);
    };
    addEventListener(type, onDrag, { capture: true });
  }
}

async function share(): Promise<void> {
  const value = await makeLink();
  if (!value) return tell("Este proyecto no cabe en un enlace. Descárgalo y envía el zip.");
  const link = marked(make("input", { value, readOnly: true }), { "aria-label": "Enlace" });
  const copy = () => {
    link.select();
    // `navigator.clipboard` is missing on a school's plain http server.
    if (document.execCommand("copy")) copier.textContent = "Copiado";
  };
  const copier = button("Copiar", copy, "primary");
  const fromDisk =
    "Abriste pepita desde un archivo. Quien reciba el enlace tiene que abrir su propia copia, y " +
    "pegar al final de su dirección todo lo que empieza en #abrir=.";
  showDialog(
    "Compartir",
    "",
    make("p", {}, "El enlace lleva dentro el proyecto, tal como está ahora."),
    make("p", { className: "row" }, link, copier),
    make("p", { hidden: location.protocol !== "file:" }, fromDisk),
  );
  link.focus();
  link.select();
}
