// ESLint has one job here: to refuse what the oldest browsers, listed in package.json, cannot run. Biome does the rest.

import css from "@eslint/css";
import markupParser from "@html-eslint/parser";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";
import { markupRule } from "./lint/markup.mjs";
import { missingGlobals, missingMembers } from "./lint/scripts.mjs";
import { stylesRule } from "./lint/styles.mjs";

const oldest = { rules: { markup: markupRule, styles: stylesRule } };

/** A browser that lacks one of these passes over it, and the page is as good to use. */
const HARMLESS = [
  "css.at-rules.page",
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.break-after",
  "css.properties.cursor",
  "css.properties.scrollbar-width",
  "css.properties.text-wrap",
  "css.selectors.selection",
  "html.elements.link.rel.icon",
  "html.elements.link.rel.manifest",
  "html.elements.link.rel.modulepreload",
  "html.elements.meta.name.viewport",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autofocus",
];

/** Our own objects have members of these names, which are also new in browsers. */
const OUR_NAMES = ["connection", "drop", "escape", "resize"];

export default [
  {
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { compat, "es-x": es },
    rules: {
      "compat/compat": "error",
      "no-restricted-globals": ["error", ...missingGlobals()],
      "no-restricted-properties": ["error", ...missingMembers(OUR_NAMES)],
      // The only syntax up to 2022 that Safari 16.0 cannot read.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-arbitrary-module-namespace-names": "error",
    },
  },
  {
    // It uses these two only where the browser has them.
    files: ["static/vendor/noble-hashes/*.js"],
    rules: {
      "no-restricted-properties": ["error", ...missingMembers([]).filter(({ property }) => !/Hex$/.test(property))],
    },
  },
  {
    files: ["static/**/*.css"],
    language: "css/css",
    plugins: { css, oldest },
    rules: { "oldest/styles": ["error", ...HARMLESS] },
  },
  {
    files: ["static/**/*.svg", "templates/**/*.{html,svg}"],
    languageOptions: {
      parser: markupParser,
      parserOptions: { templateEngineSyntax: markupParser.TEMPLATE_ENGINE_SYNTAX.TWIG },
    },
    plugins: { oldest },
    rules: { "oldest/markup": ["error", ...HARMLESS] },
  },
];
