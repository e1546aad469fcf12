// Bytes as text, for the places that hold only text: the page itself, storage and links.

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** One of the parts that `build.mjs` put in the page. */
export interface Packed {
  text: string;
  bytes: number;
}

export function packed(id: string): Packed {
  const { content, dataset } = document.getElementById(id) as HTMLTemplateElement;
  return { text: content.textContent, bytes: Number(dataset.bytes) };
}

/** Its digits start at `(`, with `~` for `<`. */
export function unpack({ text, bytes }: Packed, type: string): Response {
  const digits = new TextEncoder().encode(text);
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let at = 0, to = 0; at < digits.length; to += 4) {
    let word = 0;
    for (const end = at + 5; at < end; at++) {
      const digit = digits[at] as number;
      word = (Math.imul(word, 85) + (digit === 126 ? 60 : digit) - 40) | 0;
    }
    words.setInt32(to, word);
  }
  const gzip = new Response(new Uint8Array(words.buffer, 0, bytes)).body;
  const content = gzip?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: { "Content-Type": type } });
}

/** FNV-1a: enough to tell whether a file has changed. */
export function checksum(content: string | Uint8Array): number {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261);
}
