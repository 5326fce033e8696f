/** What Vim and nano have in common. Neither touches the page: each is keys in, and text and a picture out. */
declare namespace Editing {
  type Position = import("./text/characters.js").Position;

  /** The file, and how its editor was started. */
  interface Opening {
    fileName: string;
    content: string;
    isNew?: boolean;
    readOnly?: boolean;
    /** The command's other words, such as `+12`. */
    arguments?: string[];
    /** `~/.vimrc` or `~/.nanorc`, if there is one. */
    settings?: string;
  }

  interface Host {
    /** Rejects with the reason. */
    write(fileName: string, content: string): Promise<void>;
    /** Nothing if there is no such file. */
    read(fileName: string): Promise<string | undefined>;
    quit(exitCode: number): void;
    /** A key that came behind the command to quit. */
    typedAhead(key: string): void;
    /** The first and last lines that are in view. */
    visible(): [number, number];
    scroll(line: number, to: "top" | "center" | "bottom"): void;
    /** Called when keys have been dealt with. */
    changed(): void;
  }

  /** What outlasts a reload. */
  interface Draft {
    /** Absent if the text is as it was last saved. */
    lines?: string[];
    /** The text as it was last saved. Absent if that is just what the opened file holds. */
    saved?: string;
    fileName: string;
    cursor: Position;
    inserting?: boolean;
    options: Record<string, string | number | boolean>;
  }

  interface Picture {
    lines: string[];
    cursor: Position;
    shape: "block" | "beam" | "underline";
    selected: [Position, Position][];
    highlight?: RegExp;
    language: string;
    tabSize: number;
    wraps: boolean;
    numbers: "none" | "absolute" | "relative" | "both";
    showsBlanks?: boolean;
    marksLine?: boolean;
    marksColumn?: boolean;
    /** Lines kept in view around the cursor. */
    margin: number;
    title: string;
    isModified: boolean;
    /** The mode, or else the latest message. */
    message: string;
    isError: boolean;
    ruler: string;
    /** A line that is being typed, in which the cursor then is. */
    prompt?: { before: string; after: string };
    /** Keys, and what they do. */
    help: [string, string][];
  }

  interface Editor {
    start(): void;
    press(key: string): void;
    /** Puts the cursor where the mouse was clicked. */
    point(position: Position): void;
    say(message: string, isError: boolean): void;
    picture(): Picture;
    draft(): Draft;
  }
}
