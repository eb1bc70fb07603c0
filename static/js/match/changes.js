// @ts-check
/** The socket sends advice as changes to what it sent last. Each is a path of keys, and the value that goes there. */

/**
 * @param {any} whole It is left as it was.
 * @param {[string[], any][]} changes
 */
export function withChanges(whole, changes) {
  return changes.reduce((sofar, [path, value]) => withValue(sofar, path, value), whole);
}

/**
 * @param {any} whole
 * @param {string[]} path
 * @param {any} value
 * @returns {any}
 */
function withValue(whole, [key, ...rest], value) {
  return key === undefined ? value : { ...whole, [key]: withValue(whole[key], rest, value) };
}
