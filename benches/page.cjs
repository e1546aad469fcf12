// Times target/dist/pepita.html, in a new profile each round: from opening it to its first answer,
// and from Enter to the answer of a small and a large entry.
// After .ci/page: NODE_PATH=src/web/node_modules node benches/page.cjs

const { execSync } = require("node:child_process");
const { loadavg } = require("node:os");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { chromium } = require("@playwright/test");

const ROUNDS = 9;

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

async function main() {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const times = { "first answer": [], "20000 messages": [], "2000000 messages": [] };
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.addInitScript(timeFirstAnswer);
    // A new window is busy for a moment, and that is not the page's doing.
    await sleep(1000);
    const logged = page.waitForEvent("console");
    await page.goto(pathToFileURL(`${__dirname}/../target/dist/pepita.html`).href);
    times["first answer"].push(Number((await logged).text()));
    for (const count of [20_000, 2_000_000]) {
      times[`${count} messages`].push(await timeMessages(page, count));
    }
    await page.close();
  }
  await browser.close();
  for (const [name, all] of Object.entries(times)) {
    const sorted = all.map(Math.round).sort((a, b) => a - b);
    console.log(`${name}: median ${sorted[ROUNDS >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)}`);
  }
  console.log(`load average ${loadavg()[0]}`);
}

main();
