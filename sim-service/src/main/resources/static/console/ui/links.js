/** @param {string} name */
export function labLink(name) {
  return `#/labs/${encodeURIComponent(name)}`;
}

/** @param {string} name */
export function classLink(name) {
  return `#/classes/${encodeURIComponent(name)}`;
}

/** The token is in the fragment, which a browser never sends. @param {Api.Student} student */
export function studentLink(student) {
  return `${location.origin}/${labLink(student.simulation)}?token=${student.token}`;
}
