// The open project's world: the one session that the prompt, ▶, Ejecutar and the stage all act on.

import type { Answered, Asked } from "./engine/calls.ts";
import { type Files, type Folder, type Notice, plain, Refused } from "./engine/calls.ts";
import { explain } from "./engine/engine.ts";
import type { Outcome, Runs } from "./engine/protocol.ts";
import { Runner } from "./engine/runner.ts";
import { play, showFailure } from "./games/player.ts";
import { type LogItem, type Session, state, update, watch } from "./store.ts";
import { edit, hasWork, isScript, newId } from "./work/projects.ts";
import * as storage from "./work/storage.ts";

const MAX_LOG_ITEMS = 3000;
const MAX_SESSIONS = 3;
/** They change no object, or cannot be done again without the student. */
const NOT_REPLAYED = /^\s*:(guardar|diagrama|ayuda|jugar|revisar|salir)/;
const RELOADS = /^\s*:(reiniciar|recargar|etapa)/;

export let world: World;

export function log(item: LogItem): void {
  update({ log: [...state.log.slice(1 - MAX_LOG_ITEMS), item] });
}

function remark(text: string): void {
  log({ said: [["dim", text]] });
}

function scriptsIn({ files }: Folder): Files {
  return new Map([...files].filter(([path]) => isScript(path)));
}

/** With these scripts in place of its own. */
export function withScripts(folder: Folder, scripts: Files): Folder {
  const others = [...folder.files].filter(([path]) => !isScript(path));
  return { ...folder, files: new Map([...others, ...scripts]) };
}

function differ(one: Files, other: Files): boolean {
  return one.size !== other.size || [...one].some(([path, text]) => other.get(path) !== text);
}

function newSeed(): number {
  return Math.floor(Math.random() * 1e6);
}

class World {
  private readonly id = state.project.id;
  private readonly runner = new Runner(
    () => this.past ?? state.project,
    (notice) => this.hear(notice),
  );
  /** None until the program has been loaded. */
  private session: Session | undefined;
  /** What it was last loaded from. */
  private loaded: Folder = state.project;
  /** Those two, as of the world that a halt goes back to. */
  private kept: { session?: Session; loaded: Folder } = { loaded: state.project };
  /** While a session is replayed: the project as it was then. */
  private past: Folder | undefined;
  private turn = Promise.resolve();
  private turns = 0;
  /** How many times what was waiting for its turn has been dropped. */
  private stops = 0;
  /** How each thing that the present entry has said begins. */
  private said = "";
  private isClosed = false;
  /** Its ▶ makes it again, so it is not stored, where it would crowd out what was typed. */
  private isOnlyACase = false;

  get isStale(): boolean {
    const [then, now] = [this.loaded, state.project];
    const isOtherStatement = then.files.get(then.statement) !== now.files.get(now.statement);
    return !!this.session && (isOtherStatement || differ(scriptsIn(then), scriptsIn(now)));
  }

  /** Those that have made it what it is. */
  get entries(): string[] {
    return this.session?.steps.map(({ entry }) => entry) ?? [];
  }

  /** It has no program yet, or an old one and no entry that a new world would lose. */
  private get isDue(): boolean {
    return !this.session || (this.isStale && this.session.steps.length === 0);
  }

  /** Ejecutar and Reiniciar. */
  async restart(): Promise<void> {
    // What is about to end anyway, such as the first click of two, is not cut short.
    await Promise.race([this.turn, new Promise((resolve) => setTimeout(resolve, 300))]);
    if (this.isClosed) return;
    this.stop();
    this.inTurn(() => this.begin());
  }

  /** An example of the statement. A case starts from a new world, as it does when it is checked. */
  attempt(entries: string[]): void {
    const isCase = !state.project.isLesson;
    if (isCase) this.inTurn(() => this.begin());
    this.send(entries, isCase);
  }

