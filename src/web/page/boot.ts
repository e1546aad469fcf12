// The only script that is not compressed. It unpacks the page's own and runs it.

import { unpack } from "./bytes.ts";

async function boot(): Promise<void> {
  const text = await unpack("main", "text/javascript").text();
  document.body.append(Object.assign(document.createElement("script"), { text }));
}

boot().catch(() => {
  document.body.textContent = "pepita no funciona en este navegador. Prueba con uno más nuevo.";
});
