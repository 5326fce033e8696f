import { html } from "../ui/lit.js";

const MINUTE_MILLIS = 60_000;
/** Within a term of today, a date needs no year. */
const NEARBY_MILLIS = 150 * 24 * 60 * MINUTE_MILLIS;
/** @type {Intl.DateTimeFormatOptions} */
const DAY_AND_TIME = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
/** The page's words are English, so its dates are too, in the reader's own kind of English if they have one. */
const LOCALE = navigator.languages.find((language) => language.startsWith("en")) ?? "en-GB";
const NEARBY = new Intl.DateTimeFormat(LOCALE, DAY_AND_TIME);
const ANY_YEAR = new Intl.DateTimeFormat(LOCALE, { ...DAY_AND_TIME, year: "numeric" });
const IN_FULL = new Intl.DateTimeFormat(LOCALE, { dateStyle: "full", timeStyle: "long" });

/** Such as "Europe/Berlin". */
export const TIME_ZONE = NEARBY.resolvedOptions().timeZone.replaceAll("_", " ");

/** The service's time, by which deadlines fall. The reader's own clock may be wrong, or be set back. */
export class ServiceClock {
  #ahead = Date.now() - performance.now();

  /** @param {string | undefined} now as an answer has just said it */
  set(now) {
    if (now) this.#ahead = Date.parse(now) - performance.now();
  }

  /** Negative once it has passed. @param {string} time */
  millisUntil(time) {
    return Date.parse(time) - this.#ahead - performance.now();
  }

  /** @param {string | undefined} time */
  hasPassed(time) {
    return time !== undefined && this.millisUntil(time) <= 0;
  }

  /** "in 3 days" or "2 h 5 min ago". @param {string} time */
  distanceTo(time) {
    const minutes = this.millisUntil(time) / MINUTE_MILLIS;
    const length = Math.abs(minutes) < 1 ? "under a minute" : roughly(Math.floor(Math.abs(minutes)));
    return minutes > 0 ? `in ${length}` : `${length} ago`;
  }
}

/** In the reader's time zone. @param {string} time */
export function dayAndTime(time) {
  const date = new Date(time);
  return (Math.abs(date.getTime() - Date.now()) < NEARBY_MILLIS ? NEARBY : ANY_YEAR).format(date);
}

/** @param {string} time */
export function moment(time) {
  return html`<time datetime=${time} title=${IN_FULL.format(new Date(time))}>${dayAndTime(time)}</time>`;
}

/** "1 h 30 min". @param {number} minutes */
export function lengthOf(minutes) {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours > 0 && `${hours} h`, (rest > 0 || hours === 0) && `${rest} min`].filter(Boolean).join(" ");
}

/** @param {number} minutes */
function roughly(minutes) {
  return minutes < 48 * 60 ? lengthOf(minutes) : `${Math.floor(minutes / (24 * 60))} days`;
}

/** @param {string} from @param {string} to */
export function timeBetween(from, to) {
  const minutes = Math.round((Date.parse(to) - Date.parse(from)) / MINUTE_MILLIS);
  return minutes < 1 ? "under a minute" : roughly(minutes);
}

/** The value of a field for a date and a time, in the reader's time zone. @param {string | undefined} time */
export function toField(time) {
  if (!time) return "";
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MILLIS).toISOString().slice(0, 16);
}

/**
 * @param {string | undefined} text from such a field
 * @param {string} [was] kept if the field still shows it, as the field has no seconds, and one hour in autumn comes twice
 */
export function fromField(text, was) {
  if (!text) return undefined;
  if (text === toField(was)) return was;
  const time = new Date(text).toISOString();
  if (toField(time) !== text) {
    throw new Error(`There is no ${text.slice(11)} on ${text.slice(0, 10)} in ${TIME_ZONE}: the clocks go forward.`);
  }
  return time;
}
