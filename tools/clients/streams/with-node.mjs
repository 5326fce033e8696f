// The official JavaScript client's exec, logs, copies and port-forward. Its argument is a lab's kubeconfig.
import { Cp, Exec, KubeConfig, Log, PortForward } from "@kubernetes/client-node";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";

const config = new KubeConfig();
config.loadFromFile(process.argv[2]);

/** @param {string} pod @param {string[]} command @param {string} [input] */
async function run(pod, command, input) {
  const [out, error] = [new PassThrough(), new PassThrough()];
  const stdin = input === undefined ? null : Readable.from([Buffer.from(input)]);
  const status = await new Promise((resolve, reject) =>
    new Exec(config).exec("default", pod, pod, command, out, error, stdin, false, resolve).catch(reject),
  );
  return [await text(out), await text(error), status.details?.causes[0].message ?? "0"];
}

/** `Cp` returns before its work is done, so this gives it an `Exec` that tells. @param {(cp: Cp) => Promise<void>} start */
function copy(start) {
  return new Promise((resolve, reject) => {
    const exec = {
      async exec(...words) {
        const socket = await new Exec(config).exec(...words);
        const extraction = words[4];
        (extraction ? once(extraction, "finish") : once(socket, "close")).then(resolve, reject);
        return socket;
      },
    };
    start(new Cp(config, exec)).catch(reject);
  });
}

assert.deepEqual(await run("box", ["sh", "-c", "cat; echo oops >&2; exit 3"], "all of it"), ["all of it", "oops\n", "3"]);

const log = new PassThrough();
await new Log(config).log("default", "for-node", "for-node", log, { follow: true });
await run("for-node", ["touch", "/tmp/go"]);
assert.equal(await text(log), "first\nsecond\n");

const folder = dirname(process.argv[2]);
const content = randomBytes(300_000);
mkdirSync(join(folder, "sent/node"), { recursive: true });
writeFileSync(join(folder, "sent/node/größe.bin"), content);
for (const pod of ["box", "web"]) {
  await copy((cp) => cp.cpToPod("default", pod, pod, join(folder, "sent"), "/tmp"));
  await copy((cp) => cp.cpFromPod("default", pod, pod, "node", join(folder, pod), "/tmp"));
  assert.ok(readFileSync(join(folder, pod, "node/größe.bin")).equals(content));
}

const [request, answer] = [new PassThrough(), new PassThrough()];
const socket = await new PortForward(config).portForward("default", "web", [80], answer, null, request);
request.write("GET / HTTP/1.0\r\n\r\n");
await once(socket, "close");
assert.match(await text(answer.end()), /^HTTP\/1.1 200 OK.*Welcome to nginx!/s);
