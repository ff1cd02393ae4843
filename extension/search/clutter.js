// What else stands in the column of results: ads, carousels, answer boxes, related searches. It is found by where it
// stands, not by its markup, so that it needs no rules of its own.

import { boxOf, hasArea, inOneLane, withAncestors } from "./survey.js";

/** @import { Place } from "./placement.js" */
/** @import { Engine } from "./reading/engines.js" */
/** @import { Box, Outline } from "./survey.js" */

const LANDMARKS = 'nav, footer, [role="navigation"], [role="contentinfo"]';
// Something as low as this may be a pager that no rule knows, or the line that the strip stands in.
const TALLEST_LINE = 72;

/**
 * @param {Box} a
 * @param {Box} b
 */
function areLevel(a, b) {
  return a.top < b.bottom && b.top < a.bottom;
}

/** @param {Engine} engine */
function pagingControls({ paging: { button, link, form } }) {
  return [button, link, form].flatMap((selector) => (selector ? [...document.querySelectorAll(selector)] : []));
}

/**
 * The engine's pager and footer.
 * @param {Element[]} controls
 * @param {number} from Where they can start. A carousel above that may call itself navigation too.
 */
function waysOn(controls, from) {
  const pagers = controls.map((control) => control.closest("table, ul, form") ?? control);
  const landmarks = [...document.querySelectorAll(LANDMARKS)];
  return [...controls, ...[...pagers, ...landmarks].filter((element) => boxOf(element).top >= from)];
}

/**
 * The largest boxes in the column that hold nothing worth keeping. Nothing may be folded while this measures.
 * @param {Element[]} kept The results to show.
 * @param {Element} list Holds all results. It stays even if none does.
 * @param {Outline} outline
 * @param {Place | null} strip
 * @param {Engine} engine
 */
export function findClutter(kept, list, { column, headerEnd }, strip, engine) {
  // Whatever starts above this is the page's header.
  const from = strip?.clearFrom ?? headerEnd;
  const controls = pagingControls(engine);
  const knownPagers = controls.map(boxOf).filter(hasArea);
  /** @param {Box} box */
  function isLineToKeep(box) {
    if (box.bottom - box.top >= TALLEST_LINE) return false;
    // Without it, a panel beside the results would rise into the strip.
    if (strip && areLevel(box, strip)) return true;
    return box.top >= column.bottom && (knownPagers.length === 0 || knownPagers.some((pager) => areLevel(box, pager)));
  }
  const pagerTop = (knownPagers.at(-1)?.top ?? 0) - TALLEST_LINE;
  const whole = new Set([...kept, ...waysOn(controls, Math.max(column.bottom - 1, pagerTop))]);
  const holders = withAncestors([...whole, list]);
  // An engine may put a panel or a carousel into a result's own box.
  const found = kept.flatMap((part) => (engine.leaveOut ? [...part.querySelectorAll(engine.leaveOut)] : []));
  /** @param {Element} element */
  function visit(element) {
    if (whole.has(element)) return;
    if (!holders.has(element)) {
      const { display, position } = getComputedStyle(element);
      if (display === "none" || position === "fixed") return;
      const box = boxOf(element);
      // A box without an area may still have children that have one.
      if (hasArea(box)) {
        if (!inOneLane(box, column) || box.bottom <= from + 4 || (isLineToKeep(box) && !list.contains(element))) return;
        if (box.top >= from - 4) return void found.push(element);
        if (position === "absolute" || position === "sticky") return;
      } else if (list.contains(element) && display !== "contents") return void found.push(element);
    }
    for (const child of element.children) visit(child);
  }
  visit(document.body);
  return found;
}
