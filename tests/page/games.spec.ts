import type { Page } from "@playwright/test";
import { expect, fromProject, ROOT, test } from "./student.ts";

const WALKER = `objeto ave {
  let x = 100
  fn x() { this.x }
  fn y() { 300 }
  fn imagen() { "pepita" }
  fn actuar() { if escenario.apretada("derecha") && this.x < 130 { this.x += 10; print(this.x) } }
}
escenario.agregar(ave)
escenario.alApretar("espacio", || escenario.sonar("mordisco1"))
`;

function picture(page: Page): Promise<string> {
  return page.locator("#screen").evaluate((screen: HTMLCanvasElement) => screen.toDataURL());
}

async function expectMotion(page: Page): Promise<void> {
  await expect(page.locator("#screen")).toHaveJSProperty("width", 800);
  const before = await picture(page);
  await expect.poll(async () => (await picture(page)) !== before).toBe(true);
}

test("the fish game is played, paused and left", async ({ student, page }) => {
  await student.press("Jugar a los peces");
  await expect(page.locator("#game-help")).toContainText("para empezar");
  await page.locator("#game-help").click();
  await page.keyboard.press("ArrowLeft");
  await expectMotion(page);
  await page.keyboard.press("p");
  await expect(page.locator("#pause")).toHaveAttribute("aria-pressed", "true");
  await student.press("Pausa");
  await expectMotion(page);
  await student.press("Pausa");
  await expect(page.locator("#game-help")).toContainText("EN PAUSA");
  await page.keyboard.press("q");
  await expect(page.locator("#game")).toBeHidden();
  expect(await student.ask("1 + 1")).toBe("2");
});

test("a student's bot plays by name, or its window says why not", async ({ student, page }) => {
  const error = page.locator("#game-error");
  const watch = async (bot: string) => {
    await student.write(bot);
    await student.press("Ver jugar a mio.rhai");
  };
  await student.create("mio.rhai", "");
  await watch('// Uno.\nfn decidir(mar) { "ariba" }');
  await expect(error).toContainText(/ariba.*mio.rhai:2/s);
  await page.keyboard.press("Escape");
  await watch(
    'fn decidir(mar) {\n for n in 0..50 { print(n) }\n if mar.acto() == 70 { mar.nada() }\n "quieto" }',
  );
  await expect(error).toContainText(/mio.rhai:3.*acto 7\d/s);
  await expect(page.locator("#game-help")).toContainText("Fin");
  await expect(error).toBeVisible();
  await page.keyboard.press("Escape");
  await watch(fromProject("scripts/gloton.rhai"));
  await expect(page.locator("#game-title")).toHaveText("Juega mio.rhai");
  await expectMotion(page);
});

test("a game made at the prompt plays, and only once for two clicks", async ({ student, page }) => {
  await student.choose("pepita-1");
  await expect(page.locator("#games-pane")).toBeHidden();
  await student.choose("guia");
  await page.getByRole("button", { name: "Enviar a la consola" }).last().click();
  await student.idle();
  await page.getByRole("button", { name: "Jugar mi escenario" }).dblclick();
  await expectMotion(page);
  await page.keyboard.press("Escape");
  await student.idle();
  await expect(page.locator("#game")).toBeHidden();
  await student.reload();
  await expect(page.getByRole("button", { name: /Retomar/ })).toHaveCount(1);
});

test("the stage takes keys, sounds, and leaves its objects", async ({ student, page }) => {
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      start.call(this);
      document.body.dataset.heard = `${this.buffer?.getChannelData(0).some((sample) => sample > 0.01)}`;
    };
  });
  await student.write(WALKER);
  await student.press("Jugar mi escenario");
  await expect(page.locator("#screen")).toBeFocused();
  await page.keyboard.down("ArrowRight");
  await expect(page.locator("#game-help")).toContainText("130");
  await page.keyboard.up("ArrowRight");
  await expect(async () => {
    await page.keyboard.press("Space");
    expect(await page.locator("body").getAttribute("data-heard")).toBe("true");
  }).toPass();
  await page.keyboard.press("Escape");
  expect(await student.ask("ave.x()")).toBe("130");
});

