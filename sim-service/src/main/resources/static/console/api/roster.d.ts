/** Rosters and the inbox, as openapi/kubesim.yaml has them. */
declare namespace Api {
  type RosterRemark = { line?: number; message: string };
  type RosterChoices = {
    encoding?: string;
    headed?: boolean;
    subjectColumn?: number;
    nameColumn?: number;
    lastNameColumn?: number;
    studentNumberColumn?: number;
  };
  type RosterPreview = RosterChoices & {
    columns: { heading: string; example: string }[];
    students: Person[];
    skipped: RosterRemark[];
    problems: RosterRemark[];
    roster: string;
  };
  type Message = {
    id: number;
    kind: "message" | "pause" | "resume" | "reset";
    sender: string;
    text: string;
    sentAt: string;
    class: string;
    simulation?: string;
  };
  type RosterChanges = {
    added: Student[];
    changed: { before: Person; after: Person; listedAs?: string }[];
    absent: Person[];
    unchanged: number;
  };
}
