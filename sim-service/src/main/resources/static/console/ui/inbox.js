import { call } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { once } from "./buttons.js";
import { html, nothing, repeat } from "./lit.js";

const REFRESH_MILLIS = 10_000;
const SENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const HEADLINES = { message: "Message from", pause: "Paused by", resume: "Resumed by", reset: "Reset by" };

/** @type {Api.Message[]} */
let unread = [];
/** An answer that was on its way may still list them. @type {Set<number>} */
const read = new Set();
/** @type {Poller | undefined} */
let poller;

/** Keeps a student's unread messages fresh while a page is shown. @param {Api.Identity | undefined} identity @param {AbortSignal} signal */
export function followInbox(identity, signal) {
  unread = [];
  const ask = async () => {
    /** @type {{items: Api.Message[]}} */
    const { items } = await call("GET", "/me/messages");
    if (!signal.aborted) unread = items;
  };
  poller = identity?.role === "student" ? new Poller(ask, REFRESH_MILLIS, signal) : undefined;
}

/** Something has happened that may have brought one. */
export function refreshInbox() {
  poller?.refresh();
}

/** @param {Api.Message} message */
async function markRead({ id }) {
  await call("POST", "/me/messages/read", { ids: [id] });
  read.add(id);
  refreshInbox();
}

/** The newest first. The live region is always there, or a screen reader would miss the first message. */
export function inboxView() {
  if (!poller) return nothing;
  const shown = unread.filter(({ id }) => !read.has(id)).reverse();
  return html`<section class="inbox" role="log" aria-label="Unread messages">
    ${repeat(
      shown,
      (message) => message.id,
      (message) =>
        html`<article class="row top ${message.kind === "message" || message.kind === "resume" ? "info" : "warn"}">
          <div class="grow">
            <strong>${HEADLINES[message.kind]} ${message.sender}</strong>
            <small class="muted">
              ${message.simulation ?? message.class} ·
              <time datetime=${message.sentAt}>${SENT.format(new Date(message.sentAt))}</time>
            </small>
            <p>${message.text}</p>
          </div>
          <button class="small" @click=${once(() => markRead(message))}>Mark as read</button>
        </article>`,
    )}
  </section>`;
}
