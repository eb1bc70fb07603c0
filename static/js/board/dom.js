/** Builds elements. Strings become text nodes, so nothing a player wrote is ever read as markup. */

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */

/** @type {(tag: string, attributes?: object, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: object, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replaces an element's children. If one with a `data-key` had the focus, its successor gets it.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  element.replaceChildren(...present(children));
  if (focused) element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

function build(element, attributes = {}, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
const present = (children) => children.flat(Number.POSITIVE_INFINITY).filter(isPresent);
