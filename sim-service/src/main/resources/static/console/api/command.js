import { isTransient, request } from "./client.js";
import { framesOf, pause, RETRY_MILLIS } from "./streams.js";

/**
 * Follows a command to its end, through any break in the connection.
 * @param {string} simulationPath
 * @param {object | string} start the request that starts it, or the id of one that is running
 * @param {AbortSignal} signal
 * @param {{started: (id: string) => void, printed: (text: string) => void}} listener
 * @returns {Promise<number | undefined>} its exit code, unless the page was left first
 */
export async function followCommand(simulationPath, start, signal, listener) {
  let id = typeof start === "string" ? start : undefined;
  let cursor = "0";
  while (!signal.aborted) {
    try {
      const response = await (id
        ? request("GET", `${simulationPath}/commands/${id}/stream`, { signal, headers: { "Last-Event-ID": cursor } })
        : request("POST", `${simulationPath}/exec/stream`, { signal, body: start }));
      for await (const frame of framesOf(response)) {
        cursor = frame.id ?? cursor;
        if (!frame.data) continue;
        const data = JSON.parse(frame.data);
        if (frame.event === "exit") return data.exitCode;
        if (frame.event === "started") listener.started((id = String(data.id)));
        else listener.printed(data.text ?? "");
      }
      if (!id) throw new Error("The connection was lost as the command started.");
    } catch (error) {
      if (!id || !isTransient(error)) throw error;
    }
    await pause(RETRY_MILLIS);
  }
  return undefined;
}
