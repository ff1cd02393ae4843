// How topics, sources and counts are put into words.

/** @import { PooledResult } from "./messages.js" */

export const NO_MORE = "There are no more results.";

/** @param {string} path */
export function topicName(path) {
  return path.replaceAll("/", " › ") || "Other";
}

/** @param {PooledResult} result */
export function sourcesOf(result) {
  return result.sources.map(({ engine, rank }) => `${engine} #${rank}`).join(", ");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