test("music repeats, pauses with the game and ends with it", async ({ student, page }) => {
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      start.call(this, when);
      const { dataset } = document.body;
      const isHeard = this.buffer?.getChannelData(0).some((sample) => sample > 0.01);
      if (isHeard)
        dataset.seconds = `${Number(dataset.seconds ?? 0) + (this.buffer?.duration ?? 0)}`;
      dataset.playing = `${Number(dataset.playing ?? 0) + 1}`;
      this.addEventListener("ended", () => {
        dataset.playing = `${Number(dataset.playing) - 1}`;
      });
      this.context.onstatechange = () => {
        dataset.state = this.context.state;
      };
    };
  });
  const body = page.locator("body");
  await student.write(`${WALKER}escenario.musica("tone.mp3")`);
  await page.locator("#picker").setInputFiles(`${ROOT}/tests/fixtures/tone.mp3`);
  await expect(page.locator("#preview audio")).toBeVisible();
  await student.press("Jugar mi escenario");
  // The file lasts a second and a half.
  await expect.poll(async () => Number(await body.getAttribute("data-seconds"))).toBeGreaterThan(2);
  await page.locator("#pause").click();
  await expect(body).toHaveAttribute("data-state", "suspended");
  await page.locator("#pause").click();
  await expect(body).toHaveAttribute("data-state", "running");
  await page.keyboard.press("Escape");
  await expect(body).toHaveAttribute("data-playing", "0");
});

test("eight large backdrops fit in the page's memory", async ({ student, page }) => {
  const jpeg = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
    return canvas.toDataURL("image/jpeg").replace(/.*,/, "");
  });
  const buffer = Buffer.from(jpeg, "base64");
  const files = [..."01234567"].map((n) => ({ name: `${n}.jpg`, mimeType: "image/jpeg", buffer }));
  const slides = `for n in 0..8 { escenario.despues(1 + 10 * n, || escenario.fondo(n + ".jpg")) }
    escenario.despues(90, || print("ocho fondos"))`;
  await student.write(`${WALKER}${slides}`);
  await page.locator("#picker").setInputFiles(files);
  await expect(page.getByAltText(/\d\.jpg/)).toBeVisible();
  await student.press("Jugar mi escenario");
  await expect(page.locator("#game-help")).toContainText("ocho fondos");
});

test("the bundled game can be played at once", async ({ student, page }) => {
  await student.choose("juego");
  await student.press("Jugar mi escenario");
  await expect(page.locator("#screen")).toBeFocused();
  await page.keyboard.down("ArrowRight");
  await expectMotion(page);
  await page.keyboard.press("Escape");
  await student.ask("escenario.vaciar(); escenario.agregar(fruta); fruta.chocar(ave)");
  await expect(student.log).not.toContainText("error");
});

test("a student's own picture is drawn", async ({ student, page }) => {
  await student.write(`${WALKER}escenario.fondo("peces.png")`);
  await page.locator("#picker").setInputFiles(`${ROOT}/docs/peces.png`);
  await expect(page.getByAltText("peces.png")).toBeVisible();
  await student.press("Jugar mi escenario");
  await expect(page.locator("#screen")).toHaveJSProperty("width", 800);
  const [sky, sand] = await page
    .locator("#screen")
    .evaluate((screen: HTMLCanvasElement) =>
      [60, 595].map((y) => [...(screen.getContext("2d")?.getImageData(5, y, 1, 1).data ?? [])]),
    );
  expect(sky).not.toEqual(sand);
});

test("an error or an endless act stays in the game's window", async ({ student, page }) => {
  const error = page.locator("#game-error");
  await student.write(`${WALKER}escenario.despues(3, || ave.volar())`);
  await student.press("Jugar mi escenario");
  await expect(error).toContainText(/ave no entiende el mensaje volar.*inicio.rhai:.*acto 3/s);
  await page.keyboard.press("Escape");

  await student.write(`${WALKER}escenario.despues(1, || { print("antes"); loop {} })`);
  await student.press("Jugar mi escenario");
  await expect(error).toContainText(/operaciones.*inicio.rhai:.*loop/s);
  await expect(student.log.locator(".said", { hasText: /^antes$/ })).toBeAttached();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("every pane fits, and a finger plays", async ({ student, page }) => {
    await student.choose("guia");
    for (const pane of ["Juegos", "Objetos", "Consola", "Enunciado", "Código"]) {
      await page.getByRole("navigation").getByRole("button", { name: pane }).tap();
      await expect(page.getByRole("region", { name: pane })).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await student.write(WALKER);
    await student.press("Juegos");
    await student.press("Jugar mi escenario");
    await page.locator('#pad [data-keys="ArrowRight"]').tap();
    await expect(page.locator("#game-help")).toContainText(/1[123]0/);
    await student.press("Salir (Esc)");
  });

  test("on its side, a tap starts the game and the keys cover none of it", async ({
    student,
    page,
  }) => {
    await page.setViewportSize({ width: 640, height: 360 });
    await student.press("Juegos");
    await student.press("Jugar a los peces");
    await expect(page.locator("#game-help")).toContainText("para empezar");
    await page.locator("#screen").tap();
    await expectMotion(page);
    const [cross, screen, others] = await Promise.all(
      [".cross", "#screen", ".others"].map((part) =>
        page.locator(part).evaluate((it) => it.getBoundingClientRect().toJSON()),
      ),
    );
    expect([cross.right <= screen.left, screen.right <= others.left]).toEqual([true, true]);
  });
});
