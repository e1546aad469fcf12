// All that the page shows. `work/`, `world.ts` and `checking.ts` change it, and the panes draw it.

import { type Files, type Folder, folderOf } from "./engine/calls.ts";
import type { Drawn, Finding, Runs, Survey, Verdict } from "./engine/protocol.ts";

/** What is known of a project without opening it. */
export interface Card {
  id: string;
  title: string;
  statement: string;
  /** The bundled exercise whose files it starts from. Those are not stored. */
  exercise?: string;
  /** The scripts that came with the statement, as they came. */
  given: Files;
  /** A checksum of each other file that came with it, since a picture is too large to keep twice. */
  checksums?: ReadonlyMap<string, number>;
  /** Release 0.2.0 did not note what came with a statement. */
  isLegacy?: boolean;
}

export type Project = Card & Folder;

/** What made a world, so that it can be made again. */
export interface Session {
  key: string;
  time: number;
  seed: number;
  scripts?: Files;
  /** `said` is how each answer began, and `scripts` is there when they had changed. */
  steps: { entry: string; said?: string; scripts?: Files }[];
  isForAGame?: boolean;
  wasPlayed?: boolean;
}

/** All that came before an entry. */
export interface Moment {
  session: Session;
  folder: Folder;
}

export type LogItem =
  { entry: string; moment?: Moment } | { said: Runs } | { divider: string } | { svg: string };

export type Pane = "statement" | "editor" | "console" | "diagram" | "games";

export interface Settings {
  history: string[];
  hasSound: boolean;
  student: string;
  lastProject: string;
}

export interface State {
  project: Project;
  /** The one in the editor. */
  file: string | undefined;
  /** The one in sight, on a screen so narrow that they take turns. */
  pane: Pane;
  settings: Settings;
  isUnsaved: boolean;
  /** How many choices of files are being read. */
  loading: number;
  notices: string[];

  survey: Survey;
  /** With the files that were reviewed, which may since have changed. */
  review: { files: Files; findings: Finding[] };
  verdict: Verdict | undefined;
  /** The verdict is of an earlier text. */
  isChecking: boolean;

  log: LogItem[];
  /** What is typed at the prompt, and the entries that were sent and have not started. */
  draft: string;
  waiting: string[];
  isBusy: boolean;
  /** The scripts have changed since the world was made from them. */
  isStale: boolean;
  earlierSessions: Session[];
  diagram: Drawn | undefined;
  /** How many letters fit in the console, and how many pixels in the diagram. */
  columns: number;
  diagramWidth: number;
}

export let state: Readonly<State> = {
  project: { id: "", title: "", given: new Map(), ...folderOf(new Map()) },
  file: undefined,
  pane: "statement",
  settings: { history: [], hasSound: true, student: "", lastProject: "" },
  isUnsaved: false,
  loading: 0,
  notices: [],
  survey: { library: [], bots: [], hasFish: false, hasStage: false },
  review: { files: new Map(), findings: [] },
  verdict: undefined,
  isChecking: false,
  log: [],
  draft: "",
  waiting: [],
  isBusy: false,
  isStale: false,
  earlierSessions: [],
  diagram: undefined,
  columns: 40,
  diagramWidth: 500,
};

const watchers: (() => void)[] = [];

export function update(changes: Partial<State>): void {
  state = { ...state, ...changes };
  for (const watcher of watchers) watcher();
}

/** Draws now, and again whenever one of the values that `select` answers is another. */
export function watch(select: (state: State) => unknown[], draw: (state: State) => void): void {
  let last: unknown[] | undefined;
  const watcher = () => {
    const now = select(state);
    if (last?.length === now.length && last.every((value, at) => value === now[at])) return;
    last = now;
    try {
      draw(state);
    } catch (error) {
      // One pane's fault must not keep the others from drawing, or work from being saved.
      reportError(error);
    }
  };
  watchers.push(watcher);
  watcher();
}

/** A message that stays until it is closed, or until newer ones crowd it out. */
export function tell(notice: string): void {
  update({ notices: [...state.notices.filter((old) => old !== notice), notice].slice(-2) });
}
