// Advice and verdicts follow the text by themselves. They have a worker of their own, so neither
// typing nor the prompt ever waits for them.

import { plain } from "./engine/calls.ts";
import { explain } from "./engine/engine.ts";
import type { Verdict } from "./engine/protocol.ts";
import { Runner } from "./engine/runner.ts";
import { type Project, state, update, watch } from "./store.ts";
import { unsupplied } from "./work/projects.ts";
import { write } from "./work/storage.ts";

/** After the last key. */
const PAUSE_MS = 400;

const runner = new Runner(() => state.project);
let timer: number | undefined;
let latest: { project: Project; done: Promise<void> } | undefined;

export function score({ failures }: Verdict): string {
  return `${failures.filter((failure) => failure === null).length} de ${failures.length}`;
}

function unchecked(why: string): Verdict {
  return {
    failures: [why],
    ran: false,
    isBuiltin: false,
    mark: null,
    remark: "",
    versions: [],
    tests: [],
  };
}

async function reviewAndCheck(project: Project): Promise<void> {
  const findings = await runner.call("review", {}).catch(() => []);
  if (project !== state.project) return;
  const survey = await runner.call("survey", {}).catch(() => state.survey);
  if (project !== state.project) return;
  update({ survey, review: { files: project.files, findings } });
  const [missing] = unsupplied(project, survey.library);
  const why = project.files.has(missing ?? "") ? "el que tienes no vino con él" : "no lo tienes";
  const verdict = missing
    ? unchecked(
        `El enunciado importa ${missing}, y ${why}. ` +
          "Tu docente corrige con el suyo: pídeselo, y agrégalo con Abrir.",
      )
    : await runner.call("check", {}).catch((error) => unchecked(plain(explain(error))));
  if (project !== state.project) return;
  update({ verdict, isChecking: false });
  const passes = verdict.failures.includes(null) && !verdict.isBuiltin;
  void write([[`score/${project.id}`, passes ? score(verdict) : undefined]]);
}

/** Without waiting for the pause. It ends when there is a verdict, or the text has changed. */
export function checkNow(): Promise<void> {
  const { project } = state;
  if (latest?.project !== project) latest = { project, done: reviewAndCheck(project) };
  return latest.done;
}

export function keepChecking(): void {
  watch(
    ({ project }) => [project],
    () => {
      if (runner.isBusy) runner.stop();
      clearTimeout(timer);
      timer = window.setTimeout(checkNow, PAUSE_MS);
      update({ isChecking: true });
    },
  );
}
