// The page's colours and type, so that what Sidecat draws can match them.

/** @import { FoundResult } from "./reading/read-page.js" */

/** @typedef {{color: string, fontFamily: string, fontSize: string, fontWeight: string, lineHeight: string}} Type */

/**
 * @typedef {object} Look
 * @property {boolean} dark
 * @property {string} background
 * @property {Type} title
 * @property {Type} snippet
 */

/** @type {OffscreenCanvasRenderingContext2D | null} */
let canvas = null;

/**
 * Red, green and blue of a computed colour in any colour space; null if it is mostly transparent.
 * @param {string} colour
 * @param {number} [leastOpacity]
 */
export function colourOf(colour, leastOpacity = 0.5) {
  let channels = colour.startsWith("rgb") ? colour.match(/[\d.]+/g)?.map(Number) : null;
  if (!channels) {
    canvas ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const { data } = canvas.getImageData(0, 0, 1, 1);
    channels = [data[0], data[1], data[2], data[3] / 255];
  }
  return (channels[3] ?? 1) < leastOpacity ? null : channels.slice(0, 3);
}

/** @param {number[]} colour */
function isDark([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}

/**
 * The page's real background, since every engine names its dark theme differently.
 * @param {Element} element
 */
export function backgroundBehind(element) {
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    const colour = colourOf(getComputedStyle(at).backgroundColor);
    if (colour) return colour;
  }
  return isDark(colourOf(getComputedStyle(element).color) ?? [0, 0, 0]) ? [255, 255, 255] : [18, 18, 18];
}

/**
 * The element that holds the longest run of a result's title or snippet, apart from any emphasis.
 * @param {FoundResult} result
 * @param {"title" | "snippet"} field
 */
export function holderOf(result, field) {
  let [holder, longest] = [/** @type {HTMLElement | null} */ (null), 0];
  for (const part of result.parts) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const run = texts.currentNode.nodeValue?.replace(/\s+/g, " ").trim() ?? "";
      if (run.length > longest && result[field].includes(run))
        [holder, longest] = [texts.currentNode.parentElement, run.length];
    }
  }
  return holder?.closest(":not(b, em, strong, mark)");
}

/**
 * The commonest type among the first results, since one of them may be featured.
 * @param {FoundResult[]} results
 * @param {"title" | "snippet"} field
 * @returns {Type}
 */
function typeOf(results, field) {
  const types = results.slice(0, 5).map((result) => {
    const { color, fontFamily, fontSize, fontWeight, lineHeight } = getComputedStyle(
      holderOf(result, field) ?? result.element,
    );
    return { color, fontFamily, fontSize, fontWeight, lineHeight };
  });
  const alike = Map.groupBy(types, (type) => JSON.stringify(type));
  const unknown = { color: "", fontFamily: "", fontSize: "", fontWeight: "", lineHeight: "" };
  return [...alike.values()].sort((a, b) => b.length - a.length)[0]?.[0] ?? unknown;
}

/**
 * @param {FoundResult[]} results
 * @returns {Look}
 */
export function lookOf(results) {
  const background = backgroundBehind(results[0]?.element.parentElement ?? document.body);
  return {
    dark: isDark(background),
    background: `rgb(${background})`,
    title: typeOf(results, "title"),
    snippet: typeOf(results, "snippet"),
  };
}
