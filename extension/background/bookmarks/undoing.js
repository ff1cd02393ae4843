// Undoing a plan: what is still where the plan put it goes back between its old neighbours. All else is left alone.

import { wasUndoLost } from "./losses.js";
import { checkIsNewest, saveJournal, summaryOf } from "./runs.js";
import { Slice } from "./slice.js";
import { isIn } from "./tree.js";

/** @import { Item } from "../../bookmarks/messages.js" */

/** @typedef {{bookmark: Item, leaves: string, parentId: string, index: number}} Return */

/** @param {{id: string}} run */
export async function undoSome({ id }) {
  const slice = await Slice.of(id);
  const { journal } = slice;
  if (journal.state === "undone" && !wasUndoLost(journal, slice.present)) return summaryOf(journal);
  await checkIsNewest(journal);
  const returns = returnsOf(slice);
  journal.state = "undoing";
  journal.returning ??= returns.length;
  journal.restored = Math.max(journal.returning - returns.length, 0);
  await saveJournal(journal);
  if ((await putBack(slice, returns)) && (await removeFolders(slice))) journal.state = "undone";
  await saveJournal(journal);
  return summaryOf(journal);
}

/**
 * @param {Slice} slice
 * @param {Return[]} returns
 * @returns {Promise<boolean>} Whether all are back.
 */
async function putBack(slice, returns) {
  const { journal } = slice;
  for (const [number, { bookmark, leaves, parentId, index }] of returns.entries()) {
    // If the user has just moved it, the indexes after it are out of date, and the next slice works them out anew.
    if ((number > 0 && slice.isOver) || !(await isIn(bookmark.id, leaves))) return false;
    await chrome.bookmarks.move(bookmark.id, { parentId, index });
    journal.restored += 1;
    journal.lastUndone = { item: bookmark, parent: leaves };
  }
  return true;
}

/**
 * The moves that are left to make, in an order in which each index is right when its turn comes.
 * @param {Slice} slice
 * @returns {Return[]}
 */
function returnsOf(slice) {
  const { run, journal, present } = slice;
  const skipped = new Set(journal.skipped);
  const returning = run.moves.slice(0, journal.reached).filter(({ id, to }, number) => {
    const parent = present.parentOf(present.findById(id)?.id ?? "");
    return !skipped.has(number) && parent && parent === slice.folder(to);
  });
  return [...Map.groupBy(returning, ({ from }) => from)].flatMap(([from, moves]) => {
    const folder = slice.folder(from);
    if (!folder?.children) return []; // The user has deleted it.
    const ids = new Set(moves.map(({ id }) => id));
    /** Each follows the nearest of its old predecessors that is there. @type {Map<Item | null, Item[]>} */
    const followers = new Map([null, ...folder.children].map((anchor) => [anchor, []]));
    let anchor = null;
    for (const old of present.before.items.get(from)?.children ?? []) {
      const item = present.find(old);
      if (item && followers.has(item)) anchor = item;
      else if (item && ids.has(old.id)) followers.get(anchor)?.push(item);
    }
    return [...followers]
      .flatMap(([stayer, after]) => (stayer ? [stayer, ...after] : after))
      .map((bookmark, index) => ({
        bookmark,
        leaves: present.parentOf(bookmark.id)?.id ?? "",
        parentId: folder.id,
        index,
      }))
      .filter(({ leaves }) => leaves !== folder.id);
  });
}

/**
 * Only those that the plan made, that are empty, and that the user has neither renamed nor moved.
 * @param {Slice} slice
 * @returns {Promise<boolean>} Whether all are dealt with.
 */
async function removeFolders(slice) {
  const { run, journal } = slice;
  for (const { id } of run.folders.toReversed()) {
    const made = journal.folders[id];
    const [folder, parent] = [slice.folder(id), made && slice.folder(made.parent)];
    if (!made?.isOurs || !parent || folder?.title !== made.folder.title) continue;
    if (!(await isIn(folder.id, parent.id)) || (await chrome.bookmarks.getChildren(folder.id)).length > 0) continue;
    await chrome.bookmarks.remove(folder.id); // The browser itself refuses this for a folder that is not empty.
    journal.lastUndone = { item: made.folder, parent: parent.id };
    if (slice.isOver) return false;
  }
  return true;
}
