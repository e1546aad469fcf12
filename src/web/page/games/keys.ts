// The keys of a game, from a keyboard or from the buttons on a touch screen.

import { find } from "../dom.ts";
import type { Key } from "../engine/protocol.ts";

export class Keys {
  /** By what is holding each: a key's place on the keyboard, or a finger. */
  private readonly held = new Map<string | number, string[]>();
  private events: Key[] = [];

  constructor(dialog: HTMLDialogElement) {
    addEventListener("keydown", (event) => {
      const isForButton =
        event.target instanceof HTMLButtonElement && /^( |Enter)$/.test(event.key);
      const isForGame = dialog.open && !isForButton && /^(.|Enter|Arrow.*)$/u.test(event.key);
      if (!isForGame || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) this.hold(event.code, [event.key]);
    });
    addEventListener("keyup", ({ code }) => this.hold(code, []));
    addEventListener("blur", () => {
      for (const holder of this.held.keys()) this.hold(holder, []);
    });

    const pad = find("div", "pad");
    // A finger slides from one button to another without lifting.
    const follow = ({ pointerId, clientX, clientY, buttons }: PointerEvent) => {
      const under = document
        .elementFromPoint(clientX, clientY)
        ?.closest<HTMLElement>("[data-keys]");
      this.hold(pointerId, (buttons > 0 && under?.dataset.keys?.split(",")) || []);
    };
    pad.addEventListener("pointerdown", follow);
    pad.addEventListener("pointermove", follow);
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => this.hold(pointerId, []));
    }

    // A phone's own keyboard tells no keys apart, only the text that they type.
    const letters = find("input", "letters");
    letters.addEventListener("input", () => {
      for (const letter of letters.value) this.tap(letter);
      letters.value = "";
    });
  }

  tap(key: string): void {
    this.hold("tap", [key]);
    this.hold("tap", []);
  }

  /** What has happened since the last time. */
  take(): Key[] {
    return this.events.splice(0);
  }

  private hold(holder: string | number, keys: string[]): void {
    const before = this.held.get(holder) ?? [];
    for (const key of new Set([...before, ...keys])) {
      const isDown = keys.includes(key);
      if (isDown !== before.includes(key)) this.events.push({ key, isDown });
    }
    if (keys.length > 0) this.held.set(holder, keys);
    else this.held.delete(holder);
  }
}
