import { messageOf } from "../api/client.js";
import { hasJustSignedOut, signIn } from "../api/sign-in.js";
import { field, fieldsOf } from "../ui/dialogs.js";
import { html, nothing } from "../ui/lit.js";
import { problem } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";

/** @param {string} refusal @param {() => unknown} proceed @returns {Page} */
export function signInPage(refusal, proceed) {
  const signedOut = hasJustSignedOut();

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const { token = "", stays } = fieldsOf(event);
    try {
      const path = await signIn(token, Boolean(stays));
      if (path) history.replaceState(null, "", `#${path}`);
      proceed();
    } catch (error) {
      refusal = messageOf(error);
      redraw();
    }
  }

  return {
    title: "Sign in",
    view: () =>
      html`<main class="centered">
        <form class="card sign-in stack" @submit=${submit}>
          <img src="/console/logo.svg" alt="" />
          <h1>Sign in to KubeSim</h1>
          ${signedOut ? html`<p class="callout" role="status">You are signed out, in every tab. Your labs are kept.</p>` : nothing}
          <p class="muted">
            Open the link that your instructor gave you, or paste it here. If you have lost it, ask for a new one.
          </p>
          ${field("Token", "token", { type: "password", required: true, placeholder: "Your link, or a token" })}
          <label class="row"><input type="checkbox" name="stays" checked />Stay signed in on this computer</label>
          ${problem(refusal)}
          <button class="primary">Sign in</button>
          <details class="muted">
            <summary>Do you run this service?</summary>
            <p>Open the sign-in file that its log names, or paste the admin token. The log says where that is.</p>
          </details>
        </form>
      </main>`,
  };
}
