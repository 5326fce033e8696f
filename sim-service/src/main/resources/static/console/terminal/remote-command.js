import { call, isTransient, request } from "../api/client.js";
import { framesOf, pause, RETRY_MILLIS } from "../api/streams.js";

/** One command in the simulation's shell, followed through any break in the connection. */
export class RemoteCommand {
  #cursor = "0";
  /** Input and interrupts wait for the command's id, and keep their order. @type {Promise<unknown>} */
  #sent;
  /** @type {(id: string) => void} */
  #identified = () => {};
  #path;
  #signal;

  /** @param {string} path the simulation's @param {AbortSignal} signal @param {string} [id] of one that is running already */
  constructor(path, signal, id) {
    this.#path = path;
    this.#signal = signal;
    this.id = id;
    this.#sent = new Promise((resolve) => (this.#identified = resolve));
  }

  /**
   * @param {object | undefined} start the request that starts it, unless it has an id
   * @param {(text: string, isError: boolean) => void} print
   * @returns {Promise<Api.Exit | undefined>} nothing if the page was left first
   */
  async follow(start, print) {
    while (!this.#signal.aborted) {
      try {
        for await (const frame of framesOf(await this.#connect(start))) {
          this.#cursor = frame.id ?? this.#cursor;
          if (!frame.data) continue;
          const data = JSON.parse(frame.data);
          if (frame.event === "exit") return data;
          if (frame.event === "started") this.#identified((this.id = data.id));
          else print(data.text, frame.event === "stderr");
        }
        if (!this.id) throw new Error("The connection was lost as the command started.");
      } catch (error) {
        if (!this.id || !isTransient(error)) throw error;
      }
      await pause(RETRY_MILLIS);
    }
    return undefined;
  }

  /** @param {object | undefined} start */
  #connect(start) {
    const signal = this.#signal;
    return this.id
      ? request("GET", `${this.#path}/commands/${this.id}/stream`, {
          signal,
          headers: { "Last-Event-ID": this.#cursor },
        })
      : request("POST", `${this.#path}/exec/stream`, { signal, body: start });
  }

  /** @param {{text?: string, close?: boolean}} input */
  type(input) {
    this.#send("POST", "/stdin", input);
  }

  interrupt() {
    this.#send("DELETE", "");
  }

  /** @param {string} method @param {string} path @param {object} [body] */
  #send(method, path, body) {
    // A refusal means that the command has ended or the service is away, and the stream shows either.
    this.#sent = this.#sent.then(() => call(method, `${this.#path}/commands/${this.id}${path}`, body)).catch(() => {});
  }
}
