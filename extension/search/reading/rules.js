// Finds results by one of an engine's rules.

import { countTitles, ownBlock, withFollowingRows } from "./blocks.js";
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
  const titles = titlesOf(document, rule);
  // Ads count too, so that a result's block never grows over one.
  const counts = countTitles([...titles.values()]);
  const results = [];
  for (const title of titles.values()) {
    if (engine.leaveOut && title.closest(engine.leaveOut)) continue;
    const box = title.closest(rule.result);
    const block = ownBlock(title, counts, box);
    const rows = block === box ? [block] : withFollowingRows(block, counts);
    const destination = destinationOf(title.closest("a") ?? title.querySelector("a"), page);
    if (destination.kind === "ad" || (engine.labelledAds && hasAdLabel(block, title))) continue;
    if (destination.kind === "inside" && destination.url.pathname === page.pathname) continue;
    const text = textOf(title, rule.noise);
    if (!text) continue;

    const wrapper = rule.wrapper ? /** @type {HTMLElement | null} */ (block.closest(rule.wrapper)) : null;
    const parts = wrapper && counts.get(wrapper) === 1 ? [wrapper] : rows;
    results.push({
      element: parts[0],
      parts,
      title: text,
      snippet: rule.snippet.reduce((found, selector) => found || textIn(rows, selector, rule.noise), ""),
      site:
        hostIn(textIn(rows, rule.address)) ??
        (textIn(rows, rule.siteName).split(" · ")[0] || destination.url?.hostname || null),
      url: destination.url?.href ?? null,
    });
  }
  return results;
}

/**
 * @param {Document} document
 * @param {Rule} rule
 */
function titlesOf(document, rule) {
  /** @type {HTMLElement[]} */
  const titles = [];
  for (const title of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(rule.title))) {
    if (title.closest(rule.result) && !titles.at(-1)?.contains(title)) titles.push(title);
  }
  return titles;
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