  send(entries: string[], isCase = false): void {
    const { stops } = this;
    update({ waiting: [...state.waiting, ...entries] });
    for (const entry of entries) {
      this.inTurn(async () => {
        if (this.isDue || (this.isStale && entry.trim() === ":reiniciar")) {
          await this.begin();
          await this.settle();
        }
        if (stops !== this.stops) return;
        update({ waiting: state.waiting.slice(1) });
        this.isOnlyACase = isCase;
        if ((await this.enter(entry)).plays) await this.playHere();
      });
    }
  }

  /** From its start, with the program as it is now. If that has no game, it is the prompt's. */
  playStage(): void {
    this.stop();
    this.inTurn(async () => {
      const { steps = [], key = "" } = this.session ?? {};
      const isTyped = steps.some(({ entry }) => entry.includes("escenario"));
      const { error, plays } = await this.begin({ game: true }).catch((error) => {
        if (error instanceof Refused) showFailure("stage", error.report);
        throw error;
      });
      if (error) return showFailure("stage", error);
      if (isTyped && !plays) {
        for (const { entry } of steps) await this.enter(entry);
        // Or each game would leave a copy of the session, and crowd the others out.
        this.session &&= { ...this.session, key };
      }
      await this.settle();
      await this.playHere();
    });
  }

  resume(earlier: Session): void {
    update({ earlierSessions: state.earlierSessions.filter((it) => it !== earlier) });
    this.inTurn(async () => {
      const goBackTo = (scripts: Files | undefined) => {
        if (scripts) this.past = withScripts(state.project, scripts);
      };
      goBackTo(earlier.scripts ?? scriptsIn(state.project));
      await this.begin({ seed: earlier.seed });
      const different: string[] = [];
      for (const { entry, said, scripts } of earlier.steps) {
        goBackTo(scripts);
        await this.enter(entry);
        if (said !== undefined && said !== this.said) different.push(entry.replace(/\n.*/s, " …"));
      }
      if (different.length > 0) remark(`esta vez respondió otra cosa: ${different.join(", ")}`);
      if (earlier.wasPlayed) remark("lo que pasó al jugar con el teclado no se repite");
      if (!earlier.scripts) remark("se retomó con los archivos de ahora, y el azar puede ser otro");
      // It goes on under the same key, in place of the earlier one.
      this.session &&= { ...this.session, key: earlier.key };
    });
  }

  /** For help while typing, which is of no use late. */
  async peek<C extends "complete" | "parameters">(call: C, asked: Asked<C>) {
    if (this.turns > 0) return null;
    return this.runner.call(call, asked).catch(() => null) as Promise<Answered<C> | null>;
  }

  /** Loads the program, if that is due. */
  async wake(): Promise<void> {
    if (this.isDue && this.turns === 0) await this.inTurn(() => this.begin({ isQuiet: true }));
  }

  /** Answers whether anything was running. */
  stop(): boolean {
    if (this.turns === 0) return false;
    this.dropWaiting();
    if (this.runner.isBusy) this.runner.stop();
    return true;
  }

  close(): void {
    this.isClosed = true;
    this.dropWaiting();
    this.runner.close();
  }

  /** What was sent and did not get to run goes back to the prompt. */
  private dropWaiting(): void {
    this.stops++;
    update({ waiting: [], draft: [...state.waiting, state.draft].filter(Boolean).join("\n") });
  }

  /** Does some work once the earlier ones are done. If it is halted, it leaves no trace. */
  private inTurn(work: () => Promise<unknown>): Promise<void> {
    const { stops } = this;
    this.turns++;
    update({ isBusy: true });
    this.turn = this.turn.then(async () => {
      if (stops === this.stops) await this.attemptWork(work, stops);
      this.turns--;
      if (!this.isClosed) update({ isBusy: this.turns > 0, isStale: this.isStale });
    });
    return this.turn;
  }

  private async attemptWork(work: () => Promise<unknown>, stops: number): Promise<void> {
    try {
      await work().catch((error) => {
        if (!(error instanceof Refused)) throw error;
        log({ said: error.report });
        if (stops === this.stops) this.dropWaiting();
      });
      await this.settle();
    } catch (error) {
      if (this.isClosed) return;
      log({ said: explain(error) });
      this.goBack();
      if (stops === this.stops) this.dropWaiting();
    } finally {
      this.past = undefined;
    }
  }

