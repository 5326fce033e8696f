import assert from "node:assert/strict";
import { Configuration, TerminalApi } from "./client";

/** The generated client with one token, and the checks on what it gives. */
export class Connection {
  readonly configuration: Configuration;
  #lastAnswer = "";

  constructor(basePath: string, accessToken: string) {
    const post = async ({ response }: { response: Response }) => void (this.#lastAnswer = await response.text());
    this.configuration = new Configuration({ basePath, accessToken, middleware: [{ post }] });
  }

  as(token: string | undefined) {
    return new Connection(this.configuration.basePath, token ?? "");
  }

  /** Checks that the model of the answer has all that the service sent. */
  async whole<T>(answer: Promise<T>) {
    const model = await answer;
    expectWithin(JSON.parse(this.#lastAnswer), model, "the answer");
    return model;
  }

  async run(name: string, command: string) {
    const result = await this.whole(new TerminalApi(this.configuration).exec({ name, execRequest: { command } }));
    return result.stdout + result.stderr;
  }
}

/** A model leaves nulls out, and has dates for times. */
export function expectWithin(sent: unknown, kept: unknown, place: string) {
  if (sent === null) return;
  assert.notEqual(kept, undefined, `${place} is lost`);
  if (typeof sent === "object") {
    for (const [key, value] of Object.entries(sent)) {
      expectWithin(value, (kept as Record<string, unknown>)[key], `${place}.${key}`);
    }
  } else {
    assert.deepEqual(kept, kept instanceof Date ? new Date(String(sent)) : sent, place);
  }
}
