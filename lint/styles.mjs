/** Finds each part of a style sheet in MDN's data. */

import { checker, mdn } from "./support.mjs";

/** MDN files a function under the kind of value that it gives, as in css.types.color.light-dark. */
const FUNCTIONS = new Map();
for (const [kind, members] of Object.entries(mdn.css.types)) {
  for (const name of Object.keys(members)) FUNCTIONS.set(name, `css.types.${kind}.${name}`);
}
for (const name of Object.keys(mdn.css.types)) FUNCTIONS.set(name, `css.types.${name}`);

/** Forms that no name gives away. */
const FORMS = [
  [/^content:.*["')]\s*\/\s*["']/s, "css.properties.content.alt_text"],
  [/\(\s*from\s/, "css.types.color.rgb.relative_syntax"],
  [/^text-decoration:\s*\S+\s+[^\s!]/, "css.properties.text-decoration.includes_color-and-style"],
  [/^transition.*allow-discrete/s, "css.properties.transition-behavior"],
];

/**
 * The features in one declaration. The value is read as text, because the parser leaves a custom property's unread.
 * @param {string} property
 * @param {string} value
 * @returns {string[]}
 */
export function featuresOf(property, value) {
  const bare = value.replace(/"[^"]*"|'[^']*'/g, "");
  const named = (pattern) => [...bare.matchAll(pattern)].map(([, name]) => name);
  return [
    `css.properties.${property}`,
    ...named(/([\w-]+)(?![\w(-])/g).map((keyword) => `css.properties.${property}.${keyword}`),
    ...named(/([\w-]+)\(/g).flatMap((name) => FUNCTIONS.get(name) ?? []),
    ...named(/\d([a-z]+)\b/g).map((unit) => `css.types.length.${unit}`),
    ...FORMS.filter(([form]) => form.test(`${property}:${value}`)).map(([, path]) => path),
  ];
}

export const stylesRule = {
  meta: { schema: false },
  create(context) {
    const check = checker(context);
    const { sourceCode } = context;
    return {
      "Rule Declaration"(node) {
        const { children } = sourceCode.getParent(node);
        const earlier = children.slice(0, children.indexOf(node)).map(({ property }) => property);
        // A browser that cannot read this value keeps the earlier one.
        if (earlier.includes(node.property) && !node.property.startsWith("--")) return;
        const hasPrefixed = (prefix) => children.some(({ property }) => property === prefix + node.property);
        const [property, ...values] = featuresOf(node.property, sourceCode.getText(node.value));
        check(node, property, hasPrefixed);
        // MDN does not always say which values go with a prefix.
        if (!hasPrefixed("-webkit-")) for (const path of values) check(node, path);
      },
      "PseudoClassSelector, PseudoElementSelector": (node) => check(node, `css.selectors.${node.name}`),
      "Rule Rule, Rule Atrule, NestingSelector": (node) => check(node, "css.selectors.nesting"),
      Atrule: (node) => check(node, `css.at-rules.${node.name}`),
      "Feature[kind=media]": (node) => check(node, `css.at-rules.media.${node.name}`),
      "FeatureRange[kind=media]": (node) => check(node, "css.at-rules.media.range_syntax"),
    };
  },
};
