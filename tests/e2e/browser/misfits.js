// Lists what does not fit a screen of this width. A phone widens `innerWidth` to hold the page, so that is no guide.
async (width) => {
  await document.fonts.ready;
  const SLACK = 2;
  const PLAIN_WORD = /(?<![\p{L}\d])[A-Za-z\d]{2,13}(?![\p{L}\d])/gu;
  const faults = new Set();
  const name = (element) => [element.localName, ...element.classList].join(".");
  const note = (element, fault) => faults.add(`${name(element.parentElement)} > ${name(element)} ${fault}`);

  function checkEdges(element, { left, right }) {
    for (let box = element; box !== document.documentElement; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.display === "contents") continue;
      // What scrolls can be reached, and an ellipsis owns up to what it hides. The box itself must still fit.
      const scrolls = ["auto", "scroll"].includes(style.overflowX) && !box.matches("dialog, .menu");
      const edges = box.getBoundingClientRect();
      if (scrolls || style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none") ({ left, right } = edges);
      const bounds = style.overflowX !== "visible" || parseFloat(style.borderRightWidth) > 0;
      if (bounds && (right > edges.right + SLACK || left < edges.left - SLACK)) {
        return note(element, `runs out of ${name(box)}`);
      }
      if (style.position === "fixed") break;
    }
    if (right > width + SLACK || left < -SLACK) note(element, "runs off the screen");
  }

  function checkWords(text, range) {
    for (const { 0: word, index } of text.data.matchAll(PLAIN_WORD)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => top));
      if (lines.size > 1) note(text.parentElement, `breaks the word "${word}"`);
    }
  }

  function isSeen(element) {
    if (element.closest("svg, select *, textarea") || !element.checkVisibility({ visibilityProperty: true })) return false;
    // Words that are only for screen readers sit in a box of one pixel.
    for (let box = element; box; box = box.parentElement) if (box.offsetWidth === 1) return false;
    return true;
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || !isSeen(text.parentElement)) continue;
    range.selectNodeContents(text);
    checkEdges(text.parentElement, range.getBoundingClientRect());
    // An address or a key may break anywhere.
    const isAddress = text.parentElement.closest("code, pre") || /^\s*https?:\S+\s*$/.test(text.data);
    if (range.getClientRects().length > 1 && !isAddress) checkWords(text, range);
  }
  for (const control of document.querySelectorAll("button, input, select, img")) {
    if (isSeen(control)) checkEdges(control, control.getBoundingClientRect());
  }
  const { scrollWidth } = document.documentElement;
  if (scrollWidth > width) faults.add(`The page is ${scrollWidth} px wide`);
  return [...faults];
}
