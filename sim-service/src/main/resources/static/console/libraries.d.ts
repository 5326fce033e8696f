// These libraries are classic scripts, which index.html loads before any module.
declare const Terminal: typeof import("xterm").Terminal;
declare const FitAddon: typeof import("xterm-addon-fit");

type View = import("lit-html").TemplateResult;

/** What the router shows. */
interface Page {
  title: string;
  view(): View;
  /** Called after each drawing, when the page's elements can be measured. */
  drawn?(): void;
}

/** What a tab of the lab's side panel shows. */
interface Panel {
  view(): View;
  opened?(): void;
  /** A number for its tab to show. */
  tally?: number;
}

/** What a tab of the dock holds. */
interface DockTab {
  name: string;
  label: string;
  element: HTMLElement;
  editor: import("./editor/pane.js").EditorPane | undefined;
  /** What would be lost by closing it now, if anything. */
  closingLoses: string;
  /** Called after each drawing, once its element is in the page. */
  drawn(): void;
  focus(): void;
  banner(): unknown;
  /** Ends it for good. */
  close(): Promise<void>;
  /** The page is being left. */
  dispose(): void;
}

interface Navigator {
  /** Only Chromium's browsers have it. */
  keyboard?: { lock(): Promise<void> };
}
