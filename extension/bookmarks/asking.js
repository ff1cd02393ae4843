// What the popup and the organising page both ask for: the permission, and the daemon's longer work.

import { ask, Refusal } from "../shared/messages.js";

/** @import { Progress, Working } from "./messages.js" */

/** @type {chrome.permissions.Permissions} */
const BOOKMARKS = { permissions: ["bookmarks"] };

export function hasAccess() {
  return chrome.permissions.contains(BOOKMARKS);
}

/** Browsers only ask while a click is being handled, so nothing may be awaited before this. */
export async function requestAccess() {
  if (!(await chrome.permissions.request(BOOKMARKS))) throw new Refusal("Sidecat may not see your bookmarks.");
}

/**
 * The daemon works for as long as it is asked to go on.
 * @template Answer
 * @param {Promise<Working<Answer>>} started
 * @param {(progress: Progress) => void} onProgress
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer | null>} Null if it was given up.
 */
export async function answerOf(started, onProgress, signal) {
  let working = await started;
  while (!signal?.aborted) {
    if ("answer" in working) return working.answer;
    onProgress(working);
    working = await ask("continueBookmarkJob", { job: working.job });
  }
  return null;
}
