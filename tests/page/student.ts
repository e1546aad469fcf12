// Someone using target/dist/pepita.html, opened from disk or from a local server.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };
export const ROOT = resolve(__dirname, "../..");
const PAGE = resolve(ROOT, "target/dist/pepita.html");

export function fromProject(path: string): string {
  return readFileSync(resolve(ROOT, path), "utf8");
}

export class Student {
  readonly prompt: Locator;
  readonly editor: Locator;
  readonly log: Locator;

  constructor(readonly page: Page) {
    this.prompt = page.locator("#prompt .cm-content");
    this.editor = page.locator("#editor .cm-content");
    this.log = page.getByRole("log");
  }

  static async visiting(page: Page, address: string): Promise<Student> {
    await page.goto(address);
    const student = new Student(page);
    await student.waitForPage();
    return student;
  }

  async waitForPage(): Promise<void> {
    await expect(this.page.locator("#diagram svg")).toBeAttached();
    await expect(this.prompt).toBeAttached();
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

  async write(code: string): Promise<void> {
    await this.editor.press("Control+a");
    await this.page.keyboard.insertText(code);
  }

  async choose(exercise: string): Promise<void> {
    await this.press("Ejercicios");
    await this.page
      .locator("#cards")
      .getByText(new RegExp(`^${exercise}($| ·)`))
      .last()
      .click();
  }

  open(files: Record<string, string | Buffer>): Promise<void> {
    const chosen = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(content),
    }));
    return this.page.locator("#picker").setInputFiles(chosen);
  }

  async download(): Promise<{ name: string; bytes: Buffer }> {
    const started = this.page.waitForEvent("download");
    await this.press("Descargar");
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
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
