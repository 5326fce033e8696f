import { ApiError } from "../api/client.js";
import { bytesOf } from "../editor/keys-from-events.js";
import { EditorPane } from "../editor/pane.js";

const LOST = "the connection is lost. Your text is kept; try again when it is back";

/** The editor that a command in a terminal waits for. */
export class RemoteEdit {
  /** How the user left the editor, until the service has taken that. @type {number | undefined} */
  exitCode;
  /** An editor asks one thing at a time. @type {PromiseWithResolvers<string | undefined> | undefined} */
  #question;
  #socket;

  /**
   * @param {Api.Edit} edit @param {HTMLElement} parent @param {import("./socket.js").TerminalSocket} socket
   * @param {import("../editor/drafts.js").DraftPlace} drafts @param {{left: () => void, typed: (keys: string) => void}} terminal
   */
  constructor(edit, parent, socket, drafts, terminal) {
    const { id, fileName } = edit;
    this.id = id;
    this.#socket = socket;
    /** @type {import("../editor/pane.js").Store} */
    const store = {
      write: async (name, content) =>
        void (await this.#ask({ type: "save", id, content, fileName: name === fileName ? "" : name })),
      read: (name) =>
        this.#ask({ type: "read", id, fileName: name }).catch((error) =>
          error.status === 404 ? undefined : Promise.reject(error),
        ),
      quit: (exitCode) => {
        this.exitCode = exitCode;
        // What `:q!` throws away must not come back, and the editor may still be starting.
        queueMicrotask(() => {
          this.pane.close();
          drafts.clear();
          terminal.left();
        });
        this.offeredAgain();
      },
      typedAhead: (key) => terminal.typed(bytesOf(key)),
    };
    this.pane = new EditorPane(parent, { ...edit, id: `${id} ${fileName}`, settings: edit.rc }, store, drafts);
  }

  /** After a new connection. */
  offeredAgain() {
    if (this.exitCode !== undefined) this.#socket.tell({ type: "edit", id: this.id, exitCode: this.exitCode });
  }

  /** @param {string} [content] */
  answered(content) {
    this.#question?.resolve(content);
  }

  refused(status = 0, reason = LOST) {
    this.#question?.reject(new ApiError(status, reason));
  }

  /** @param {object} frame */
  #ask(frame) {
    this.#question = Promise.withResolvers();
    if (!this.#socket.tell(frame)) this.refused();
    return this.#question.promise;
  }
}
