import { call } from "../api/client.js";

const PAGE_LIMIT = "1000";

/** All its pages. @param {string} classPath */
export async function readGradebook(classPath) {
  const query = new URLSearchParams({ limit: PAGE_LIMIT });
  /** @type {Api.GradeRow[]} */
  const rows = [];
  for (;;) {
    /** @type {{assignments: Api.GradeColumn[], items: Api.GradeRow[], next: string | null}} */
    const { assignments, items, next } = await call("GET", `${classPath}/grades?${query}`);
    rows.push(...items);
    if (!next) return { assignments, rows };
    query.set("after", next);
  }
}
