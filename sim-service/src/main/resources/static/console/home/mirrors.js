import { queryOf, request } from "../api/client.js";
import { nameFor } from "../scenarios/scenario-page.js";
import { field, openDialog } from "../ui/dialogs.js";
import { ago, count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html } from "../ui/lit.js";
import { notify } from "../ui/notices.js";
import { empty } from "../ui/parts.js";

/**
 * The folders that labs find under public URLs.
 * @param {Api.Mirror[]} mirrors
 * @param {(name: string, path: string, consequence: string) => unknown} deleteButton
 * @param {() => void} changed
 */
export function mirrorsSection(mirrors, deleteButton, changed) {
  const row = (/** @type {Api.Mirror} */ mirror) =>
    html`<tr>
      <td>${mirror.name}</td>
      <td class="url">${mirror.prefix}</td>
      <td>${mirror.files}</td>
      <td class="muted">${ago(mirror.updatedAt)}</td>
      <td class="end">
        ${deleteButton(mirror.name, `/mirrors/${mirror.name}`, "Labs will no longer find its files.")}
      </td>
    </tr>`;
  return html`<div class="heading">
      <h2>Mirrors</h2>
      <button @click=${() => mirrorDialog(mirrors, changed)}>${icon("upload")}Add a mirror…</button>
    </div>
    <div class="card">
      ${
        mirrors.length === 0
          ? empty(
              "upload",
              "No mirrors yet",
              "A lab has no Internet. A mirror gives it the files under a course's URLs.",
            )
          : html`<table class="list">
              <thead>
                <tr>
                  <th>Name</th>
                  <th>URL prefix</th>
                  <th>Files</th>
                  <th>Uploaded</th>
                  <th><span class="unseen">Actions</span></th>
                </tr>
              </thead>
              <tbody>
                ${mirrors.map(row)}
              </tbody>
            </table>`
      }
    </div>`;
}

/** @param {Api.Mirror[]} existing @param {() => void} changed */
function mirrorDialog(existing, changed) {
  let replaced = "";
  openDialog({
    title: "Add a mirror",
    confirm: "Upload",
    body: () =>
      html`<label class="field">
          <span>Zip file</span>
          <input type="file" name="file" accept=".zip" required />
        </label>
        ${field("URL prefix", "prefix", {
          placeholder: "https://k8s.io/examples/",
          required: true,
          help: "Every lab finds the zip's files under it.",
        })}
        ${field("Name", "name", { placeholder: "The file's name" })}`,
    submit: async (fields, form) => {
      const file = /** @type {File} */ (new FormData(form).get("file"));
      const name = fields.name || nameFor(file.name.replace(/\.\w+$/, ""));
      if (!name) throw new Error("Give the mirror a name.");
      if (name !== replaced && existing.some((mirror) => mirror.name === name)) {
        replaced = name;
        throw new Error(`There is already a mirror named ${name}. Uploading again replaces it.`);
      }
      const path = `/mirrors/${encodeURIComponent(name)}?${queryOf({ prefix: fields.prefix })}`;
      /** @type {Api.Mirror} */
      const { files, skippedLinks = [] } = await (await request("PUT", path, { body: file })).json();
      const left = skippedLinks.length > 0 ? ` Symbolic links, such as ${skippedLinks[0]}, were left out.` : "";
      notify(`The mirror ${name} has ${count(files, "file")}.${left}`);
      changed();
    },
  });
}
