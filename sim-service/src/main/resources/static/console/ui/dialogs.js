import { messageOf } from "../api/client.js";
import { html, nothing, render } from "./lit.js";
import { problem, valueOf } from "./parts.js";
import { redraw } from "./screen.js";

/** Makes the handler of one of a dialog's other buttons, so that a refusal is shown in the dialog. @typedef {(action: () => Promise<unknown>) => () => Promise<void>} Perform */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {(draw: () => void, perform: Perform) => View} body
 * @property {string} [confirm] the label of the button that submits; without it the dialog only informs
 * @property {(fields: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} [submit]
 * @property {"wide" | "danger"} [style]
 * @property {(perform: Perform) => unknown} [aside] other buttons, at the start of the last row
 */

/** A modal form. A refusal is shown in it, and what was typed is kept. @param {Form} form */
export function openDialog(form) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  let failure = "";
  let busy = false;

  /** @type {Perform} */
  const perform = (action) => async () => {
    if (busy) return;
    busy = true;
    draw();
    try {
      await action();
    } catch (error) {
      failure = messageOf(error);
    }
    busy = false;
    draw();
    redraw();
  };

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const fields = fieldsOf(event);
    return perform(async () => {
      await form.submit?.(fields, /** @type {HTMLFormElement} */ (event.target));
      dialog.close();
    })();
  }

  function draw() {
    render(
      html`<form @submit=${submit}>
        <h2>${form.title}</h2>
        <div class="stack">${form.body(draw, perform)}</div>
        ${problem(failure)}
        <div class="row end">
          ${form.aside ? html`<div class="row grow">${form.aside(perform)}</div>` : nothing}
          <button type="button" @click=${() => dialog.close()}>${form.confirm ? "Cancel" : "Close"}</button>
          ${form.confirm ? html`<button class=${form.style === "danger" ? "danger" : "primary"} aria-disabled=${busy}>${form.confirm}</button>` : nothing}
        </div>
      </form>`,
      dialog,
    );
  }

  dialog.className = form.style === "wide" ? "wide" : "";
  dialog.ariaLabel = form.title;
  dialog.addEventListener("close", () => dialog.remove());
  draw();
  dialog.showModal();
  return dialog;
}

/** @param {string} title @param {string} consequence @param {string} verb @param {() => Promise<unknown>} action */
export function confirmFirst(title, consequence, verb, action) {
  openDialog({ title, body: () => html`<p>${consequence}</p>`, confirm: verb, submit: action, style: "danger" });
}

/** @param {SubmitEvent} event @returns {Record<string, string>} */
export function fieldsOf(event) {
  const data = new FormData(/** @type {HTMLFormElement} */ (event.target));
  return Object.fromEntries([...data].map(([name, value]) => [name, String(value).trim()]));
}

/**
 * @param {string} label @param {string} name
 * @param {{value?: string | number, placeholder?: string | number, type?: string, required?: boolean, help?: string}} [options]
 */
export function field(label, name, { value = "", placeholder = "", type = "text", required = false, help } = {}) {
  return html`<label class="field">
    <span>${label}</span>
    <input
      name=${name}
      type=${type}
      step=${type === "number" ? "any" : nothing}
      value=${value}
      placeholder=${placeholder}
      ?required=${required}
      autocomplete="off"
      spellcheck="false"
    />
    ${help ? html`<small>${help}</small>` : nothing}
  </label>`;
}

/**
 * @param {string} label @param {string} name @param {number | undefined} value
 * @param {{min?: number, max?: number, whole?: boolean, placeholder?: string | number, help?: string}} [options]
 */
export function numberField(label, name, value, { min = 0, max, whole = false, placeholder = "", help } = {}) {
  return html`<label class="field">
    <span>${label}</span>
    <input
      name=${name}
      type="number"
      min=${min}
      max=${max ?? nothing}
      step=${whole ? 1 : "any"}
      value=${value ?? ""}
      placeholder=${placeholder}
      autocomplete="off"
    />
    ${help ? html`<small>${help}</small>` : nothing}
  </label>`;
}

/**
 * @param {string} label @param {string} name @param {[value: string, text: string][]} choices @param {string | undefined} chosen
 * @param {{help?: string, changed?: (value: string) => void}} [options]
 */
export function choiceField(label, name, choices, chosen, { help, changed } = {}) {
  return html`<label class="field">
    <span>${label}</span>
    <select name=${name} @change=${(/** @type {Event} */ event) => changed?.(valueOf(event))}>
      ${choices.map(([value, text]) => html`<option value=${value} ?selected=${value === chosen}>${text}</option>`)}
    </select>
    ${help ? html`<small>${help}</small>` : nothing}
  </label>`;
}

/** An empty field is left out of a request, so that the service's default applies. @param {string | undefined} text */
export function optionalNumber(text) {
  return text ? Number(text) : undefined;
}
