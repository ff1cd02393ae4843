// How topics, sources and counts are put into words.

/** @import { PooledResult, Result } from "./messages.js" */

/** @param {string} path */
export function topicName(path) {
  return path.replaceAll("/", " › ") || "Other";
}

/** @param {PooledResult} result */
export function sourcesOf(result) {
  return result.sources.map(({ engine, rank }) => `${engine} #${rank}`).join(", ");
}

/** @param {Result} result */
export function siteOf({ url, site }) {
  return ((url && URL.canParse(url) ? new URL(url).hostname : site) ?? "").toLowerCase().replace(/^(www\d?|m)\./, "");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
