// The statement beside the code, with each case's verdict under its heading.

import { find, make, onClick } from "../dom.ts";
import type { Program } from "../engine/program.ts";
import { plain, type Statement, type Verdicts } from "../engine/protocol.ts";
import type { Reader } from "../engine/reader.ts";
import { Runner } from "../engine/runner.ts";
import { isScript, type Projects } from "../work/projects.ts";
import * as storage from "../work/storage.ts";
import { render, verdictBox } from "./prose.ts";

export class StatementPane {
  private shown = "";
  /** The section that holds each case, in order. */
  private cases: HTMLElement[] = [];
  /** The check that is under way. It has a worker of its own, so the prompt goes on working. */
  private checker: Runner | undefined;
  private readonly solution = find("select", "solution");

  constructor(
    private readonly program: Program,
    private readonly reader: Reader,
    private readonly projects: Projects,
    private readonly attempt: (entries: string[]) => void,
  ) {
    onClick("check", () => (this.checker ? this.cancel() : this.check()));
    projects.watch(() => this.refresh());
  }

  /** Answers the score, if it gets to the end. */
  async check(): Promise<string | undefined> {
    this.cancel();
    if (this.cases.length === 0) return;
    const { files, statement, current } = this.projects;
    const checker = new Runner(
      this.program,
      () => files,
      () => {},
    );
    this.checker = checker;
    find("span", "check-label").textContent = "Detener";
    this.forgetVerdicts();
    const withWork = this.solution.value !== "";
    const verdicts = await checker.call("check", { statement, withWork }).catch((error) => {
      if (this.checker === checker) this.explain(plain(this.reader.explain(error)));
    });
    if (this.checker !== checker) return;
    this.cancel();
    if (!verdicts) return;
    this.mark(verdicts);
    const passed = verdicts.failures.filter((failure) => failure === null).length;
    const score = `${passed} de ${this.cases.length}`;
    this.summarize(passed === this.cases.length ? `¡Muy bien! Pasan ${score}` : `Pasan ${score}`);
    if (withWork) storage.write(`avance/${current}`, score);
    return score;
  }

  private mark({ failures, ran, note }: Verdicts): void {
    for (const [index, section] of this.cases.entries()) {
      const failure = failures[index];
      const verdict = failure === null ? "passed" : "failed";
      if (section.dataset.verdict !== "failed") section.dataset.verdict = verdict;
      find("div", "progress").children[index]?.setAttribute("data-verdict", verdict);
      if (failure && ran) section.append(verdictBox(failure));
    }
    const remark = ran ? note : failures[0];
    if (remark) this.explain(remark);
    if (ran) this.scrollTo(this.cases.find((section) => section.dataset.verdict === "failed"));
  }

  /** For what concerns every case. */
  private explain(text: string): void {
    find("div", "checking").prepend(verdictBox(text));
  }

  private cancel(): void {
    if (this.checker) this.summarize("Sin terminar de probar");
    this.checker?.stop();
    this.checker = undefined;
    find("span", "check-label").textContent = "Probar";
  }

  private summarize(summary: string): void {
    find("output", "summary").value = summary;
  }

  private forgetVerdicts(): void {
    for (const section of this.cases) delete section.dataset.verdict;
    for (const verdict of document.querySelectorAll(".case .verdict, #checking .verdict")) {
      verdict.remove();
    }
    const step = (section: HTMLElement) => make("i", { onclick: () => this.scrollTo(section) });
    find("div", "progress").replaceChildren(...this.cases.map(step));
    this.summarize(this.cases.length === 1 ? "1 prueba" : `${this.cases.length} pruebas`);
  }

  private scrollTo(section: HTMLElement | undefined): void {
    if (section) find("article", "statement").scrollTop = section.offsetTop;
  }

  /** It may be missing, if another tab has just removed the project. */
  private read(): Statement {
    const { statement, files } = this.projects;
    try {
      return this.reader.call("statement", { file: statement }, files);
    } catch (error) {
      return { sections: [], cases: [], solution: null, problem: this.reader.explain(error) };
    }
  }

  private refresh(): void {
    const { files, statement, ownFiles } = this.projects;
    const scripts = ownFiles.filter(isScript);
    const shown = JSON.stringify([statement, files.get(statement), scripts]);
    if (shown === this.shown) return;
    this.shown = shown;
    this.cancel();

    const read = this.read();
    const sections = read.sections.map((pieces) => {
      const section = make("section");
      for (const piece of pieces) section.append(render(piece, this.attempt));
      return section;
    });
    this.cases = this.projects.isLesson ? [] : read.cases.flatMap((at) => sections[at] ?? []);
    for (const section of this.cases) section.className = "case";
    const article = find("article", "statement");
    article.replaceChildren(read.problem ? verdictBox(plain(read.problem)) : "", ...sections);
    article.scrollTop = 0;
    this.forgetVerdicts();
    find("div", "checking").hidden = this.cases.length === 0;

    const options = scripts.length > 0 ? [new Option("tu programa")] : [];
    this.solution.replaceChildren(...options, new Option("los objetos predefinidos", ""));
  }
}
