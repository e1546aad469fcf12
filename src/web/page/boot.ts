// The only script that is not compressed. It unpacks the page's own and runs it.

import { unpack } from "./bytes.ts";

async function boot(): Promise<void> {
  document.getElementById("no-scripts")?.remove();
  const text = await unpack("main", "text/javascript").text();
  document.body.append(Object.assign(document.createElement("script"), { text }));
}

boot().catch(() => {
  document.body.textContent = "pepita necesita Chrome 109, Firefox 115 o un navegador más nuevo.";
});
