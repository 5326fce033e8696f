import { ApiError, call, isTransient, messageOf, send } from "./api/client.js";
import { browserMemory, tabMemory } from "./api/storage.js";
import { pause, RETRY_MILLIS } from "./api/streams.js";
import { currentToken, forgetToken, rememberToken, useTokenInTab } from "./api/token.js";
import { ClassPage } from "./classes/class-page.js";
import { HomePage } from "./home/home-page.js";
import { signInPage } from "./home/sign-in-page.js";
import { LabPage } from "./lab/lab-page.js";
import { guardButtons } from "./ui/buttons.js";
import { useTheme } from "./ui/frame.js";
import { html } from "./ui/lit.js";
import { loading, problem } from "./ui/parts.js";
import { show } from "./ui/screen.js";

/** Ends the streams and timers of the page that is shown. */
let visit = new AbortController();

/** Opens the page that the fragment names: `#/`, `#/labs/NAME` or `#/classes/NAME`. */
async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const [path = "", query] = location.hash.slice(1).split("?");
  // A secret must not stay in the address bar or the history.
  history.replaceState(null, "", `#${path || "/"}`);
  waiting("");
  try {
    await acceptLink(new URLSearchParams(query));
    const identity = currentToken() ? await identify(signal) : undefined;
    if (!signal.aborted) show(identity ? pageAt(path, identity, signal) : signInPage("", route));
  } catch (error) {
    if (!signal.aborted) show(signInPage(messageOf(error), route));
  }
}

/** @param {URLSearchParams} parameters */
async function acceptLink(parameters) {
  tabMemory.write("theme", parameters.get("theme") ?? tabMemory.read("theme", ""));
  useTheme(tabMemory.read("theme", "") || browserMemory.read("theme", ""));
  const token = parameters.get("token");
  const code = parameters.get("code");
  if (token) useTokenInTab(token);
  if (!code) return;
  try {
    rememberToken((await (await send("POST", "/sign-in", { body: { code } })).json()).token);
  } catch (error) {
    // Whoever follows the link a second time is still signed in from the first.
    if (!currentToken()) throw error;
  }
}

/** @param {AbortSignal} signal @returns {Promise<Api.Identity | undefined>} */
async function identify(signal) {
  while (!signal.aborted) {
    try {
      return await call("GET", "/me");
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) forgetToken();
      if (!isTransient(error)) throw error;
      waiting(messageOf(error));
      await pause(RETRY_MILLIS);
    }
  }
  return undefined;
}

/** @param {string} trouble */
function waiting(trouble) {
  show({
    title: "Loading",
    view: () => html`<main class="centered"><div>${loading()}${problem(trouble)}</div></main>`,
  });
}

/** @param {string} path @param {Api.Identity} identity @param {AbortSignal} signal @returns {Page} */
function pageAt(path, identity, signal) {
  const [, section, name] = path.split("/");
  if (section === "labs" && name) return new LabPage(name, identity, signal);
  if (section === "classes" && name) return new ClassPage(name, identity, signal);
  return new HomePage(identity, signal);
}

guardButtons();
addEventListener("hashchange", route);
void route();
