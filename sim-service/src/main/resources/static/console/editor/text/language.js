/** Vim's name for a file's type, of those that have colours here. @param {string} fileName @param {string} firstLine */
export function languageOf(fileName, firstLine) {
  if (/\.ya?ml$|(^|\/)\.kube\/config$/.test(fileName)) return "yaml";
  if (/\.json$/.test(fileName)) return "json";
  if (/(^|\/)(Docker|Container)file(\.|$)/.test(fileName)) return "dockerfile";
  return /\.(ba)?sh$|(^|\/)\.(bashrc|profile)$/.test(fileName) || /^#!.*\b(ba)?sh\b/.test(firstLine) ? "sh" : "";
}
