import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";
import type { Options } from "./student.ts";

// Debian's own browsers. Firefox is not part of CI: `BROWSER=firefox .ci/try-page` tries it.
// There, Playwright cannot see a download, tap or hear, so the tests that do those fail.
const isFirefox = process.env.BROWSER === "firefox";
const executablePath = execSync(`command -v ${isFirefox ? "firefox-esr" : "chromium"}`, {
  encoding: "utf8",
}).trim();

export default defineConfig<object, Options>({
  outputDir: "../../target/page-tests",
  reporter: "list",
  workers: 1,
  // Generous, for a busy machine. Nothing here measures time.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    ...(isFirefox && { browserName: "firefox", channel: "moz-firefox" }),
    launchOptions: { executablePath },
    viewport: { width: 1366, height: 768 },
  },
  projects: [
    { name: "disk", use: { isServed: false } },
    { name: "server", use: { isServed: true }, testIgnore: /transcripts/ },
  ],
});
