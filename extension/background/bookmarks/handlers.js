// The background's answers about bookmarks.

import { Catalogue } from "../../bookmarks/catalogue.js";
import { Refusal, troubleOf } from "../../shared/messages.js";
import { call } from "../daemon.js";
import { applySome, beginApplying } from "./applying.js";
import { listRuns } from "./losses.js";
import { bookmarkPage, takeBookmarkBack } from "./one-page.js";
import { forgetRuns, loadRun } from "./runs.js";
import { readRoots } from "./tree.js";
import { undoSome } from "./undoing.js";

/** @import { BookmarkQuestions, Item, Working } from "../../bookmarks/messages.js" */
/** @import { Handlers } from "../../shared/messages.js" */

const LONGEST_ADDRESS = 2000;
const LONGEST_TITLE = 600;

/**
 * Only what the daemon reads. A bookmarklet can be huge, and its id keeps it from passing for a duplicate once cut.
 * @param {Item} item
 * @returns {Item}
 */
function forDaemon({ id, title, url, children, role, synced }) {
  const address = url && url.length > LONGEST_ADDRESS ? `${url.slice(0, LONGEST_ADDRESS)}#${id}` : url;
  return { id, title: title.slice(0, LONGEST_TITLE), url: address, children: children?.map(forDaemon), role, synced };
}

/**
 * The daemon's shape does not say that a turn has either an answer or a job.
 * @param {Promise<unknown>} turn
 */
function working(turn) {
  return /** @type {Promise<Working<never>>} */ (turn);
}

/** @param {"bookmarks/suggest" | "bookmarks/plan"} path */
function withTree(path) {
  return async (/** @type {object} */ body) =>
    working(call(path, { ...body, roots: (await readRoots()).map(forDaemon) }));
}

async function mapBookmarks() {
  const roots = await readRoots();
  const items = [...new Catalogue(roots).items.values()];
  items.sort((a, b) => (a.added ?? 0) - (b.added ?? 0) || a.id.localeCompare(b.id));
  return working(call("bookmarks/map", { roots: roots.map(forDaemon), oldest_first: items.map(({ id }) => id) }));
}

/**
 * Changes are made one at a time, however many pages ask.
 * @template Body, Answer
 * @param {(body: Body) => Promise<Answer>} change
 */
function changing(change) {
  /** @type {(body: Body) => Promise<Answer>} */
  const answer = async (body) => await navigator.locks.request("bookmarks", () => change(body));
  return { stores: true, answer };
}

async function forgetEverything() {
  await forgetRuns();
  await call("bookmarks/forget", {}).catch((error) => {
    const { problem, fix } = troubleOf(error);
    throw new Refusal(
      `The snapshots are gone, but your bookmarks’ vectors are not. ${problem}`,
      `${fix} Then forget again.`,
    );
  });
}

/** @type {Handlers<BookmarkQuestions>} */
export const BOOKMARK_HANDLERS = {
  bookmarkTree: { answer: readRoots },
  suggestFolders: { answer: withTree("bookmarks/suggest") },
  planBookmarks: { stores: true, answer: withTree("bookmarks/plan") },
  mapBookmarks: { stores: true, answer: mapBookmarks },
  continueBookmarkJob: { answer: (body) => working(call("bookmarks/continue", body)) },
  bookmarkPage: changing(bookmarkPage),
  takeBookmarkBack: changing(takeBookmarkBack),
  beginApplying: changing(beginApplying),
  applySome: changing(applySome),
  undoSome: changing(undoSome),
  bookmarkRuns: { answer: () => navigator.locks.request("bookmarks", listRuns) },
  bookmarkSnapshot: { answer: async ({ id }) => (await loadRun(id)).run.snapshot },
  forgetBookmarkRuns: changing(forgetEverything),
};
