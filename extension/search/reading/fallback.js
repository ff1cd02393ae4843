// Finds results with no knowledge of the engine: links that look alike form a family, and the family whose members
// best resemble "title, address, snippet" is the result list.

import { addsPanel, countTitles, guessSnippet, linesOf, ownBlock, withFollowingRows } from "./blocks.js";
import { destinationOf, hasAdLabel, hostIn, isAddress, PAGE_FRAME, textOf } from "./content.js";

/** @import { FoundResult } from "./read-page.js" */

/**
 * @typedef {object} Candidate
 * @property {HTMLElement} title
 * @property {Element} link
 * @property {ReturnType<typeof destinationOf>} destination
 */

const HEADING = 'h1, h2, h3, h4, h5, [role="heading"]';
const COLLAPSED = '[hidden], .hidden, [style*="display:none"], [style*="display: none"], [role="menu"]';
const OTHER_BLOCK_NAME =
  /(^|[\s_-])(ads?|adv|advert\w*|sponsored|carousel|accordion|faq|related-?questions?|people-?also\w*)($|[\s_-])/i;
// What two results with an address and a snippet score, or three with only a snippet.
const LEAST_SCORE = 3;

/**
 * @param {Document} document
 * @param {URL} page
 * @param {string} [leaveOut] A selector for parts of the page known to hold no results.
 * @returns {FoundResult[]}
 */
export function findByStructure(document, page, leaveOut) {
  const elsewhere = leaveOut ? `${PAGE_FRAME}, ${COLLAPSED}, ${leaveOut}` : `${PAGE_FRAME}, ${COLLAPSED}`;
  let best = { score: 0, results: /** @type {FoundResult[]} */ ([]) };
  for (const family of familiesOf(document, page)) {
    const read = readFamily(family, elsewhere);
    if (read.score > best.score) best = read;
  }
  return best.score >= LEAST_SCORE ? best.results : [];
}

/**
 * The page's links, grouped by the look of their titles.
 * @param {Document} document
 * @param {URL} page
 */
function familiesOf(document, page) {
  /** @type {Map<string, Candidate[]>} */
  const families = new Map();
  for (const link of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("a[href]"))) {
    const destination = destinationOf(link, page);
    if (destination.kind === "nowhere" || !link.textContent?.trim()) continue;
    // Tabs, pagers and related searches.
    if (destination.kind === "inside" && destination.url.pathname === page.pathname) continue;
    const title = titleOf(link);
    const isHeading = title.matches(HEADING);
    const look = isHeading ? lookOf(title) : `${lookOf(title.parentElement ?? title)} ${title.className}`;
    const family = families.get(look) ?? [];
    families.set(look, family);
    const previous = family.at(-1);
    // A title and its displayed address may be two links that look the same.
    const repeats = previous && !isHeading && previous.link.getAttribute("href") === link.getAttribute("href");
    if (repeats && isAddress(textOf(previous.title))) family.pop();
    else if (repeats || previous?.title === title) continue;
    family.push({ title, link, destination });
  }
  return [...families.values()].filter((family) => family.length > 1);
}

/**
 * Only the first class counts, since later ones tend to mark variants.
 * @param {Element} element
 */
function lookOf(element) {
  return `${element.localName}.${element.classList[0] ?? ""}`;
}

/**
 * @param {HTMLElement} link
 * @returns {HTMLElement}
 */
function titleOf(link) {
  const heading = link.querySelector(HEADING) ?? link.closest("h1, h2, h3, h4, h5");
  // With no heading, a link around both the address and the title has the title on a line of its own.
  const line = heading ? null : link.querySelector(':scope > [class*="title" i], :scope > :has(cite) + div');
  return /** @type {HTMLElement} */ (heading ?? line ?? link);
}

/**
 * @param {Candidate[]} family
 * @param {string} elsewhere
 */
