// What else stands in the column of results: ads, carousels, answer boxes, related searches. It is found by where it
// stands, not by its markup, so that it needs no rules.

import { boxOf, hasArea, inOneLane, withAncestors } from "./survey.js";

/** @import { Engine } from "./reading/engines.js" */
/** @import { Box } from "./survey.js" */

const LANDMARKS = 'nav, footer, [role="navigation"], [role="contentinfo"]';
// Below the results, something as low as this may be a pager that no rule knows.
const TALLEST_PAGER = 72;

/**
 * The engine's pager and footer.
 * @param {Engine} engine
 * @param {Box} column
 */
function waysOn({ paging: { button, link, form } }, column) {
  const controls = [button, link, form].flatMap((selector) =>
    selector ? [...document.querySelectorAll(selector)] : [],
  );
  const pagers = controls.map((control) => control.closest("table, ul, form") ?? control);
  const landmarks = [...document.querySelectorAll(LANDMARKS)];
  return [...controls, ...[...pagers, ...landmarks].filter((element) => boxOf(element).top >= column.bottom - 1)];
}

/**
 * The largest boxes in the column that hold nothing worth keeping. Nothing may be folded while this measures.
 * @param {Element[]} kept The results to show.
 * @param {Element} list Holds all results. It stays even if none does.
 * @param {Box} column
 * @param {number} from Whatever starts above this is the page's header.
 * @param {Engine} engine
 */
export function findClutter(kept, list, column, from, engine) {
  const whole = new Set([...kept, ...waysOn(engine, column)]);
  const holders = withAncestors([...whole, list]);
  /** @type {Element[]} */
  const found = [];
  /** @param {Element} element */
  function visit(element) {
    if (whole.has(element)) return;
    if (!holders.has(element)) {
      const { display, position } = getComputedStyle(element);
      if (display === "none" || position === "fixed") return;
      const box = boxOf(element);
      // A box without an area may still have children that have one.
      if (hasArea(box)) {
        const isPagerLike = box.top >= column.bottom && box.bottom - box.top < TALLEST_PAGER && !list.contains(element);
        if (!inOneLane(box, column) || box.bottom <= from + 4 || isPagerLike) return;
        if (box.top >= from - 4) return void found.push(element);
        if (position === "absolute" || position === "sticky") return;
      } else if (list.contains(element) && display !== "contents") return void found.push(element);
    }
    for (const child of element.children) visit(child);
  }
  visit(document.body);
  return found;
}
