// The rows that come from the user's reading: "For you" and "Read before". They exist only in this frame.

import { ask } from "../shared/messages.js";
import { dayName } from "../shared/visits.js";

/** @import { Sorted, TreeNode } from "../shared/messages.js" */

const MOST_WEIGHED = 300;

/**
 * @param {Sorted} sorted
 * @returns {Promise<TreeNode[]>}
 */
export async function personalRows({ pool, answer }) {
  if (chrome.extension.inIncognitoContext) return [];
  const results = pool.results
    .slice(0, MOST_WEIGHED)
    .map(({ title, snippet, url, site }) => ({ title, snippet, url, site }));
  const { for_you: fitting, read } = await ask("forYou", { results });
  const known = read.flatMap((time, index) => (time ? [{ index, reason: `read ${dayName(new Date(time))}` }] : []));
  const rows = { "Read before": known, "For you": fitting.filter(({ index }) => !read[index]) };
  return Object.entries(rows).flatMap(([name, all]) => {
    const shown = all.filter(({ index }) => !answer.results[index].muted);
    const reasons = Object.fromEntries(shown.map(({ index, reason }) => [index, reason]));
    const indexes = shown.map(({ index }) => index);
    return shown.length > 0 ? [{ name, label: name, kind: "group", results: indexes, children: [], reasons }] : [];
  });
}
