// Shares a page's elements out among its results, so that hiding one result never hides another.

import { isAddress, LINE_BREAKING, NOT_TEXT } from "./content.js";

/**
 * For every ancestor of a title, how many of the titles it holds.
 * @param {Element[]} titles
 * @returns {Map<Element, number>}
 */
export function countTitles(titles) {
  const counts = new Map();
  for (const title of titles) {
    for (let node = /** @type {Element | null} */ (title); node; node = node.parentElement) {
      counts.set(node, (counts.get(node) ?? 0) + 1);
    }
  }
  return counts;
}

/**
 * The widest ancestor of a title, up to `limit`, that holds no other title.
 * @param {HTMLElement} title
 * @param {Map<Element, number>} counts
 * @param {Element | null} limit
 */
export function ownBlock(title, counts, limit) {
  let block = title;
  while (block !== limit && block.parentElement && counts.get(block.parentElement) === 1) block = block.parentElement;
  return block;
}

/**
 * Whether a wider box adds a panel of its own to a result's block, and not just margins and a few sitelinks.
 * @param {Element} box
 * @param {Element} block
 */
export function addsPanel(box, block) {
  const added = [...box.querySelectorAll("a[href]")].filter((link) => !block.contains(link));
  const sites = new Set(added.map((link) => URL.parse(link.getAttribute("href") ?? "")?.hostname));
  return added.length > 20 || sites.size > 4;
}

/**
 * A block and its following siblings up to the next title: the rows of a result that has no box of its own.
 * @param {HTMLElement} block
 * @param {Map<Element, number>} counts
 */
export function withFollowingRows(block, counts) {
  const rows = [block];
  for (let row = block.nextElementSibling; row && !counts.has(row); row = row.nextElementSibling) {
    rows.push(/** @type {HTMLElement} */ (row));
  }
  return rows;
}

/**
 * A result's lines of text, before its title and after it.
 * @param {Element[]} parts
 * @param {Element} title
 */
export function linesOf(parts, title) {
  /** @type {{before: string[], after: string[]}} */
  const lines = { before: [], after: [] };
  let side = lines.before;
  let line = "";
  const endLine = () => {
    const text = line.replace(/\s+/g, " ").trim();
    if (text) side.push(text);
    line = "";
  };
  /** @param {Element} element */
  const visit = (element) => {
    if (NOT_TEXT.has(element.localName) || /^(menu|dialog|tooltip)$/.test(element.getAttribute("role") ?? "")) return;
    // "Read more" and the like, at the end of a line of prose.
    if (element.localName === "a" && !element.nextSibling && line.length > 60) return;
    const breaks = element === title || (LINE_BREAKING.has(element.localName) && element.localName !== "br");
    if (breaks) endLine();
    if (element === title) {
      side = lines.after;
      return;
    }
    if (element.localName === "br") line += " ";
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) line += node.nodeValue;
      else if (node.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (node));
    }
    if (breaks) endLine();
  };
  for (const part of parts) {
    visit(part);
    endLine();
  }
  return lines;
}

/**
 * The line most like a snippet: a long one, and an early one, since sitelinks with long texts come later.
 * @param {string[]} lines Those after the title.
 */
export function guessSnippet(lines) {
  const prose = lines.filter((line) => line.length >= 30 && !isAddress(line));
  const weights = prose.map((line, index) => Math.min(line.length, 160) * 0.6 ** index);
  return prose[weights.indexOf(Math.max(...weights))] ?? "";
}
