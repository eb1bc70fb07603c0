/** What MDN's compatibility data says of the oldest browsers. */

import { createRequire } from "node:module";
import browserslist from "browserslist";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = browserslist().map((browser) => browser.replace("ios_saf", "safari_ios").split(" "));

/** @param {string} path Such as "css.selectors.has". */
export const featureAt = (path) => path.split(".").reduce((within, name) => within?.[name], mdn);

/**
 * The browsers that lack a feature. A feature that MDN does not know is lacked by none.
 * @param {any} feature
 * @param {(prefix: string) => boolean} [hasPrefixed] Whether the code also gives the form with this prefix.
 * @returns {string[]}
 */
export function lacking(feature, hasPrefixed = () => false) {
  if (!feature?.__compat) return [];
  const lacks = ([browser, version]) =>
    ![feature.__compat.support[browser]].flat().some((span) => {
      const plain = !span.flags && !span.alternative_name && (!span.prefix || hasPrefixed(span.prefix));
      const removed = release(span.version_removed) <= release(version);
      return plain && release(span.version_added) <= release(version) && !removed;
    });
  return OLDEST.filter(lacks).map((browser) => browser.join(" "));
}

/** "Never" and "in a preview" give NaN, which is neither before nor after any release. @param {unknown} version */
const release = (version) => Number.parseFloat(String(version).replace("≤", ""));

/**
 * Makes the function with which a rule reports a feature. The rule's options list the features to let by.
 * @param {import("eslint").Rule.RuleContext} context
 * @returns {(node: any, path: string, hasPrefixed?: (prefix: string) => boolean) => void}
 */
export function checker(context) {
  return (node, path, hasPrefixed) => {
    const browsers = lacking(featureAt(path), hasPrefixed);
    if (browsers.length && !context.options.some((allowed) => `${path}.`.startsWith(`${allowed}.`))) {
      context.report({ loc: node.loc, message: `${path} is missing from ${browsers.join(", ")}.` });
    }
  };
}
