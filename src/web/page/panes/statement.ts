// The statement beside the code, with each case's verdict under its heading.

import { checkNow, score } from "../checking.ts";
import { button, find, make, onClick, verdictBox } from "../dom.ts";
import { plain } from "../engine/calls.ts";
import { explain, read } from "../engine/engine.ts";
import type { Document, Verdict } from "../engine/protocol.ts";
import { stepsButton } from "../steps/window.ts";
import { type State, tell, watch } from "../store.ts";
import { replace } from "../work/projects.ts";
import { sectionsOf } from "./prose.ts";

const article = find("article", "statement");
/** The section that holds each case, in order. */
let cases: HTMLElement[] = [];
/** How far each project's statement had been read. */
const scrolled = new Map<string | undefined, number>();

function scrollTo(section: HTMLElement | undefined): void {
  if (section) article.scrollTop = section.offsetTop;
}

function documentOf({ project }: State): Document {
  try {
    return read("statement", {}, project);
  } catch (error) {
    return { sections: [], cases: [], problem: explain(error) };
  }
}

function drawStatement(state: State): void {
  const statement = documentOf(state);
  const sections = sectionsOf(statement, true);
  cases = statement.cases.flatMap((at) => sections[at] ?? []);
  for (const [at, section] of cases.entries()) {
    section.className = "case";
    section.prepend(stepsButton({ subject: { case: at } }));
  }
  scrolled.set(article.dataset.project, article.scrollTop);
  const problem = statement.problem ? verdictBox(plain(statement.problem), "verdict problem") : "";
  article.replaceChildren(problem, ...sections);
  article.dataset.project = state.project.id;
  article.scrollTop = scrolled.get(state.project.id) ?? 0;
  find("div", "checking").hidden = cases.length === 0;
  drawVerdict(state);
}

function summary(verdict: Verdict): string {
  const { failures, isBuiltin, mark } = verdict;
  if (isBuiltin) return `Pasan ${score(verdict)} con los objetos predefinidos`;
  if (mark === null && !verdict.ran) return "Sin nota";
  const wrong = verdict.tests.filter(({ failure }) => failure !== null).length;
  const praise = wrong === 0 && failures.every((it) => it === null) ? "¡Muy bien! " : "";
  const ownTests =
    wrong === 0 ? "" : ` · ${wrong === 1 ? "falla" : "fallan"} ${wrong} de tus pruebas`;
  const withMark = mark === null ? "" : ` · nota\u00a0${mark}`;
  return `${praise}Pasan ${score(verdict)}${withMark}${ownTests}`;
}

function keepOnly(version: string[], versions: string[][]): void {
  const others = [...new Set(versions.flat())].filter((script) => !version.includes(script));
  replace(others.map((script) => [script, null]));
  tell(`Se quitó ${others.join(", ")}. Puedes recuperarlo desde el menú del archivo.`);
}

function drawVerdict({ verdict }: State): void {
  for (const old of article.querySelectorAll(".case > :is(.verdict, .spoken)")) old.remove();
  for (const section of cases) delete section.dataset.verdict;
  const steps = cases.map((section, at) => {
    const step = make("i", { onclick: () => scrollTo(section) });
    if (!verdict || (verdict.mark === null && !verdict.ran)) return step;
    const failure = verdict.failures[at];
    step.dataset.verdict = failure === null ? "passed" : "failed";
    if (section.dataset.verdict !== "failed") section.dataset.verdict = step.dataset.verdict;
    section.append(make("p", { className: "spoken" }, failure === null ? "Pasa." : "Falla."));
    if (failure && verdict.ran) section.append(verdictBox(failure));
    return step;
  });
  find("div", "progress").replaceChildren(...steps);

  const { versions = [] } = verdict ?? {};
  const remark = verdict?.ran ? verdict.remark : verdict?.failures[0];
  const keeper = (version: string[]) =>
    button(`Quedarme con ${version.join(" + ")}`, () => keepOnly(version, versions), "plain");
  const className = verdict?.ran || verdict?.mark === null ? "verdict mild" : "verdict";
  find("div", "remark").replaceChildren(
    remark ? verdictBox(remark, className) : "",
    ...versions.map(keeper),
  );
}

export function setUpStatement(): void {
  onClick("check", async () => {
    await checkNow();
    scrollTo(cases.find((section) => section.dataset.verdict === "failed"));
    find("output", "summary").animate({ opacity: [0, 1] }, 300);
  });
  // Its pictures and links lead to the project's other files.
  const shown = ({ project: { id, statement, files } }: State) => [
    id,
    files.get(statement),
    ...[...files].map(([path, it]) => (typeof it === "string" ? path : it)),
  ];
  watch(shown, drawStatement);
  watch(({ verdict }) => [verdict], drawVerdict);
  watch(
    ({ verdict, isChecking }) => [verdict, isChecking],
    ({ verdict, isChecking }) => {
      const pane = find("section", "statement-pane");
      pane.classList.toggle("pending", isChecking);
      find("output", "summary").value = isChecking || !verdict ? "Probando…" : summary(verdict);
    },
  );
}
