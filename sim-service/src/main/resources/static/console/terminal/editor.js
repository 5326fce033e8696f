import { openDialog } from "../ui/dialogs.js";
import { html } from "../ui/lit.js";

/**
 * Shows the text that `kubectl edit` or `vi` handed out. Leaving without saving hands it back unchanged.
 * @param {Api.Edit} edit @param {(content: string) => Promise<Api.ExecResult>} finish
 * @returns {Promise<Api.ExecResult>}
 */
export function editText(edit, finish) {
  const host = Object.assign(document.createElement("div"), { className: "editor" });
  /** @type {Api.ExecResult | undefined} */
  let result;
  const dialog = openDialog({
    title: `Edit ${edit.fileName ?? "text"}`,
    style: "wide",
    confirm: "Save",
    body: () => html`${host}<small class="muted">Ctrl-S saves. Shift-Tab leaves the text.</small>`,
    submit: async () => (result = await finish(editor.getValue())),
  });
  const save = () => dialog.querySelector("form")?.requestSubmit();
  /** @type {import("codemirror").Editor} */
  const editor = CodeMirror(host, {
    value: edit.content,
    mode: "yaml",
    theme: "kubesim",
    lineNumbers: true,

    screenReaderLabel: "Text to edit",
    // YAML allows no tabs.
    extraKeys: { Tab: () => editor.replaceSelection("  "), "Shift-Tab": false, "Ctrl-S": save, "Cmd-S": save },
  });
  editor.getScrollerElement().tabIndex = 0;
  editor.focus();
  // Someone used to vi presses Escape without meaning to lose their work.
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !editor.isClean()) event.preventDefault();
  });
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(result ?? finish(edit.content))));
}
