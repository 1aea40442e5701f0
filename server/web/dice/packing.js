// A long link, compressed. Chat programs cut long links off, and a compressed one that is cut says so,
// where a plain one would show the odds of half a program.
import { Problem } from "../base/problem.js";

const DAMAGED = { code: "bad_link", detail: "This link was cut short or changed. Ask for it again, and copy it whole." };
const MOST_BYTES = 1 << 21;

/** @param {string} query @returns {Promise<string>} Letters, digits, `-` and `_`. */
export async function pack(query) {
  const bytes = new Uint8Array(await new Response(new Blob([query]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed Perhaps with the end of the sentence that it stood in. */
export async function unpack(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, next) => ((size += chunk.length) > MOST_BYTES ? next.error() : next.enqueue(chunk)),
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replace(/[^\w-].*/s, "").replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
  } catch {
    throw new Problem(DAMAGED);
  }
}
