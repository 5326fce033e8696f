/**
 * What Tab does with the words that the shell offers.
 * @param {string} line up to the cursor @param {string[]} offers each replaces the line's last word
 * @returns {{text: string, replacing: number} | undefined} nothing if they agree on no more than is typed
 */
export function completionOf(line, offers) {
  const word = /\S*$/.exec(line)?.[0] ?? "";
  let [common = ""] = offers;
  while (!offers.every((offer) => offer.startsWith(common))) common = common.slice(0, -1);
  if (offers.length === 1) return { text: /[/=]$/.test(common) ? common : `${common} `, replacing: word.length };
  return common.length > word.length ? { text: common, replacing: word.length } : undefined;
}

/** @param {string[]} words @param {number} width of the terminal */
export function inColumns(words, width) {
  const columnWidth = Math.max(...words.map((word) => word.length)) + 2;
  const perRow = Math.max(1, Math.floor(width / columnWidth));
  return words
    .map((word, index) =>
      (index + 1) % perRow === 0 || index === words.length - 1 ? `${word}\n` : word.padEnd(columnWidth),
    )
    .join("");
}
