// Times target/dist/pepita.html, in a new profile each round: its first answer, a small and a large
// entry, a key in a long file, a move in Paso a paso, and the frames of a game.
// After .ci/page: NODE_PATH=src/web/node_modules node benches/page.cjs

const { execSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { loadavg } = require("node:os");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { chromium } = require("@playwright/test");

const ROUNDS = Number(process.env.ROUNDS ?? 9);
const ROOT = `${__dirname}/..`;

/** Runs in the page. It sends the first example as soon as it is there. */
function timeFirstAnswer() {
  let isSent = false;
  new MutationObserver((_, observer) => {
    const example = document.querySelector(".code button");
    if (example instanceof HTMLElement && !isSent) {
      isSent = true;
      example.click();
    }
    if (!document.querySelector(".said")) return;
    observer.disconnect();
    console.log(performance.now());
  }).observe(document, { childList: true, subtree: true });
}

async function timeMessages(page, count) {
  const prompt = page.locator("#prompt .cm-content");
  const loop = `for i in 0..${count / 2} { pepita.comer(alpiste); pepita.volar(1) }`;
  await prompt.fill(`${loop}; "fueron ${count}."`);
  const start = performance.now();
  await prompt.press("Enter");
  await page.waitForFunction(
    (end) => [...document.querySelectorAll(".said")].some((it) => it.textContent.includes(end)),
    `fueron ${count}.`,
  );
  return performance.now() - start;
}

/** From each move of the slider, anywhere among 100,000 steps, to the frame that shows its step. */
async function timeSteps(page) {
  const bird = "clase Ave { let energia = 0; fn volar(km) { this.energia -= km } }";
  const birds = "let aves = (0..10).map(|_| nueva Ave())";
  await page
    .locator("#prompt .cm-content")
    .fill(`${bird}; ${birds}; for i in 0..30000 { aves[i % 10].volar(1) }`);
  await page.keyboard.press("Enter");
  await page.locator(".entry", { hasText: "Ave" }).getByTitle("Paso a paso").click();
  await page.locator(".counter", { hasText: "de 99" }).waitFor();
  const delays = await page.evaluate(async () => {
    const [slider, counter] = [".steps input", ".counter"].map((it) => document.querySelector(it));
    const all = [];
    for (const share of [1, 0, ...Array.from({ length: 40 }, (_, n) => ((n + 1) * 0.618) % 1)]) {
      const drawn = new Promise((it) =>
        new MutationObserver(it).observe(counter, { childList: true }),
      );
      const start = performance.now();
      slider.value = Math.round(share * slider.max);
      slider.dispatchEvent(new Event("input"));
      await drawn;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      all.push(performance.now() - start);
    }
    return all;
  });
  await page.keyboard.press("Escape");
  return delays.sort((a, b) => a - b);
}

async function openExercise(page, name, code) {
  await page.locator("#exercises").click();
  await page.locator(".cards small").getByText(name, { exact: true }).click();
  await page.locator("#files").getByText(`${name}.rhai`).click();
  await page.keyboard.press("Control+a");
  await page.evaluate((code) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", code);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, code);
  await page.locator("#summary").getByText("Pasan").waitFor();
}

/** From each key to the frame that follows it, at the end of 2,000 lines that hold a runaway. */
async function timeKeys(page) {
  const object = (n) =>
    `objeto ave${n} {\n  let energia = ${n}\n  fn volar(km) { this.energia -= km }\n}\n`;
  const objects = Array.from({ length: 500 }, (_, n) => object(n)).join("");
  await openExercise(page, "pepita-1", `${objects}objeto pepita { fn energia() { loop {} } }\n// `);
  await page.evaluate(() => {
    window.delays = [];
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))),
    );
  });
  // Each pause is long enough for a check to start.
  for (let word = 0; word < 6; word++) {
    await page.keyboard.type("palabra ", { delay: 60 });
    await sleep(500);
  }
  return (await page.evaluate(() => delays)).sort((a, b) => a - b);
}

/** The pictures that are drawn in a second of the fish exercise's solution. */
async function countFrames(page) {
  await openExercise(page, "peces", readFileSync(`${ROOT}/scripts/soluciones/peces.rhai`, "utf8"));
  await page.locator("#play-stage").click();
  await sleep(2000);
  return page.evaluate(async () => {
    const screen = document.querySelector("#screen").getContext("2d");
    const draw = screen.putImageData.bind(screen);
    let frames = 0;
    screen.putImageData = (...all) => draw(...all) ?? frames++;
    await new Promise((resolve) => setTimeout(resolve, 3000));
    return frames / 3;
  });
}

async function main() {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const results = new Map();
  const note = (name, value) => results.set(name, [...(results.get(name) ?? []), value]);
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.addInitScript(timeFirstAnswer);
    // A new window is busy for a moment, and that is not the page's doing.
    await sleep(1000);
    const logged = page.waitForEvent("console");
    await page.goto(pathToFileURL(`${ROOT}/target/dist/pepita.html`).href);
    note("first answer, ms", Number((await logged).text()));
    for (const count of [20_000, 2_000_000]) {
      note(`${count} messages, ms`, await timeMessages(page, count));
    }
    await page.locator("#restart").click();
    const moves = await timeSteps(page);
    note("usual move among steps, ms", moves[moves.length >> 1]);
    note("slowest move, ms", moves.at(-1));
    const delays = await timeKeys(page);
    note("usual key, ms", delays[delays.length >> 1]);
    note("slowest key, ms", delays.at(-1));
    note("frames a second", await countFrames(page));
    await page.close();
  }
  await browser.close();
  for (const [name, all] of results) {
    const sorted = all.map(Math.round).sort((a, b) => a - b);
    console.log(`${name}: median ${sorted[ROUNDS >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`);
  }
  console.log(`load average ${loadavg()[0]}`);
}

main();
