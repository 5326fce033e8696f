const THEME = {
  background: "#0f131b",
  foreground: "#dbe2ee",
  cursor: "#8fb0ff",
  selection: "rgba(143, 176, 255, 0.3)",
  red: "#ff9b93",
  brightBlack: "#8d98ab",
};

/** An xterm that fills `host`, and lets the keyboard out again. @param {HTMLElement} host @param {AbortSignal} signal */
export function createScreen(host, signal) {
  const screen = new Terminal({
    theme: THEME,
    fontFamily: getComputedStyle(document.documentElement).getPropertyValue("--mono"),
    fontSize: 13,
    lineHeight: 1.15,
    scrollback: 5000,
    convertEol: true,
    screenReaderMode: true,
  });
  const fit = new FitAddon.FitAddon();
  screen.loadAddon(fit);
  const resizes = new ResizeObserver(() => screen.element && host.offsetHeight > 0 && fit.fit());
  resizes.observe(host);
  screen.attachCustomKeyEventHandler((event) => {
    const control = event.ctrlKey && !event.altKey;
    const isTheBrowsers =
      (event.key === "Tab" && event.shiftKey) ||
      (control && event.key === "v") ||
      (control && event.key === "c" && screen.hasSelection());
    // In its mode for screen readers xterm leaves keys their usual effects, such as Tab moving the focus.
    if (!isTheBrowsers && (event.key === "Tab" || (control && /^[a-z]$/.test(event.key)))) event.preventDefault();
    return !isTheBrowsers;
  });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    screen.dispose();
  });
  return {
    screen,
    open() {
      screen.open(host);
      // This version of xterm gives its rows the role of list items, but no list.
      host.querySelector(".xterm-accessibility-tree")?.setAttribute("role", "list");
      fit.fit();
    },
  };
}