  private goBack(): void {
    ({ session: this.session, loaded: this.loaded } = this.kept);
    remark("los objetos quedaron como estaban antes");
  }

  /** Draws the world, and makes it the one to come back to. */
  private async settle(): Promise<void> {
    if (!this.session) return;
    update({ diagram: await this.runner.call("diagram", { width: state.diagramWidth }) });
    this.runner.keep();
    const { session, loaded } = this;
    if (session !== this.kept.session && session.steps.length > 0 && !this.isOnlyACase) {
      void storage.write([[session.key, session]]);
    }
    this.kept = { session, loaded };
  }

  private async begin({ seed = newSeed(), game = false, isQuiet = false } = {}): Promise<Outcome> {
    const folder = this.past ?? state.project;
    if (!isQuiet) log({ divider: "mundo nuevo" });
    const outcome = await this.runner.call("start", {
      seed,
      game,
      steps: false,
      columns: state.columns,
    });
    const key = `session/${this.id}/${newId()}`;
    this.session = {
      key,
      time: Date.now(),
      seed,
      scripts: scriptsIn(folder),
      steps: [],
      isForAGame: game,
    };
    this.loaded = folder;
    this.isOnlyACase = false;
    if (!isQuiet && !outcome.error && outcome.program.length > 0) {
      log({ divider: `se cargó ${outcome.program.join(", ")}` });
    }
    return this.show(outcome);
  }

  private async enter(entry: string): Promise<Outcome> {
    const folder = this.past ?? state.project;
    log({ entry, moment: this.session && { session: this.session, folder } });
    this.said = "";
    const outcome = this.show(await this.runner.call("enter", { entry, columns: state.columns }));
    if (!this.session || outcome.exhausted || NOT_REPLAYED.test(entry)) return outcome;
    const { steps, scripts: first } = this.session;
    const [scripts, last] = [
      scriptsIn(folder),
      steps.findLast((it) => it.scripts)?.scripts ?? first,
    ];
    const step = { entry, said: this.said, ...(last && differ(scripts, last) && { scripts }) };
    this.session = { ...this.session, time: Date.now(), steps: [...steps, step] };
    if (RELOADS.test(entry) && !outcome.error) this.loaded = folder;
    return outcome;
  }

  private async playHere(): Promise<void> {
    this.session &&= { ...this.session, wasPlayed: true };
    await play("stage", this.runner);
  }

  private show(outcome: Outcome): Outcome {
    for (const text of outcome.shown) this.say(text);
    if (outcome.svg) log({ svg: outcome.svg });
    if (outcome.exhausted) {
      this.runner.stop();
      this.goBack();
    }
    return outcome;
  }

  private say(text: Runs): void {
    // Only the first line, since the rest depends on the console's width.
    if (this.said.length < 500) this.said += `${plain(text).split("\n", 1)[0]?.slice(0, 500)}\n`;
    log({ said: text });
  }

  private hear(notice: Notice): void {
    if ("print" in notice) this.say(notice.print);
    else if (!this.past) edit([notice.write]);
  }
}

/** Objects do not outlive the page or the project, but what made them does. */
async function offerEarlierSessions(id: string): Promise<void> {
  const stored = [...(await storage.read<Session>(`session/${id}/`)).values()];
  const newest = stored.filter((it) => it.steps.length > 0).sort((a, b) => b.time - a.time);
  const dropped = newest.splice(MAX_SESSIONS);
  if (dropped.length > 0) void storage.write(dropped.map(({ key }) => [key, undefined]));
  if (id === state.project.id) update({ earlierSessions: newest });
}

export function keepWorld(): void {
  watch(
    ({ project }) => [project.id],
    ({ project }) => {
      world?.close();
      world = new World();
      update({ log: [], earlierSessions: [], diagram: undefined, isBusy: false, isStale: false });
      void offerEarlierSessions(project.id);
      // Anybody's own code waits until it is asked for.
      if (project.exercise && !hasWork(project)) void world.wake();
    },
  );
  watch(
    ({ project }) => [project],
    () => update({ isStale: world.isStale }),
  );
}
