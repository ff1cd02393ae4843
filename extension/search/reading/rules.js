// Finds results by one of an engine's rules.

import { addsPanel, countTitles, guessSnippet, linesOf, ownBlock, withFollowingRows } from "./blocks.js";
import { destinationOf, hasAdLabel, hostIn, textOf } from "./content.js";

/** @import { Engine, Rule } from "./engines.js" */
/** @import { FoundResult } from "./read-page.js" */

/**
 * @param {Document} document
 * @param {URL} page
 * @param {Engine} engine
 * @param {Rule} rule
 * @returns {FoundResult[]}
 */
export function findByRule(document, page, engine, rule) {
  const boxes = boxesByTitle(document, rule);
  if (boxes.size === 0) return [];
  // Ads count too, so that a result's block never grows over one.
  const counts = countTitles([...boxes.keys()]);
  // Snippet classes change more often than title tags do.
  const knowsSnippets = document.querySelector(rule.snippet.join()) !== null;
  const results = [];
  for (const [title, box] of boxes) {
    if (engine.leaveOut && title.closest(engine.leaveOut)) continue;
    // Narrower than the box where that holds other results too.
    const block = ownBlock(title, counts, box);
    const rows = block === box ? [block] : withFollowingRows(block, counts);
    const destination = destinationOf(title.closest("a") ?? title.querySelector("a"), page);
    if (destination.kind === "ad" || (engine.labelledAds && hasAdLabel(block, title))) continue;
    if (destination.kind === "inside" && destination.url.pathname === page.pathname) continue;
    const text = textOf(title, rule.noise);
    if (!text) continue;

    const wrapper = rule.wrapper ? /** @type {HTMLElement | null} */ (block.closest(rule.wrapper)) : null;
    const parts = wrapper && counts.get(wrapper) === 1 && !addsPanel(wrapper, block) ? [wrapper] : rows;
    results.push({
      element: parts[0],
      parts,
      title: text,
      snippet: knowsSnippets
        ? rule.snippet.reduce((found, selector) => found || textIn(rows, selector, rule.noise), "")
        : guessSnippet(linesOf(rows, title).after),
      site:
        hostIn(textIn(rows, rule.address, rule.noise)) ??
        (textIn(rows, rule.siteName).split(" · ")[0] || destination.url?.hostname || null),
      url: destination.url?.href ?? null,
      link: destination.link,
    });
  }
  return results;
}

/**
 * The titles, each with the box that holds its result.
 * @param {Document} document
 * @param {Rule} rule
 */
function boxesByTitle(document, rule) {
  /** @type {Map<HTMLElement, Element>} */
  const boxes = new Map();
  const taken = new Set();
  for (const title of document.querySelectorAll(rule.title)) {
    const box = title.closest(rule.result);
    if (box && (rule.shared || !taken.has(box))) boxes.set(/** @type {HTMLElement} */ (title), box);
    taken.add(box);
  }
  return boxes;
}

/**
 * The text of the first match in a result's rows.
 * @param {HTMLElement[]} rows
 * @param {string | undefined} selector
 * @param {string} [noise]
 */
function textIn(rows, selector, noise) {
  if (!selector) return "";
  for (const row of rows) {
    const match = row.matches(selector) ? row : row.querySelector(selector);
    if (match) return textOf(match, noise);
  }
  return "";
}
