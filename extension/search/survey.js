// Measures a result page: its header, its column of results, and everything else that is drawn on it.

import { backgroundBehind, colourOf } from "./look.js";

/** @import { FoundResult } from "./reading/read-page.js" */

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box In page coordinates. */

/** What is `pinned` stays put as the page scrolls; its box is where it stands before any scrolling. @typedef {Box & {pinned: boolean}} Drawn */

/** `shift` is how far scrolling has carried it down the page. @typedef {{pinned: boolean, shift: number}} Motion */

/** `tab` is one of the tabs under the search box. @typedef {{column: Box, headerEnd: number, tab?: Box}} Outline */

const SOLID = new Set("img svg video canvas iframe embed object input select textarea hr".split(" "));
// These come and go at a click, above everything else.
const PASSING = 'dialog, [aria-modal="true"], [role="menu"], [role="tooltip"]';
const LOWEST_HEADER_END = 260;
const TABS_WITHIN = 90;
const STUCK_WITHIN = 100;
const EVERYWHERE = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };

/**
 * @param {Element | Range} thing
 * @returns {Box}
 */
export function boxOf(thing) {
  const { left, right, top, bottom } = thing.getBoundingClientRect();
  return { left: left + scrollX, right: right + scrollX, top: top + scrollY, bottom: bottom + scrollY };
}

/** @param {Box} box */
export function hasArea({ left, right, top, bottom }) {
  return right - left > 2 && bottom - top > 2;
}

/**
 * @param {{left: number, right: number}} a
 * @param {{left: number, right: number}} b
 */
export function inOneLane(a, b) {
  return a.left < b.right - 1 && b.left < a.right - 1;
}

/**
 * The elements, and all that hold one of them.
 * @param {Element[]} elements
 */
export function withAncestors(elements) {
  /** @type {Set<Element>} */
  const all = new Set();
  for (const element of elements) {
    for (let at = /** @type {Element | null} */ (element); at && !all.has(at); at = at.parentElement) all.add(at);
  }
  return all;
}

/** Where the search box, and the row of tabs under it, end. */
function findHeader() {
  const boxes = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)].map(boxOf).filter(hasArea);
  const field = boxes("input, textarea").find(({ left, right }) => right - left > 200);
  // A search bar that follows the scrolling is measured against the window.
  const fieldEnd = [field?.bottom ?? 0, (field?.bottom ?? 0) - scrollY, 0].find((end) => end < LOWEST_HEADER_END) ?? 0;
  const links = boxes("a").filter(({ top }) => top >= fieldEnd && top < fieldEnd + TABS_WITHIN);
  const rows = Map.groupBy(links, ({ bottom }) => Math.round(bottom));
  const tabs = [...rows.values()].find((row) => row.length >= 3) ?? [];
  const landmarks = boxes('header, nav, [role="banner"], [role="navigation"]').filter(
    ({ top }) => top < fieldEnd + TABS_WITHIN / 2,
  );
  const ends = [...tabs, ...landmarks].map(({ bottom }) => bottom).filter((end) => end < LOWEST_HEADER_END);
  return { end: Math.max(fieldEnd, ...ends), tab: tabs[0] };
}

/**
 * @param {FoundResult[]} results
 * @returns {Outline | null} Null while no result is drawn.
 */
export function outlineOf(results) {
  const boxes = results.map(({ element }) => boxOf(element)).filter(hasArea);
  if (boxes.length === 0) return null;
  // Medians, since a featured result may be wider than the column and a sub-result narrower.
  const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];
  const column = {
    left: -median(boxes.map(({ left }) => -left)),
    right: median(boxes.map(({ right }) => right)),
    top: Math.min(...boxes.map(({ top }) => top)),
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
  };
  const { end, tab } = findHeader();
  return { column, headerEnd: Math.min(end, column.top), tab: tab && tab.bottom <= column.top ? tab : undefined };
}

/**
 * Other extensions draw their panels in shadow trees, often closed ones. Firefox and Chromium open those differently.
 * @param {Element & {openOrClosedShadowRoot?: ShadowRoot | null}} element
 */
