// Where the page runs: older browsers, strict hosts, small screens and screen readers.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { tooNew } from "./compatibility.ts";
import { expect, fromProject, PAGE, ROOT, test } from "./student.ts";

test("the page's code uses nothing newer than Chrome 109 and Firefox 115", () => {
  const known = {
    "a.ts": "text.toWellFormed(); tab.ariaPressed = 1; Promise.withResolvers()",
    "a.css": ".a:has(b) { color: color-mix(in srgb, red, blue); field-sizing: content }",
    "a.html": "<form popover>",
  };
  expect(Object.entries(known).flatMap(([file, code]) => tooNew(file, code))).toHaveLength(7);
  const files = readdirSync(`${ROOT}/src/web/page`, { recursive: true, encoding: "utf8" });
  const sources = files.filter((file) => /\.(ts|css|html)$/.test(file));
  expect(sources.flatMap((file) => tooNew(file, fromProject(`src/web/page/${file}`)))).toEqual([]);
});

for (const [name, policy, reason] of [
  ["inline scripts", "script-src 'self'", "no permite scripts"],
  ["blob workers", "worker-src 'self'", "worker-src blob:"],
  ["WebAssembly", "script-src 'unsafe-inline'; worker-src blob:", "no permite WebAssembly"],
] as const) {
  test(`on a host that forbids ${name}, the page says so`, async ({ page }) => {
    const server = createServer((_, response) => {
      response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy });
      response.end(readFileSync(PAGE));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await expect(page.getByText(reason))
      .toBeVisible()
      .finally(() => server.close());
  });
}

async function violations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const results: axe.AxeResults = await page.evaluate("axe.run()");
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target }) => `${id}: ${target}`),
  );
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no fault, in ${colorScheme}`, async ({ student, page }) => {
    await page.emulateMedia({ colorScheme });
    await student.choose("bot");
    await student.write("fn decidir(mar) { 1 + * }");
    await student.ask("mar.nada()");
    await expect(student.summary).toContainText("Pasan");
    expect.soft(await violations(page)).toEqual([]);
    for (const name of [
      "Ejercicios",
      "Descargar",
      "Compartir",
      "Crear prueba",
      "Ayuda",
      "Más acciones con este archivo",
      "Ver jugar a bot.rhai",
    ]) {
      await student.press(name);
      await expect(page.locator("dialog[open]")).toBeVisible();
      expect.soft(await violations(page), name).toEqual([]);
      await page.keyboard.press("Escape");
    }
    await student.choose("inicio");
    await student.ask("pepita.comer(pizza)");
    await student.log.getByTitle("Paso a paso").click();
    await expect(page.locator(".mensaje")).toBeVisible();
    expect.soft(await violations(page), "Paso a paso").toEqual([]);
  });
}

/** The buttons that are in use and cannot be seen whole, or are smaller than `least`. */
function badButtons(page: Page, least: number): Promise<string[]> {
  return page
    .locator(":is(header, .bar, .tiles, #checking, #panes) button:visible")
    .evaluateAll((all, least) => {
      const isBad = (button: Element) => {
        const { left, right, top, bottom, width, height } = button.getBoundingClientRect();
        const corners = [
          [left + 4, top + 4],
          [right - 4, bottom - 4],
        ] as const;
        const isSeen = corners.every(([x, y]) => button.contains(document.elementFromPoint(x, y)));
        return !isSeen || Math.min(width, height) < least;
      };
      return all.filter(isBad).map((button) => button.id || button.textContent);
    }, least);
}

for (const [width, height] of [
  [1024, 600],
  [1366, 650],
] as const) {
  test(`at ${width} × ${height}, with a notice, no control is cut off`, async ({
    student,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await student.choose("peces");
    await student.open({ "tp.pdf": "%PDF" });
    await expect(page.locator("#notices p")).toBeVisible();
    await student.send("loop {}");
    await expect(page.locator("#stop")).toHaveCSS("opacity", "1");
    await student.press("peces.rhai");
    expect((await badButtons(page, 24)).filter((it) => it !== "corrector.rhai")).toEqual([]);
  });
}

test("a long line of an example wraps, after `...` too", async ({ student, page }) => {
  const sum = Array(40).fill("100").join(" + ");
  const example = `>>> objeto ave {\n...   fn energia() { ${sum} }\n... }`;
  await student.open({ "tp.md": `# Largo\n\n\`\`\`\n${example}\n\`\`\`\n` });
  const code = page.locator("#statement .code pre", { hasText: sum });
  expect(await code.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("every button is whole, and fits a finger", async ({ student, page }) => {
    await student.choose("bot");
    for (const pane of ["Enunciado", "Código", "Consola", "Objetos", "Juegos"]) {
      await page.getByRole("navigation").getByRole("button", { name: pane }).tap();
      expect.soft(await badButtons(page, 44), pane).toEqual([]);
    }
  });
});

test("Ayuda leads to the notices of all that the page carries", async ({ student, page }) => {
  await student.press("Ayuda");
  await student.press("Licencias");
  const text = await page.locator(".licences pre").textContent();
  expect(text?.startsWith(fromProject("NOTICES.txt"))).toBe(true);
  expect(text).toContain("@codemirror/view\n\nMIT License");
});
