// Bytes as text, for the places that hold only text: the page itself, storage and links.

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  // `Uint8Array.from` is several times slower, and the engine goes through here at start-up.
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** One of the parts that `build.mjs` compressed into the page. */
export function unpack(id: string, type: string): Response {
  const gzip = new Response(fromBase64(document.getElementById(id)?.textContent ?? "")).body;
  const content = gzip?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: { "Content-Type": type } });
}
