// Adding a page of results to a pool, so that each web page is in it once.

import { byAddress, isSameSite, lettersOf, siteOf } from "../shared/urls.js";

/** @import { Batch, Pool, Result } from "../shared/messages.js" */

const MOST_POOLED = 1000;
const LONGEST_TEXT = 1000;
const LONGEST_ADDRESS = 4000;

/** @param {Result} result */
function addressKey(result) {
  return result.url ? byAddress(result.url) : null;
}

/**
 * @param {Pool} pool Changed in place.
 * @param {Batch} batch
 * @returns {number[]} Each result's index in the pool, or -1 if the pool is full.
 */
export function merge(pool, { engine, page, next, offset, results }) {
  if (page) pool.pages[page] = next;
  const addresses = pool.results.map(addressKey);
  const titles = pool.results.map(({ title }) => lettersOf(title));
  const ranks = pool.results.flatMap(({ sources }) => sources.filter((source) => source.engine === engine));
  let lastRank = Math.max(0, ...ranks.map(({ rank }) => rank));
  /** @type {number[]} */
  const places = [];
  for (const [position, result] of results.map(bounded).entries()) {
    const [address, title] = [addressKey(result), lettersOf(result.title)];
    let index = pool.results.findIndex((other, at) =>
      address && addresses[at]
        ? address === addresses[at]
        : title === titles[at] && isSameSite(siteOf(result), siteOf(other)) && !places.includes(at),
    );
    if (index < 0 && pool.results.length < MOST_POOLED) {
      index = pool.results.push({ ...result, sources: [] }) - 1;
      titles.push(title);
    }
    places.push(index);
    if (index < 0) continue;
    const pooled = pool.results[index];
    addresses[index] ??= address;
    pooled.url ??= result.url;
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
function bounded({ title, snippet, url, site }) {
  return {
    title: title.slice(0, LONGEST_TEXT),
    snippet: snippet.slice(0, LONGEST_TEXT),
    url: url && url.length <= LONGEST_ADDRESS ? url : null,
    site: site?.slice(0, LONGEST_TEXT) ?? null,
  };
}
