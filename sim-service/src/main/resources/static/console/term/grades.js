/** Whether a person has set some of its points. @param {Api.Grade} grade */
export function isManual({ mark }) {
  return mark?.score !== undefined || Object.keys(mark?.objectives ?? {}).length > 0;
}

/** Work that is excused, or not begun while it still can be, has no score to show. @param {Api.Grade} grade */
export function shownScore(grade) {
  const isBlank = grade.attempts.length === 0 && grade.status !== "missed" && !isManual(grade);
  return isBlank || grade.mark?.excused ? undefined : grade.score;
}

/** @param {Api.Grade} grade */
export function countedAttempt({ attempts, attempt }) {
  return attempts.find(({ number }) => number === attempt);
}

/** What hints and broken constraints took from its objectives' points. @param {Api.Attempt | undefined} attempt */
export function costsOf(attempt) {
  return Object.values(attempt?.objectives ?? {}).reduce((sum, each) => sum + each, 0) - (attempt?.score ?? 0);
}
