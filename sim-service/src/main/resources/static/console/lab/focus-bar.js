import { count } from "../ui/format.js";
import { html, live, nothing, repeat } from "../ui/lit.js";
import { valueOf } from "../ui/parts.js";

/** As many as one overview lists. */
const PODS_PER_PAGE = 2000;

/** The namespace and the search, which narrow the diagram and the panels' lists. @param {import("./lab.js").Lab} lab @param {Api.Overview} overview */
export function focusBar(lab, overview) {
  const { namespace, search } = lab.wantedFocus;
  // One that has been deleted stays on offer while it is chosen.
  const namespaces = [...new Set([...overview.namespaces, ...(namespace ? [namespace] : [])])];
  return html`<div class="focus-bar" role="search" tabindex="-1">
    <select
      class="small"
      aria-label="Namespace"
      @change=${(/** @type {Event} */ event) => lab.narrow({ namespace: valueOf(event) })}
    >
      <option value="" .selected=${live(namespace === "")}>All namespaces</option>
      ${repeat(
        namespaces,
        (name) => name,
        (name) => html`<option .selected=${live(name === namespace)}>${name}</option>`,
      )}
    </select>
    <input
      type="search"
      aria-label="Search the cluster"
      placeholder="Search by name, kind, node or status"
      spellcheck="false"
      .value=${live(search)}
      @input=${(/** @type {Event} */ event) => lab.narrow({ search: valueOf(event) })}
    />
    <span class="muted" role="status">${extent(lab, overview)}</span>
    ${pages(lab, overview)}${lab.isNarrowed ? showAll(lab) : trouble(lab, overview.counters.podsInTrouble)}
  </div>`;
}

/** Tells a panel's reader that its list is narrowed. @param {import("./lab.js").Lab} lab */
export function focusNote(lab) {
  const { namespace, search } = lab.focus;
  const parts = [namespace && `in ${namespace}`, search.trim() && `matching “${search.trim()}”`].filter(Boolean);
  return lab.isNarrowed
    ? html`<div class="callout row"><span class="grow">Only those ${parts.join(", ")}</span>${showAll(lab)}</div>`
    : nothing;
}

/** In a small window they may all be out of sight. @param {import("./lab.js").Lab} lab @param {number} pods */
function trouble(lab, pods) {
  return pods > 0
    ? html`<button class="small alarm" @click=${() => lab.narrow({ search: "is:troubled" })}>
        ${count(pods, "Pod")} in trouble
      </button>`
    : nothing;
}

/** @param {import("./lab.js").Lab} lab */
function showAll(lab) {
  return html`<button class="small" @click=${() => lab.narrow({ namespace: "", search: "" })}>Show all</button>`;
}

/** @param {import("./lab.js").Lab} lab @param {Api.Overview} overview */
function extent(lab, { pods, omittedPods, services, counters }) {
  if (omittedPods > 0) {
    const [first, last] = [lab.focus.skipPods + 1, lab.focus.skipPods + pods.length].map((n) => n.toLocaleString("en"));
    return `${first} to ${last} of ${count(pods.length + omittedPods, "Pod")}`;
  }
  return lab.isNarrowed ? `${pods.length} of ${count(counters.pods, "Pod")}, ${count(services.length, "Service")}` : "";
}

/** @param {import("./lab.js").Lab} lab @param {Api.Overview} overview */
function pages(lab, { pods, omittedPods }) {
  const { skipPods } = lab.focus;
  const hasNext = omittedPods > skipPods;
  return omittedPods > 0
    ? html`<button class="small" @click=${() => lab.narrow({ skipPods: hasNext ? skipPods + PODS_PER_PAGE : 0 })}>
        ${hasNext && pods.length > 0 ? "Next Pods" : "First Pods"}
      </button>`
    : nothing;
}
