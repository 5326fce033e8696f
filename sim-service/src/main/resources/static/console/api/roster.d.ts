/** Rosters and the inbox, as openapi/kubesim.yaml has them. */
declare namespace Api {
  type RosterEntry = { subject: string; name?: string; studentNumber?: string };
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
    students: RosterEntry[];
    skipped: RosterRemark[];
    problems: RosterRemark[];
    roster: string;
  };
  type RosterChanges = {
    added: (RosterEntry & Student)[];
    changed: { before: RosterEntry; after: RosterEntry; listedAs?: string }[];
    absent: RosterEntry[];
    unchanged: number;
  };
}
