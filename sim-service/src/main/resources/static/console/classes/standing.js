import { duration } from "../ui/format.js";
import { badge } from "../ui/parts.js";

/** @param {Api.StudentProgress} student */
export function isStuck(student) {
  return student.state === "stuck";
}

/** @param {Api.StudentProgress} student */
export function standing({ state, secondsOnObjective = 0, ending }) {
  switch (state) {
    case "finished":
      return badge("good", "Finished");
    case "ended":
      return badge("quiet", ending === "submitted" ? "Submitted" : ending === "timeUp" ? "Time ran out" : "Lab ended");
    case "paused":
      return badge("quiet", "Paused");
    case "stuck":
      return badge("warn", `Stuck for ${duration(secondsOnObjective)}`);
    case "working":
      return badge("info", "Working");
    case "idle":
      return badge("quiet", "Idle");
    case "notStarted":
      return badge("quiet", "Not started");
  }
}

/** What the student's present objective still lacks. @param {Api.StudentProgress} student */
export function obstacle(student) {
  const missing = student.objectives.find((objective) => objective.id === student.currentObjective)?.missing;
  return student.complete ? "" : (missing ?? student.diagnosis.find((cause) => cause.root)?.message ?? "");
}
