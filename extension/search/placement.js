// Where on the page there is room for the sidebar, and what colour the page is there.

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box In page coordinates. */

/**
 * In window coordinates. `fromScroll` is how far the page must be scrolled before the place is clear.
 * @typedef {{left: number, top: number, width: number, fromScroll: number}} Place
 */

const GAP = 24;
const EDGE = 12;
const NARROWEST = 210;
// Below the search bars that stay at the top of the window.
export const HIGHEST = 96;
const LOWEST_NATURAL_TOP = 176;
const LEAST_BESIDE_RESULTS = 400;
const SOLID = new Set(["img", "svg", "video", "canvas", "iframe", "input", "button", "select", "textarea"]);

/**
 * @param {Element | Range} thing
 * @returns {Box}
 */
function boxOf(thing) {
  const { left, right, top, bottom } = thing.getBoundingClientRect();
  return { left, right, top: top + scrollY, bottom: bottom + scrollY };
}

/** @param {CSSStyleDeclaration} style */
function isCard(style) {
  return (
    style.borderLeftWidth !== "0px" && style.borderRightWidth !== "0px" && colourOf(style.borderRightColor) !== null
  );
}

/**
 * What is drawn beside the column of results: text, pictures and framed panels.
 * @param {Box} column
 * @param {Element[]} results
 */
function obstaclesBeside(column, results) {
  /** @type {Box[]} */
  const found = [];
  const range = document.createRange();
  const holdsResults = (/** @type {Element} */ element) => results.some((result) => element.contains(result));
  /** @param {Box} box */
  const isBeside = (box) =>
    (box.left < column.left - 1 || box.right > column.right + 1) && box.bottom > column.top && box.top < column.bottom;

  /**
   * @param {Element} parent
   * @param {number} left What the ancestors clip away lies outside `left` and `right`.
   * @param {number} right
   */
  function visit(parent, left, right) {
    /** @param {Box} box */
    const add = (box) => {
      const seen = { ...box, left: Math.max(box.left, left), right: Math.min(box.right, right) };
      if (seen.right - seen.left > 2 && isBeside(seen)) found.push(seen);
    };
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim()) {
        range.selectNode(node);
        add(boxOf(range));
      }
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      const element = /** @type {Element} */ (node);
      const box = boxOf(element);
      // A box that is inline, has no area or overflows may have children that stand outside it.
      const isFlat = box.right - box.left < 2 || box.bottom - box.top < 2;
      const reach = {
        ...box,
        right: Math.max(box.right, box.left + element.scrollWidth),
        bottom: Math.max(box.bottom, box.top + element.scrollHeight),
      };
      if (!isFlat && element.clientWidth > 0 && !isBeside(reach)) continue;
      const style = getComputedStyle(element);
      const clips = style.overflowX !== "visible";
      if (style.display === "none" || style.visibility === "hidden" || style.opacity === "0" || (isFlat && clips))
        continue;
      // Dialogs and floating buttons are not the page's content, and come and go. A notice near the top is kept clear.
      const isNotice = box.bottom - scrollY < innerHeight / 2 && box.left > column.right;
      if (style.position === "fixed" && isNotice) add({ ...box, top: box.top - scrollY, bottom: box.bottom - scrollY });
      if (style.position === "fixed" && !holdsResults(element)) continue;
      if (SOLID.has(element.localName) || (!isFlat && isCard(style) && !holdsResults(element))) add(box);
      else visit(element, clips ? Math.max(left, box.left) : left, clips ? Math.min(right, box.right) : right);
    }
  }
  visit(document.body, 0, innerWidth);
  return found;
}

/**
 * A place that covers nothing, however much further the page is scrolled; null if there is none.
 * @param {Element[]} results Those that are not hidden.
 * @param {{side: "left" | "right", width: number}} wish
 * @returns {Place | null}
 */
export function findPlace(results, wish) {
  const boxes = results.map(boxOf).filter((box) => box.right > box.left);
  if (boxes.length === 0) return null;
  const column = {
    left: Math.min(...boxes.map((box) => box.left)),
    right: Math.max(...boxes.map((box) => box.right)),
    top: Math.max(HIGHEST, Math.min(boxes[0].top, LOWEST_NATURAL_TOP)),
    bottom: Math.max(innerHeight, ...boxes.map((box) => box.bottom)),
  };
  const obstacles = obstaclesBeside(column, results);
  const windowWidth = document.documentElement.clientWidth;
  // The sidebar stays put while the page moves up, so it may start below what ends high on the page. Below a tall
  // answer box or panel, it waits until that has scrolled by.
  const ends = obstacles.map(({ bottom }) => Math.ceil(bottom + EDGE)).sort((a, b) => a - b);
  const starts = [...new Set([column.top, ...ends.filter((end) => end < column.bottom - LEAST_BESIDE_RESULTS)])];
  const places = [wish.side, wish.side === "right" ? "left" : "right"].map((side) => {
    for (const start of starts) {
      const taken = [column, ...obstacles.filter(({ bottom }) => bottom > start)];
      const from = side === "right" ? Math.max(...taken.map((box) => box.right)) + GAP : EDGE;
      const to = side === "right" ? windowWidth - EDGE : Math.min(...taken.map((box) => box.left)) - GAP;
      const width = Math.floor(Math.min(wish.width, to - from));
      if (width < NARROWEST) continue;
      const top = Math.round(start < innerHeight * 0.55 ? start : column.top);
      return {
        left: Math.round(side === "right" ? from : to - width),
        top,
        width,
        fromScroll: Math.round(start) - top,
      };
    }
    return null;
  });
  return places.find((place) => place?.fromScroll === 0) ?? places.find(Boolean) ?? null;
}

/** @type {OffscreenCanvasRenderingContext2D | null} */
let canvas = null;

/**
 * Red, green and blue of a computed colour in any colour space; null if it is mostly transparent.
 * @param {string} colour
 */
function colourOf(colour) {
  let channels = colour.startsWith("rgb") ? colour.match(/[\d.]+/g)?.map(Number) : null;
  if (!channels) {
    canvas ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const { data } = canvas.getImageData(0, 0, 1, 1);
    channels = [data[0], data[1], data[2], data[3] / 255];
  }
  return (channels[3] ?? 1) < 0.5 ? null : channels.slice(0, 3);
}

/** @param {number[]} colour */
function isDark([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}

/**
 * The page's real background, since every engine names its dark theme differently.
 * @param {Element} element
 */
export function lookBehind(element) {
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    const colour = colourOf(getComputedStyle(at).backgroundColor);
    if (colour) return { dark: isDark(colour), background: `rgb(${colour})` };
  }
  const dark = !isDark(colourOf(getComputedStyle(element).color) ?? [0, 0, 0]);
  return { dark, background: dark ? "#121212" : "#fff" };
}
