import { count } from "../ui/format.js";
import { html, live } from "../ui/lit.js";
import { valueOf } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { matching } from "./wording.js";

/** Narrows a list of students by name, sign-in or number. */
export class StudentSearch {
  text = "";

  /** @template {Api.Person} T @param {T[]} people */
  among(people) {
    return people.filter(matching(this.text));
  }

  /** @param {number} found @param {number} all */
  view(found, all) {
    const search = (/** @type {Event} */ event) => {
      this.text = valueOf(event);
      redraw();
    };
    return html`<input
        type="search"
        class="student-search"
        aria-label="Find a student"
        placeholder="Find by name or number"
        spellcheck="false"
        .value=${live(this.text)}
        @input=${search}
      />
      <span class="muted grow" role="status">${found === all ? "" : `${found} of ${count(all, "student")}`}</span>`;
  }
}
