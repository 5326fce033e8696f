const MEBIBYTE = 2 ** 20;
const GIBIBYTE = 2 ** 30;

/** @param {number} millicores */
export function cpu(millicores) {
  return millicores < 1000 ? `${millicores}m` : `${+(millicores / 1000).toFixed(1)}`;
}

/** @param {number} bytes */
export function memory(bytes) {
  return bytes < GIBIBYTE ? `${Math.round(bytes / MEBIBYTE)}Mi` : `${+(bytes / GIBIBYTE).toFixed(1)}Gi`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return `${Math.max(0, Math.floor(seconds))}s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}

/** @param {string} time real, not simulated */
export function ago(time) {
  return `${duration((Date.now() - Date.parse(time)) / 1000)} ago`;
}

/** In UTC, as the cluster itself prints times. @param {string} time */
export function timeOfDay(time) {
  return time.slice(11, 19);
}

/** Rounds down, so that only no failure at all is 100%. @param {number} share */
export function percent(share) {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

/** @param {number} amount @param {string} noun */
export function count(amount, noun) {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {{namespace?: string, name: string}} object */
export function qualifiedName({ namespace, name }) {
  return !namespace || namespace === "default" ? name : `${namespace}/${name}`;
}

/** Tells one box from every other. @param {Api.Reference} object */
export function identityOf({ kind, namespace, name }) {
  return `${kind}/${namespace ?? ""}/${name}`;
}

/** A name for a simulation that is unlikely to be taken. @param {string} stem */
export function freshName(stem) {
  return `${stem.slice(0, 58)}-${Math.random().toString(36).slice(2, 6).padEnd(4, "0")}`;
}
