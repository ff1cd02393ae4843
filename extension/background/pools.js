// The results seen for recent searches. They live in storage.session, which is in memory and goes with the browser.

import { Refusal } from "../shared/messages.js";
import { call } from "./daemon.js";
import { merge } from "./merging.js";

/** @import { Answer, Pool, Questions, Sorted } from "../shared/messages.js" */

const MOST_POOLS = 30;
// Half of what storage.session may hold.
const MOST_CHARACTERS = 2_500_000;

/** @typedef {{key: string, id: string, size: number}} Entry */

/** @param {Pick<Pool, "query" | "filters">} search */
function keyFor({ query, filters }) {
  return `pool:${query.normalize("NFKC").toLowerCase().split(/\s+/).join(" ").trim()}\n${filters}`;
}

/** @param {string} key */
async function load(key) {
  return /** @type {Pool | undefined} */ ((await chrome.storage.session.get(key))[key]);
}

/** @returns {Promise<Entry[]>} Newest first. */
async function entries() {
  return /** @type {Entry[]} */ ((await chrome.storage.session.get({ pools: [] })).pools);
}

/** @param {Pool} pool */
function save(pool) {
  return navigator.locks.request("pools", async () => {
    const newest = { key: keyFor(pool), id: pool.id, size: JSON.stringify(pool).length };
    const all = [newest, ...(await entries()).filter(({ key }) => key !== newest.key)];
    let room = MOST_CHARACTERS;
    const pools = all.filter((entry, age) => {
      room -= entry.size;
      return age === 0 || (age < MOST_POOLS && room > 0);
    });
    if (pools.length < all.length) await chrome.storage.session.remove(all.slice(pools.length).map(({ key }) => key));
    await chrome.storage.session.set({ [newest.key]: pool, pools });
  });
}

/**
 * Sorts a pool, and notes in it where each result went, so that the next answer leaves them there.
 * @param {Pool} pool
 * @param {string[]} [selected] These stay on offer.
 * @param {AbortSignal} [tabClosed]
 */
async function sortPool(pool, selected = [], tabClosed) {
  const results = pool.results.map(({ sources, link, ...result }) => result);
  /** @type {Answer} */
  const answer = await call("sort", { query: pool.query.slice(0, 1000) || null, results, selected }, tabClosed);
  const groups = new Map(answer.groups.flatMap(({ label, results }) => results.map((index) => [index, label])));
  for (const [index, result] of pool.results.entries()) {
    result.earlier = { topics: answer.results[index].stock, group: groups.get(index) ?? null };
  }
  return answer;
}

/**
 * A private window's pool, or one without a query, is never stored: the tab carries it.
 * @param {Questions["sort"][0]} request
 * @param {boolean} isPrivate
 * @param {AbortSignal} tabClosed
 * @returns {Promise<Sorted>}
 */
export function sortBatches({ query, batches, carried, selected }, isPrivate, tabClosed) {
  const search = { query: query ?? "", filters: batches[0].filters };
  const key = query && !isPrivate ? keyFor(search) : null;
  return new Promise((resolve, reject) => {
    // The lock outlasts the answer, so that the sidebar does not wait for the pool to be saved.
    navigator.locks
      .request(key ?? crypto.randomUUID(), async () => {
        const known = (key && (await load(key))) || (carried?.filters === search.filters ? carried : null);
        const fresh = { id: key ? crypto.randomUUID() : "", ...search, results: [], pages: {} };
        /** @type {Pool} */
        const pool = known ?? fresh;
        let [places] = batches.map((batch) => merge(pool, batch));
        if (places.includes(-1)) {
          // The page in view matters more than a full pool.
          Object.assign(pool, { results: [], pages: {} });
          [places] = batches.map((batch) => merge(pool, batch));
        }
        resolve({ pool, answer: await sortPool(pool, selected, tabClosed), places });
        if (key) await save(pool);
      })
      .catch(reject);
  });
}

/**
 * @param {Questions["pool"][0]} request
 * @returns {Promise<Sorted>}
 */
export async function sortedPool({ id, selected }) {
  const entry = (await entries()).find((entry) => entry.id === id);
  const pool = entry && (await load(entry.key));
  if (!pool)
    throw new Refusal("These results are forgotten.", "Sidecat keeps recent searches until the browser closes.");
  return { pool, answer: await sortPool(pool, selected), places: [] };
}