function readFamily(family, elsewhere) {
  const counts = countTitles(family.map(({ title }) => title));
  const blocks = blocksOf(family, counts);
  const hasBoxes = blocks.filter((block) => !block.matches(`tr, dt, a, ${HEADING}`)).length > blocks.length / 2;
  const results = [];
  let score = 0;
  for (const [index, { title, link, destination }] of family.entries()) {
    const block = blocks[index];
    if (destination.kind === "ad" || isElsewhere(title, block, elsewhere) || isInOtherBlock(title, counts)) continue;
    const parts = hasBoxes ? [block] : withFollowingRows(block, counts);
    if (parts.some((part) => hasAdLabel(part, title))) continue;

    const lines = linesOf(parts, title);
    const address = [...lines.before, ...lines.after].find(isAddress);
    const snippet = guessSnippet(lines.after);
    const text = titleText(title.contains(link) ? link : title);
    const isLinkedHeading = title.matches(HEADING) && destination.kind !== "inside";
    if (!text || !(snippet || address || isLinkedHeading)) continue;
    results.push({
      element: block,
      parts,
      title: text,
      snippet,
      site: (address && hostIn(address)) || (destination.url?.hostname ?? null),
      url: destination.url?.href ?? null,
      link: destination.link,
    });
    if (!snippet || isAddress(text)) continue;
    const resemblance = 1 + (address ? 0.7 : 0) + (title.matches(HEADING) ? 0.7 : 0);
    // A site's own search lists its own pages, but so does every menu.
    score += (destination.kind === "inside" ? 0.4 : 1) * (text.length > 150 ? 0.3 : resemblance);
  }
  return { score, results };
}

/**
 * Each title's block. A title with no relative nearby would take a whole section, so none grows much beyond the usual.
 * @param {Candidate[]} family
 * @param {Map<Element, number>} counts
 */
function blocksOf(family, counts) {
  const paths = family.map(({ title }) => {
    const widest = ownBlock(title, counts, null);
    const path = [title];
    for (let node = title; node !== widest && node.parentElement; node = node.parentElement) {
      path.push(node.parentElement);
    }
    return path;
  });
  const usual = paths.map((path) => path.length).sort((a, b) => a - b)[(paths.length - 1) >> 1];
  return paths.map((path) => {
    const steps = path.slice(0, usual + 2);
    const isComplete = (/** @type {HTMLElement} */ block, /** @type {number} */ step) =>
      step >= usual - 3 &&
      step + 1 < steps.length &&
      addsPanel(steps[step + 1], block) &&
      guessSnippet(linesOf([block], path[0]).after);
    return steps.find(isComplete) ?? steps[steps.length - 1];
  });
}

/**
 * Whether a title is in the page's frame or a collapsed part. A result's own <header> is no part of the frame.
 * @param {Element} title
 * @param {Element} block
 * @param {string} elsewhere
 */
function isElsewhere(title, block, elsewhere) {
  const place = title.closest(elsewhere);
  const isOwnHeader = place?.localName === "header" && block.contains(place);
  return Boolean(isOwnHeader ? block.closest(elsewhere) : place);
}

/**
 * Whether an ancestor is named as an ad, a carousel or a list of questions.
 * @param {Element} title
 * @param {Map<Element, number>} counts
 */
function isInOtherBlock(title, counts) {
  // The page's outer boxes have names such as "has-ads", which say nothing about one result.
  for (let node = /** @type {Element | null} */ (title); node; node = node.parentElement) {
    if (node.matches('body, main, [role="main"]') || (counts.get(node) ?? 0) > 6) return false;
    const names = [
      node.localName,
      node.id,
      node.className,
      node.getAttribute("data-testid"),
      node.getAttribute("data-test-id"),
    ].join(" ");
    if (OTHER_BLOCK_NAME.test(names)) return true;
  }
  return false;
}

/**
 * A title's text, less an address displayed inside it.
 * @param {Element} title
 */
function titleText(title) {
  const text = textOf(title);
  const first = title.firstElementChild?.matches("span, div, cite") ? textOf(title.firstElementChild) : "";
  return (isAddress(first) && text.startsWith(first) && text.slice(first.length).trim()) || text;
}
