/** Work that may wait for a key, by yielding nothing, or for a promise. @template T @typedef {Generator<Promise<unknown> | undefined, T, any>} Reading */

/** Runs an editor, written as a loop that reads keys. Keys that are typed while it waits for a save keep their turn. */
export class Keyboard {
  /** @type {string[]} */
  #typed = [];
  #isWaiting = false;
  #hasEnded = false;
  #loop;
  #host;

  /** @param {Reading<void>} loop @param {Editing.Host} host */
  constructor(loop, host) {
    this.#loop = loop;
    this.#host = host;
  }

  start() {
    this.#run(this.#loop.next());
  }

  /** @param {string} key */
  press(key) {
    if (this.#hasEnded) this.#host.typedAhead(key);
    else if (this.#isWaiting) this.#typed.push(key);
    else this.#run(this.#loop.next(key));
  }

  /** @param {IteratorResult<Promise<unknown> | undefined, void>} step */
  #run(step) {
    while (!step.done && !step.value && this.#typed.length > 0) step = this.#loop.next(this.#typed.shift());
    [this.#isWaiting, this.#hasEnded] = [Boolean(step.value), Boolean(step.done)];
    step.value?.then(
      (value) => this.#run(this.#loop.next(value)),
      (error) => this.#run(this.#loop.throw(error)),
    );
    if (step.done) this.#typed.splice(0).forEach((key) => this.#host.typedAhead(key));
    else this.#host.changed();
  }
}