function childrenOf(element) {
  const shadow =
    element.openOrClosedShadowRoot ?? (element instanceof HTMLElement && chrome.dom?.openOrClosedShadowRoot(element));
  return shadow ? [...shadow.childNodes, ...element.childNodes] : element.childNodes;
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {"Top" | "Bottom" | "Left" | "Right"} side
 */
function hasBorder(style, side) {
  return style[`border${side}Width`] !== "0px" && colourOf(style[`border${side}Color`], 0.05) !== null;
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {string} pageColour
 */
function isPanel(style, pageColour) {
  const colour = colourOf(style.backgroundColor, 0.05);
  return (
    (colour !== null && `${colour}` !== pageColour) ||
    style.backgroundImage.startsWith("url") ||
    style.boxShadow !== "none" ||
    (hasBorder(style, "Left") && hasBorder(style, "Right"))
  );
}

/**
 * A sticky box never leaves its parent, so a panel that has stuck to the window did not start out in the header.
 * @param {Element} element
 * @param {Box} box
 * @returns {Motion}
 */
function stuckMotion(element, box) {
  const highest = boxOf(element.parentElement ?? element).top;
  return { pinned: highest < STUCK_WITHIN, shift: Math.max(0, Math.min(scrollY, box.top - highest)) };
}

/**
 * Everything that Sidecat must not cover: results, text, pictures, panels and ruled lines.
 * @param {FoundResult[]} results
 * @param {Box} column
 * @param {Element} own Holds what Sidecat itself draws.
 */
export function findDrawn(results, column, own) {
  /** @type {Drawn[]} */
  const found = [];
  const parts = new Set(/** @type {Element[]} */ (results.flatMap((result) => result.parts)));
  const holders = withAncestors([...parts, document.body]);
  const pageColour = `${backgroundBehind(results[0]?.element.parentElement ?? document.body)}`;
  const range = document.createRange();

  /**
   * @param {Box} box
   * @param {Box} clip What the ancestors leave of it.
   * @param {Motion} motion
   */
  function add(box, clip, { pinned, shift }) {
    const { left, right, top, bottom } = within(box, clip);
    if (right - left > 2 && bottom > top) found.push({ left, right, top: top - shift, bottom: bottom - shift, pinned });
  }

  /**
   * @param {Element} element
   * @param {Box} clip
   * @param {Motion} motion
   */
  function visit(element, clip, motion) {
    const style = getComputedStyle(element);
    if (element === own || style.display === "none" || style.visibility === "hidden" || style.opacity === "0") return;
    const box = boxOf(element);
    const reach = style.overflowX === "visible" ? Math.max(box.right, box.left + element.scrollWidth) : box.right;
    if (parts.has(element)) return add({ ...box, right: reach }, clip, motion);
    if (!holders.has(element)) {
      if (element.matches(PASSING)) return;
      if (style.position === "fixed") [clip, motion] = [EVERYWHERE, { pinned: true, shift: scrollY }];
      else if (style.position === "sticky" && !motion.pinned && box.top - scrollY < STUCK_WITHIN)
        motion = stuckMotion(element, box);
      const isPainted = SOLID.has(element.localName) || (hasArea(box) && isPanel(style, pageColour));
      const isBackdrop =
        motion.pinned && (box.right - box.left) * (box.bottom - box.top) > 0.8 * innerWidth * innerHeight;
      if (isPainted && isBackdrop) return;
      // Far down the column, the details make no difference.
      const isInColumn = box.left >= column.left - 1 && reach <= column.right + 1 && box.top > innerHeight;
      if (SOLID.has(element.localName) || (isInColumn && hasArea(box))) return add(box, clip, motion);
      if (isPainted) add(box, clip, motion);
      if (style.overflowX !== "visible" && style.display !== "inline") clip = within(box, clip);
      if (!hasArea(clip) && style.overflowX !== "visible") return;
    }
    if (hasBorder(style, "Top")) add({ ...box, bottom: box.top + 1 }, clip, motion);
    if (hasBorder(style, "Bottom")) add({ ...box, top: box.bottom - 1 }, clip, motion);
    for (const node of childrenOf(element)) {
      if (node.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (node), clip, motion);
      else if (node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim()) {
        range.selectNode(node);
        add(boxOf(range), clip, motion);
      }
    }
  }
  visit(document.documentElement, EVERYWHERE, { pinned: false, shift: 0 });
  return found;
}

/**
 * @param {Box} box
 * @param {Box} clip
 */
function within(box, clip) {
  return {
    left: Math.max(box.left, clip.left),
    right: Math.min(box.right, clip.right),
    top: Math.max(box.top, clip.top),
    bottom: Math.min(box.bottom, clip.bottom),
  };
}
