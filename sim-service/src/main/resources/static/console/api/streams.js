import { isTransient, request, unreachable } from "./client.js";

export const RETRY_MILLIS = 1000;

/** @typedef {{id?: string, event: string, data: string}} Frame */

/**
 * The frames of a server-sent event stream. EventSource could carry neither a token nor a body. A heartbeat is a frame
 * with the stream's cursor and no data.
 * @param {Response} response
 * @returns {AsyncGenerator<Frame>}
 */
export async function* framesOf(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) return;
    const blocks = (unfinished + value).split("\n\n");
    unfinished = blocks.pop() ?? "";
    yield* blocks.map(parse);
  }
}

/** @param {string} block @returns {Frame} */
function parse(block) {
  const lines = block.split("\n");
  /** @param {string} name */
  const field = (name) =>
    lines.filter((line) => line.startsWith(`${name}:`)).map((line) => line.slice(name.length + 1).trimStart());
  return { id: field("id")[0], event: field("event")[0] ?? "", data: field("data").join("\n") };
}

/** @param {number} millis */
export function pause(millis) {
  return new Promise((resolve) => setTimeout(resolve, millis));
}

/**
 * Follows a stream of events until `signal` ends it or it is refused, and resumes it after any break. A hidden tab lets
 * its stream go, since a browser allows only six connections to one host.
 * @param {string} path @param {string | undefined} after @param {AbortSignal} signal
 * @param {(event: Api.Event) => void} receive
 */
export async function follow(path, after, signal, receive) {
  while (!signal.aborted) {
    const connection = new AbortController();
    document.addEventListener("visibilitychange", () => connection.abort(), { signal: connection.signal });
    try {
      if (!document.hidden) {
        const response = await request("GET", path, {
          signal: AbortSignal.any([signal, connection.signal]),
          headers: after ? { "Last-Event-ID": after } : {},
        });
        for await (const frame of framesOf(response)) {
          after = frame.id ?? after;
          if (frame.data) receive(JSON.parse(frame.data));
        }
      }
    } catch (error) {
      if (!isTransient(error)) throw error;
    } finally {
      connection.abort();
    }
    await pause(RETRY_MILLIS);
  }
}
