// Shares a page's elements out among its results, so that hiding one result never hides another.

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
