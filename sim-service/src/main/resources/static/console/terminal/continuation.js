const QUOTED_OR_COMMENT = /\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|(?<=^|\s)#.*/g;
const HERE_DOCUMENT = /(?<!<)<<(?!<)-?\s*(['"]?)\\?([A-Za-z_]\w*)\1/g;
const OPENERS = /(?:^|[;&|(\n]|\b(?:do|then|else)\s)\s*(?:if|for|while|until|case)\s|(?<=^|[\s)])\{(?=\s|$)/g;
const CLOSERS = /[;&\n]\s*(?:fi|done|esac|\})(?![\w-])/g;

/**
 * Whether Enter should start another line, as it does in a shell: within a quotation, a here-document or a compound
 * command, or after a backslash or a pipe. This is a guess; the simulation's shell is what parses the script.
 * @param {string} script
 */
export function needsMoreLines(script) {
  const commands = [];
  /** @type {string[]} */
  const delimiters = [];
  for (const line of script.split("\n")) {
    if (delimiters.length === 0) {
      commands.push(line);
      const outsideQuotes = (/** @type {number} */ index) => !/['"]/.test(bare(line.slice(0, index)));
      const starts = [...line.matchAll(HERE_DOCUMENT)].filter((match) => outsideQuotes(match.index));
      delimiters.push(...starts.map((match) => match[2] ?? ""));
    } else if (line.trim() === delimiters[0]) {
      delimiters.shift();
    }
  }
  const code = bare(commands.join("\n"));
  const unclosed = (code.match(OPENERS)?.length ?? 0) > (code.match(CLOSERS)?.length ?? 0);
  return delimiters.length > 0 || unclosed || /['"]|\\$|(\||&&)\s*$/.test(code);
}

/** @param {string} code */
function bare(code) {
  return code.replace(QUOTED_OR_COMMENT, "x");
}
