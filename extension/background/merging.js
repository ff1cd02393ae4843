// Adding a page of results to a pool, so that each web page is in it once.

import { identityOf, looksLikeSamePage } from "./same-page.js";

/** @import { Batch, Pool, Result } from "../shared/messages.js" */
/** @import { Identity } from "./same-page.js" */

const MOST_POOLED = 1000;
const LONGEST_TEXT = 1000;
const LONGEST_ADDRESS = 4000;

/**
 * @param {Pool} pool Changed in place.
 * @param {Batch} batch
 * @returns {number[]} Each result's index in the pool, or -1 if the pool is full.
 */
export function merge(pool, { engine, page, next, offset, results }) {
  if (page) pool.pages[page] = next;
  const known = pool.results.map(identityOf);
  const ranks = pool.results.flatMap(({ sources }) => sources.filter((source) => source.engine === engine));
  let lastRank = Math.max(0, ...ranks.map(({ rank }) => rank));
  /** @type {number[]} */
  const places = [];
  for (const [position, result] of results.map(bounded).entries()) {
    const identity = identityOf(result);
    let index = identity.address ? known.findIndex(({ address }) => address === identity.address) : -1;
    // What one page lists apart stays apart.
    const isLike = (/** @type {Identity} */ other, /** @type {number} */ at) =>
      looksLikeSamePage(identity, other) && !places.includes(at);
    if (index < 0) index = known.findIndex((other, at) => other.title === identity.title && isLike(other, at));
    if (index < 0) index = known.findIndex(isLike);
    if (index < 0 && pool.results.length < MOST_POOLED) index = pool.results.push({ ...result, sources: [] }) - 1;
    places.push(index);
    if (index < 0) continue;
    const pooled = pool.results[index];
    pooled.url ??= result.url;
    known[index] = identityOf(pooled);
    pooled.snippet ||= result.snippet;
    if (!pooled.sources.some((source) => source.engine === engine)) {
      pooled.sources.push({ engine, rank: offset === null ? ++lastRank : offset + position + 1 });
    }
  }
  return places;
}

/**
 * @param {Result} result
 * @returns {Result}
 */
function bounded({ title, snippet, url, site, link }) {
  return {
    title: title.slice(0, LONGEST_TEXT),
    snippet: snippet.slice(0, LONGEST_TEXT),
    url: url && url.length <= LONGEST_ADDRESS ? url : null,
    site: site?.slice(0, LONGEST_TEXT) ?? null,
    link: link && link.length <= LONGEST_ADDRESS ? link : undefined,
  };
}
