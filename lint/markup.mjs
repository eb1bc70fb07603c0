/** Finds each element and attribute of a template or an SVG picture in MDN's data. */

import { featuresOf } from "./styles.mjs";
import { checker, featureAt } from "./support.mjs";

export const markupRule = {
  meta: { schema: false },
  create(context) {
    const check = checker(context);

    function checkElement(node, name) {
      const language = featureAt(`html.elements.${name}`) ? "html" : "svg";
      const element = `${language}.elements.${name}`;
      check(node, element);
      for (const attribute of node.attributes) {
        const [key, value] = [attribute.key.value, attribute.value?.value ?? ""];
        const paths = [`${language}.global_attributes.${key}`, `${element}.${key}`, `${element}.${key}.${value}`];
        // In SVG, an attribute such as `fill` holds CSS.
        const inCss = language === "svg" ? featuresOf(key, value).filter((path) => path.startsWith("css.types")) : [];
        for (const path of [...paths, `${element}.${key}_${value}`, ...inCss]) check(attribute, path);
      }
    }

    const refuseStyle = ({ loc }) => context.report({ loc, message: "Put styles in a .css file, which is checked." });

    return {
      Tag: (node) => checkElement(node, context.sourceCode.getText(node.openStart).slice(1)),
      ScriptTag: (node) => checkElement(node, "script"),
      "StyleTag, AttributeKey[value=style]": refuseStyle,
    };
  },
};
