// The list of exercises and of the projects that came from a file or a link.

import { draw, find, icon, make, onClick, reveal } from "../dom.ts";
import type { Exercise } from "../engine/protocol.ts";
import type { Reader } from "../engine/reader.ts";
import type { Projects } from "../work/projects.ts";
import * as storage from "../work/storage.ts";

export function setUpLibrary(reader: Reader, projects: Projects, bundled: Exercise[]): void {
  const dialog = find("dialog", "library");

  const card = (name: string, title: string, picture: Node) => {
    const onclick = () => {
      dialog.close();
      projects.open(name);
      reveal("statement");
    };
    const progress = storage.read(`avance/${name}`);
    const detail = make("small", {}, progress ? `${name} · pasan ${progress}` : name);
    const ariaCurrent = `${name === projects.current}`;
    const words = make("span", {}, make("b", {}, title), detail);
    return make("li", {}, make("button", { onclick, ariaCurrent }, picture, words));
  };
  const exerciseCard = ({ name, title, picture }: Exercise) =>
    card(name, title, draw(reader.call("picture", { name: picture, side: 72 })));
  const broughtCard = (name: string) => {
    const onclick = () => {
      if (!confirm(`¿Borrar «${name}» con todos sus archivos? No se puede deshacer.`)) return;
      projects.discard(name);
      fill();
    };
    const item = card(name, name, icon("book"));
    const ariaLabel = `Borrar ${name}`;
    item.append(make("button", { className: "quiet", ariaLabel, onclick }, icon("trash")));
    return item;
  };
  const fill = () =>
    find("ul", "cards").replaceChildren(
      ...bundled.map(exerciseCard),
      ...projects.brought.map(broughtCard),
    );

  onClick("exercises", () => {
    fill();
    dialog.showModal();
  });
  projects.watch(() => {
    const { current } = projects;
    const title = bundled.find(({ name }) => name === current)?.title ?? current;
    document.title = `${title} · pepita`;
  });
}
