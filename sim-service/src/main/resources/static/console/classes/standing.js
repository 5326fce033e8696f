import { duration } from "../ui/format.js";
import { badge } from "../ui/parts.js";

/** Real time on one objective, after which a student counts as stuck. */
export const STUCK_SECONDS = 300;

/** @param {Api.StudentProgress} student */
export function isStuck(student) {
  return !student.complete && (student.secondsOnObjective ?? 0) >= STUCK_SECONDS;
}

/** @param {Api.StudentProgress} student */
export function standing(student) {
  if (student.complete) return badge("good", "Finished");
  if (student.endedAt) return badge("quiet", "Lab ended");
  if (isStuck(student)) return badge("warn", `Stuck for ${duration(student.secondsOnObjective ?? 0)}`);
  return student.lastActivity ? badge("info", "Working") : badge("quiet", "Not started");
}

/** What the student's present objective still lacks. @param {Api.StudentProgress} student */
export function obstacle(student) {
  const missing = student.objectives.find((objective) => objective.id === student.currentObjective)?.missing;
  return student.complete ? "" : (missing ?? student.diagnosis.find((cause) => cause.root)?.message ?? "");
}
