import { rememberToken } from "../api/token.js";
import { field, fieldsOf } from "../ui/dialogs.js";
import { html } from "../ui/lit.js";
import { problem } from "../ui/parts.js";

/** @param {string} refusal @param {() => unknown} proceed @returns {Page} */
export function signInPage(refusal, proceed) {
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    rememberToken(fieldsOf(event).token ?? "");
    proceed();
  }

  return {
    title: "Sign in",
    view: () =>
      html`<main class="centered">
        <form class="card sign-in stack" @submit=${submit}>
          <img src="/console/logo.svg" alt="" />
          <h1>Sign in to KubeSim</h1>
          <p class="muted">
            Open the link that your instructor gave you, or the file that the service's log names. Or paste a token.
          </p>
          ${field("Token", "token", { type: "password", required: true, help: "The log says where the admin token is." })}
          ${problem(refusal)}
          <button class="primary">Sign in</button>
        </form>
      </main>`,
  };
}
