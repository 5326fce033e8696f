import { queryOf, request } from "../api/client.js";
import { field, openDialog } from "../ui/dialogs.js";
import { freshName } from "../ui/format.js";
import { labLink } from "../ui/links.js";
import { html } from "../ui/lit.js";

/** Makes a lab of an exported file, and opens it. */
export function importDialog() {
  const offered = freshName("imported");
  openDialog({
    title: "Import a lab",
    confirm: "Import",
    body: () =>
      html`<label class="field">
          <span>File</span>
          <input type="file" name="file" required />
          <small>A .kubesim file, as Export in a lab's Settings saves it.</small>
        </label>
        ${field("Name", "name", { value: offered, required: true })}
        ${field("Student", "owner", { placeholder: "Nobody" })}
        <p class="muted">
          It brings the cluster and the files, but no history, snapshots or scenario. So the new lab is ungraded.
        </p>`,
    submit: async ({ name = "", owner }, form) => {
      await request("POST", `/imports?${queryOf({ name, owner })}`, { body: new FormData(form).get("file") });
      location.hash = labLink(name);
    },
  });
}
