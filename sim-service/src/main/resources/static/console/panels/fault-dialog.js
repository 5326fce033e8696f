import { list, messageOf } from "../api/client.js";
import { field, openDialog, optionalNumber } from "../ui/dialogs.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { valueOf } from "../ui/parts.js";

/** @type {Record<string, [label: string, example: string]>} */
const TARGETS = { node: ["Node", "node-2"], pod: ["Pod", "web-0"], selector: ["Selector", "app=web"] };

/** A form for any fault, built from what the service says of each type. @param {(fault: object) => Promise<unknown>} inject */
export async function faultDialog(inject) {
  /** @type {Api.ChaosType[]} */
  const types = await list("/chaos-types");
  let chosen = types.slice(0, 1);
  openDialog({
    title: "Inject a fault",
    confirm: "Inject",
    body: (draw) => {
      const choose = (/** @type {Event} */ event) => {
        chosen = types.filter(({ type }) => type === valueOf(event));
        draw();
      };
      return html`<label class="field"
          ><span>Fault</span
          ><select @change=${choose}>
            ${types.map(({ type }) => html`<option>${type}</option>`)}
          </select></label
        >
        ${repeat(chosen, ({ type }) => type, fieldsFor)}`;
    },
    submit: (fields) => Promise.all(chosen.map((type) => inject(faultOf(type, fields)))),
  });
}

/** @param {Api.ChaosType} type */
function fieldsFor({ description, targets, takesDuration, parameters }) {
  const takesPods = targets.includes("pod");
  return html`<p class="muted">${description}${targets.length > 0 ? " Name one target, or none." : ""}</p>
    <div class="fields">
      ${Object.entries(TARGETS)
        .filter(([name]) => targets.includes(name))
        .map(([name, [label, example]]) => field(label, `target.${name}`, { placeholder: `such as ${example}` }))}
      ${takesPods ? field("Namespace", "target.namespace", { placeholder: "default" }) : nothing}
      ${takesDuration ? field("Duration in seconds", "durationSeconds", { type: "number" }) : nothing}
    </div>
    ${parameters.map((parameter) =>
      field(parameter.name, parameter.name, {
        type: isNumeric(parameter) ? "number" : "text",
        placeholder: isTree(parameter) ? "JSON" : String(parameter.default ?? ""),
        help: [parameter.description, parameter.choices?.join(", ")].filter(Boolean).join(": "),
      }),
    )}`;
}

/** @param {Api.ChaosType} type @param {Record<string, string>} fields */
function faultOf({ type, parameters }, fields) {
  const target = [...Object.keys(TARGETS), "namespace"]
    .map((name) => [name, fields[`target.${name}`]])
    .filter(([, value]) => value);
  const given = parameters.flatMap((parameter) => {
    const text = fields[parameter.name];
    if (!text) return [];
    return [[parameter.name, isNumeric(parameter) ? Number(text) : isTree(parameter) ? treeOf(parameter, text) : text]];
  });
  return {
    type,
    target: target.length > 0 ? Object.fromEntries(target) : undefined,
    durationSeconds: optionalNumber(fields.durationSeconds),
    ...Object.fromEntries(given),
  };
}

/** @param {Api.ChaosParameter} parameter @param {string} text @returns {unknown} */
function treeOf({ name }, text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name}: must be JSON. ${messageOf(error)}`, { cause: error });
  }
}

/** @param {Api.ChaosParameter} parameter */
function isNumeric({ type }) {
  return type === "integer" || type === "number";
}

/** @param {Api.ChaosParameter} parameter */
function isTree(parameter) {
  return parameter.type !== "string" && !isNumeric(parameter);
}
