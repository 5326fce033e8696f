import { browserMemory, tabMemory } from "./storage.js";

/** A link's token belongs to its tab, so that trying a student's link does not sign the instructor out. */
export function currentToken() {
  return tabMemory.read("token", "") || browserMemory.read("token", "");
}

/** @param {string} token */
export function useTokenInTab(token) {
  tabMemory.write("token", token);
}

/** @param {string} token */
export function rememberToken(token) {
  tabMemory.write("token", "");
  browserMemory.write("token", token);
}

export function forgetToken() {
  (tabMemory.read("token", "") ? tabMemory : browserMemory).write("token", "");
}
