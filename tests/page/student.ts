// Someone using target/dist/pepita.html, opened from disk or from a local server.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { zipSync } from "fflate";

export { expect };
export const ROOT = resolve(__dirname, "../..");
export const PAGE = resolve(ROOT, "target/dist/pepita.html");

export function fromProject(path: string): string {
  return readFileSync(resolve(ROOT, path), "utf8");
}

export class Student {
  readonly prompt: Locator;
  readonly editor: Locator;
  readonly log: Locator;
  readonly summary: Locator;
  readonly tabs: Locator;

  constructor(readonly page: Page) {
    this.prompt = page.locator("#prompt .cm-content");
    this.editor = page.locator("#editor .cm-content");
    this.log = page.locator("#log");
    this.summary = page.locator("#summary");
    this.tabs = page.locator("#files button");
  }

  static async visiting(page: Page, address: string): Promise<Student> {
    await page.goto(address);
    const student = new Student(page);
    await student.waitForPage();
    return student;
  }

  async waitForPage(): Promise<void> {
    await expect(this.prompt).toBeAttached();
    await this.idle();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.waitForPage();
  }

  press(name: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Sends an entry, and does not wait for it. */
  async send(entry: string): Promise<void> {
    await this.prompt.fill(entry);
    await this.prompt.press("Enter");
  }

  /** Sends an entry, and answers what the console then says. */
  async ask(entry: string): Promise<string> {
    await this.idle();
    await this.press("Limpiar la consola");
    await this.send(entry);
    await expect(this.log.locator(".entry")).not.toHaveCount(0);
    await this.idle();
    return (await this.log.locator(".said").allTextContents()).join("\n");
  }

  idle(): Promise<void> {
    return expect(this.log).toHaveAttribute("aria-busy", "false");
  }

  /** Presses Ejecutar. */
  async run(): Promise<void> {
    await this.press("Ejecutar");
    await this.idle();
  }

  /** Fills in the dialog that is open. */
  async answer(text: string): Promise<void> {
    await this.page.locator("dialog[open] input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  async create(file: string, code: string): Promise<void> {
    await this.press("Archivo nuevo");
    await this.answer(file);
    await expect(this.page.locator("#files [aria-pressed=true]")).toHaveText(file);
    await this.write(code);
  }

  async onFile(action: string): Promise<void> {
    await this.press("Más acciones con este archivo");
    await this.press(action);
  }

  async link(): Promise<string> {
    await this.press("Compartir");
    const link = await this.page.getByRole("textbox", { name: "Enlace" }).inputValue();
    await this.press("Cerrar");
    return link;
  }

  async write(code: string): Promise<void> {
    await this.editor.press("Control+a");
    await this.page.keyboard.insertText(code);
  }

  /** By the name under its title. */
  async choose(project: string): Promise<void> {
    await this.press("Ejercicios");
    const card = this.page.locator(".cards button", {
      has: this.page.locator("small").getByText(new RegExp(`^${project}($| ·)`)),
    });
    const title = await card.last().locator("b").textContent();
    await card.last().click();
    await expect(this.page).toHaveTitle(`${title} · pepita`);
  }

  open(files: Record<string, string | Buffer>): Promise<void> {
    const chosen = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(content),
    }));
    return this.page.locator("#picker").setInputFiles(chosen);
  }

  /** Drags files or folders from the disk onto the page. Only Chromium can be told to. */
  async drop(...files: string[]): Promise<void> {
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  }

  async download(student = "Ana Paz"): Promise<{ name: string; bytes: Buffer; path: string }> {
    await this.press("Descargar");
    return this.downloadOf(() => this.answer(student));
  }

  async downloadOf(action: () => Promise<void>) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const [name, path] = [download.suggestedFilename(), base.info().outputPath("entrega.zip")];
    await download.saveAs(path);
    return { name, bytes: readFileSync(path), path };
  }
}

/** A zip of these files, as another program would make it. */
export function zip(files: Record<string, string | Buffer>): Buffer {
  const entries = Object.entries(files).map(([path, it]) => [path, Buffer.from(it)]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

export interface Options {
  isServed: boolean;
}

export const test = base.extend<{ student: Student }, Options & { address: string }>({
  isServed: [false, { option: true, scope: "worker" }],
  address: [
    async ({ isServed }, use) => {
      if (!isServed) return use(pathToFileURL(PAGE).href);
      const server = createServer((_, response) => {
        response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE));
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}/pepita.html`);
      server.close();
    },
    { scope: "worker" },
  ],
  // Whatever a test does, the page asks the network for nothing and leaves no error uncaught.
  student: async ({ page, context, address }, use) => {
    const surprises: string[] = [];
    context.on("weberror", (error) => surprises.push(`${error.error().stack}`));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(address) && !/^(blob|data):/.test(url)) surprises.push(url);
    });
    await use(await Student.visiting(page, address));
    expect(surprises).toEqual([]);
  },
});
