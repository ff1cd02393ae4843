// The "For you" row: the results that fit the reader's interests. It exists only in this frame.

import { ask } from "../shared/messages.js";

/** @import { Sorted, TreeNode } from "../shared/messages.js" */

const MOST_WEIGHED = 300;

/**
 * @param {Sorted} sorted
 * @returns {Promise<TreeNode | null>}
 */
export async function forYouRow({ pool, answer }) {
  if (chrome.extension.inIncognitoContext) return null;
  const results = pool.results.slice(0, MOST_WEIGHED).map(({ sources, earlier, ...result }) => result);
  const fitting = (await ask("forYou", { results })).for_you.filter(({ index }) => !answer.results[index].muted);
  if (fitting.length === 0) return null;
  const reasons = Object.fromEntries(fitting.map(({ index, reason }) => [index, reason]));
  const indexes = fitting.map(({ index }) => index);
  return { name: "For you", label: "For you", kind: "group", results: indexes, children: [], reasons };
}
