import { field, openDialog } from "../ui/dialogs.js";
import { html } from "../ui/lit.js";
import { scenarioLink } from "./parts.js";
import { writeFile } from "./scenario-file.js";
import { nameFor } from "./scenario-page.js";

/** Stores a file as it is, since the service knows its encodings, and opens it. @param {Api.Scenario[]} existing */
export function uploadDialog(existing) {
  let replaced = "";
  openDialog({
    title: "Upload a scenario",
    confirm: "Upload",
    body: () =>
      html`<label class="field">
          <span>File</span>
          <input type="file" name="file" accept=".yaml,.yml,.json" required />
        </label>
        ${field("Name", "name", { placeholder: "The file's name" })}`,
    submit: async (fields, form) => {
      const file = /** @type {File} */ (new FormData(form).get("file"));
      const name = fields.name || nameFor(file.name.replace(/\.\w+$/, ""));
      if (!name) throw new Error("Give the scenario a name.");
      if (name !== replaced && existing.some((scenario) => scenario.name === name)) {
        replaced = name;
        throw new Error(`There is already a scenario named ${name}. Uploading again replaces it.`);
      }
      await writeFile(name, file);
      location.hash = scenarioLink(name);
    },
  });
}
