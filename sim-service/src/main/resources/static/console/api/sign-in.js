import { forgetDrafts } from "../editor/drafts.js";
import { notify } from "../ui/notices.js";
import { ApiError, isTransient, request, send } from "./client.js";
import { tabMemory } from "./storage.js";
import { pause, RETRY_MILLIS } from "./streams.js";
import {
  couldBeToken,
  currentToken,
  forgetToken,
  isEmbedded,
  onSignOutElsewhere,
  rememberedToken,
  rememberToken,
  signOutEveryTab,
  useTokenInTab,
} from "./token.js";

const REFUSED = "This link or token does not work: it has expired, was replaced, or is not whole.";

/** @param {Api.Identity} identity */
function kindOf({ role }) {
  return role === "student" ? "student" : "staff";
}

/** @param {string} token @returns {Promise<Api.Identity>} */
async function holderOf(token) {
  if (!couldBeToken(token)) throw new ApiError(401, "That is not a link or a token. Copy it again, and nothing else.");
  try {
    return await (await request("GET", "/me", { headers: { Authorization: `Bearer ${token}` } })).json();
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    forgetToken(token);
    throw new ApiError(401, REFUSED);
  }
}

/** Waits out a service that is away. @param {string} token @param {AbortSignal} signal @param {(trouble: unknown) => void} waiting */
async function awaitHolderOf(token, signal, waiting) {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await holderOf(token);
    } catch (error) {
      if (!isTransient(error)) throw error;
      waiting(error);
      await pause(RETRY_MILLIS);
    }
  }
}

/** Whether the browser remembers someone who teaches, and is only trying a student's link. */
async function remembersStaff() {
  const token = rememberedToken();
  if (!token) return false;
  return holderOf(token).then(({ role }) => role !== "student", isTransient);
}

/** @param {string} code */
async function redeem(code) {
  /** @type {{token: string}} */
  const { token } = await (await send("POST", "/sign-in", { body: { code } })).json();
  rememberToken(token);
  useTokenInTab(token, "staff");
}

/**
 * Who the page is for, given its link's parameters.
 * @param {URLSearchParams} link @param {AbortSignal} signal @param {(trouble: unknown) => void} waiting
 */
export async function identify(link, signal, waiting) {
  const code = link.get("code");
  // Whoever follows the link a second time is still signed in from the first.
  if (code) await redeem(code).catch((/** @type {Error} */ error) => currentToken() || Promise.reject(error));
  const linked = tokenIn(link.get("token") ?? "");
  const token = linked || currentToken();
  if (!token) return undefined;
  // Before the service answers, since the link has left the address bar and the page may be reloaded.
  if (couldBeToken(linked)) useTokenInTab(token, "student");
  const identity = await awaitHolderOf(token, signal, waiting);
  signal.throwIfAborted();
  useTokenInTab(token, kindOf(identity));
  if (
    linked &&
    identity.role === "student" &&
    !isEmbedded &&
    linked !== rememberedToken() &&
    !(await remembersStaff())
  ) {
    rememberToken(linked);
    notify(`This browser stays signed in as ${identity.subject}. On a shared computer, sign out before you leave.`);
  }
  return identity;
}

/** A token as mail, chat and word processors hand it on. @param {string} text */
function tokenIn(text) {
  const visible = text.replace(/\p{Cf}/gu, "").trim();
  const issued = /ksim_[0-9a-f]{16}_[0-9a-f]{48}/.exec(visible.replace(/\s/g, ""))?.[0];
  return (
    issued ?? visible.replace(/^[\p{Quotation_Mark}`<](.*)[\p{Quotation_Mark}`>]$/u, "$1").replace(/^Bearer +/i, "")
  );
}

/** Takes a token or a whole link, and gives the path that the link names. @param {string} pasted @param {boolean} stays */
export async function signIn(pasted, stays) {
  const [, path = "", query] = /#(\/[^?\s]*)\?([\w%&=.~+-]+)/.exec(pasted) ?? [];
  const link = new URLSearchParams(query);
  const code = link.get("code");
  if (code) {
    await redeem(code);
    return path;
  }
  const token = tokenIn(link.get("token") && !pasted.includes("ksim_") ? (link.get("token") ?? "") : pasted);
  useTokenInTab(token, kindOf(await holderOf(token)));
  if (stays && !isEmbedded) rememberToken(token);
  return path;
}

/** @param {Api.Identity} identity */
export async function signOut(identity) {
  const isTrying = identity.role === "student" && currentToken() !== rememberedToken() && (await remembersStaff());
  if (!isTrying) forgetToken(rememberedToken());
  signOutEveryTab(kindOf(identity));
  leave(identity);
}

/** @param {Api.Identity | undefined} identity */
function leave(identity) {
  if (identity) forgetDrafts(identity);
  tabMemory.write("signedOut", !rememberedToken());
  location.replace("/");
}

/** Leaves nothing on show once another tab has signed out. @param {() => Api.Identity | undefined} shown */
export function followSignOut(shown) {
  onSignOutElsewhere(() => leave(shown()));
}

/** True once, on the page that follows signing out. */
export function hasJustSignedOut() {
  const has = tabMemory.read("signedOut", false);
  tabMemory.remove("signedOut");
  return has;
}
