// Small helpers that know neither the game nor the page.

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, at) => at);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {string} base64 */
export function decoded(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @type {(one: unknown, other: unknown) => boolean} for plain values with their keys in one order */
export const areEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Keep the latest results of a function of plain values.
 * @template {unknown[]} Given, Result
 * @param {(...given: Given) => Result} work
 */
export function remembering(work, most = 32) {
  /** @type {Map<string, Result>} */
  const known = new Map();
  return (/** @type {Given} */ ...given) => {
    const key = JSON.stringify(given);
    const result = known.get(key) ?? work(...given);
    known.delete(key);
    known.set(key, result);
    if (known.size > most) known.delete([...known.keys()][0]);
    return result;
  };
}

/**
 * Return what was deflated. A `Response` would be shorter, but would put off the first advice.
 * @param {BufferSource} deflated
 */
export async function inflated(deflated) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  Promise.allSettled([writer.write(deflated), writer.close()]); // The reader hears of any fault.
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read())
    chunks.push(next.value);
  const bytes = new Uint8Array(sum(chunks.map(({ length }) => length)));
  let filled = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}

/** @param {BufferSource} pack deflated JSON */
export const unpacked = async (pack) => JSON.parse(new TextDecoder().decode(await inflated(pack)));

/** @type {(key: string, text: string) => void} for later visits, if the browser keeps anything */
export function keep(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    // The page works without.
  }
}

/** @param {string} key */
export function kept(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} text of an address */
export function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
