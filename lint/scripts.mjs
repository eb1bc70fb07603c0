/** Names that a script must not use. eslint-plugin-compat cannot see methods, such as `menu.togglePopover()`. */

import globals from "globals";
import { lacking, mdn } from "./support.mjs";

const EVERYDAY =
  /^(Node|Document|Window|Navigator|AbortSignal|URL\w*|Response|(HTML\w*|SVG)?Element|(Mouse|Pointer)?Event)$/;

const missingFrom = (feature) => `It is missing from ${lacking(feature).join(", ")}.`;

/** For the rule no-restricted-globals. */
export function missingGlobals() {
  return Object.keys({ ...globals.browser, ...globals.builtin })
    .map((name) => ({ name, feature: mdn.javascript.builtins[name] ?? mdn.api[name] ?? mdn.api.Window[name] }))
    .filter(({ feature }) => lacking(feature).length)
    .map(({ name, feature }) => ({ name, message: missingFrom(feature) }));
}

/**
 * For the rule no-restricted-properties, which knows names but not types.
 * @param {string[]} ourNames
 */
export function missingMembers(ourNames) {
  const interfaces = Object.entries(mdn.api).filter(([name]) => EVERYDAY.test(name));
  const owners = [...Object.entries(mdn.javascript.builtins), ...interfaces];
  const supported = new Set(ourNames);
  for (const [, members] of [...Object.entries(mdn.javascript.builtins), ...Object.entries(mdn.api)]) {
    for (const [name, feature] of Object.entries(members)) if (!lacking(feature).length) supported.add(name);
  }
  return owners
    .filter(([, members]) => !lacking(members).length)
    .flatMap(([owner, members]) =>
      Object.entries(members)
        .filter(([, feature]) => lacking(feature).length)
        .map(([name, feature]) => {
          const property = name.replace(/_static$/, "");
          const message = `${owner}: ${missingFrom(feature)}`;
          // A name that is sound on something else can be refused only where its owner is spelt out.
          return name !== property || supported.has(name)
            ? { object: owner, property, message }
            : { property, message };
        }),
    );
}
