import { call, list } from "./client.js";

const WINDOW = 1000;

/**
 * The end of a simulation's history. The API lists oldest first, so a long one is searched for its end by id.
 * @param {string} simulationPath
 * @returns {Promise<Api.Event[]>}
 */
export async function recentEvents(simulationPath) {
  const path = `${simulationPath}/events`;
  /** @param {number} id */
  const goesPast = async (id) => {
    /** @type {{items: Api.Event[]}} */
    const page = await call("GET", `${path}?limit=1&after=${id}`);
    return page.items.length > 0;
  };
  let low = 0;
  let high = 2 * WINDOW;
  while (await goesPast(high)) [low, high] = [high, high * 4];
  while (low > 0 && high - low > WINDOW) {
    const middle = Math.floor((low + high) / 2);
    if (await goesPast(middle)) low = middle;
    else high = middle;
  }
  return list(path, { after: String(Math.max(0, low - WINDOW)) });
}
