// The time from opening target/dist/pepita.html to its first answer, in a new profile each round.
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

async function main() {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.addInitScript(timeFirstAnswer);
    // A new window is busy for a moment, and that is not the page's doing.
    await sleep(1000);
    const logged = page.waitForEvent("console");
    await page.goto(pathToFileURL(`${__dirname}/../target/dist/pepita.html`).href);
    times.push(Math.round(Number((await logged).text())));
    await page.close();
  }
  await browser.close();
  times.sort((a, b) => a - b);
  console.log(`median ${times[ROUNDS >> 1]} ms, from ${times[0]} to ${times.at(-1)}`);
  console.log(`load average ${loadavg()[0]}`);
}

main();
