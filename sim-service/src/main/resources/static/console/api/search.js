/** Whether the service's `search` would find this text. @param {string} search @param {string} text */
export function finds(search, text) {
  const plain = text.toLowerCase();
  const spaced = ` ${plain.replaceAll("/", " ")} `;
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => plain.includes(word) || spaced.includes(word.replaceAll('"', " ")));
}
