// Windows that ask or show something, and are gone once they close.

import { button, iconButton, make, marked } from "./dom.ts";

export function showDialog(
  title: string,
  className: string,
  ...content: Node[]
): HTMLDialogElement {
  const close = iconButton("close", "Cerrar", () => dialog.close());
  const bar = make("div", { className: "bar" }, make("h2", {}, title), close);
  const dialog = marked(make("dialog", { className }, bar, ...content), { "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

function answerOf(dialog: HTMLDialogElement): Promise<string> {
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue)),
  );
}

/** The first choice is the safe one, which Enter takes. */
export async function choose<Choice extends string>(
  title: string,
  question: string,
  choices: Choice[],
): Promise<Choice | undefined> {
  const buttons = choices.map((it, at) =>
    button(it, () => dialog.close(it), at ? "plain" : "accent"),
  );
  const row = make("p", { className: "row" }, ...buttons);
  const dialog = showDialog(title, "small", make("p", {}, question), row);
  buttons[0]?.focus();
  const answer = await answerOf(dialog);
  return choices.find((choice) => choice === answer);
}

/** `objection` says why a text will not do. */
export async function askText(
  title: string,
  label: string,
  value: string,
  action: string,
  objection: (text: string) => string | undefined = () => undefined,
): Promise<string | undefined> {
  const input = make("input", { value, maxLength: 100, spellcheck: false, autocomplete: "off" });
  const typed = () => input.value.trim().normalize();
  const problem = marked(make("p", { className: "as-bad" }), { role: "alert" });
  const row = make("p", { className: "row" }, make("button", { className: "accent" }, action));
  const form = make("form", {}, make("label", {}, label, input), problem, row);
  form.onsubmit = (event) => {
    event.preventDefault();
    problem.textContent = objection(typed()) ?? "";
    if (problem.textContent === "") dialog.close("ok");
  };
  const dialog = showDialog(title, "small", form);
  input.focus();
  input.select();
  return (await answerOf(dialog)) ? typed() : undefined;
}

/** Each item closes the menu, and then acts. */
export function showMenu(title: string, items: [label: string, action: () => void][]): void {
  const item = ([label, action]: [string, () => void]) =>
    button(label, () => {
      dialog.close();
      action();
    });
  const dialog = showDialog(title, "small menu", ...items.map(item));
}
