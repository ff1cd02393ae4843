// Applying a plan. It creates folders and moves bookmarks, and leaves alone whatever the user has moved since.

import { Catalogue, isSameName } from "../../bookmarks/catalogue.js";
import { withoutTinyFolders } from "../../bookmarks/sprawl.js";
import { Refusal } from "../../shared/messages.js";
import { checkIsNewest, loadJournals, saveJournal, storeRun, summaryOf } from "./runs.js";
import { Slice } from "./slice.js";
import { isIn, itemOf, readRoots } from "./tree.js";

/** @import { Changes, Item, NewFolder } from "../../bookmarks/messages.js" */

const MOVES_A_JOURNAL_ENTRY = 50;

/**
 * Stores the snapshot and the plan, and changes nothing yet.
 * @param {Changes & {id: string}} plan
 */
export async function beginApplying({ id, ...changes }) {
  const known = (await loadJournals()).find((journal) => journal.id === id && journal.state !== "undone");
  if (known) return summaryOf(known);
  const snapshot = await readRoots();
  const { folders, moves } = stillPossible(changes, new Catalogue(snapshot));
  const sources = new Set(moves.map(({ from }) => from));
  // Undo counts on it: putting a bookmark back must not shift those in another folder that it restores.
  if (moves.some(({ to }) => sources.has(to))) throw new Refusal("A plan cannot fill a folder that it empties.");
  return moves.length > 0 ? summaryOf(await storeRun({ id, snapshot, folders, moves })) : null;
}

/**
 * @param {Changes} changes
 * @param {Catalogue} catalogue
 */
function stillPossible(changes, catalogue) {
  const places = new Set(catalogue.folders().map(({ id }) => id));
  const folders = changes.folders.filter(({ id, parent }) => places.has(parent) && !places.has(id) && places.add(id));
  const wanted = new Map(changes.moves.map((move) => [move.id, move]));
  // The last goes first, because Firefox renumbers every bookmark after the one that leaves.
  const moves = [...catalogue.items.values()].reverse().flatMap(({ id, url }) => {
    const move = wanted.get(id);
    return move && url && catalogue.parentOf(id)?.id === move.from && places.has(move.to) ? move : [];
  });
  return withoutTinyFolders({ folders, moves }, catalogue);
}

/** @param {{id: string}} run */
export async function applySome({ id }) {
  let slice = await Slice.of(id);
  if (slice.journal.state !== "applying") return summaryOf(slice.journal);
  await checkIsNewest(slice.journal);
  if (slice.nextFolder) {
    while (slice.nextFolder && !slice.isOver) await createFolder(slice, slice.nextFolder);
    await saveJournal(slice.journal);
    if (slice.nextFolder) return summaryOf(slice.journal);
    slice = await Slice.of(id);
  }
  await moveBookmarks(slice);
  return summaryOf(slice.journal);
}

/**
 * A folder of that name is used if there is one. A new one follows the last folder there.
 * @param {Slice} slice
 * @param {NewFolder} planned
 */
async function createFolder(slice, { id, parent, title }) {
  const { run, journal, present } = slice;
  const siblings = slice.folder(parent)?.children;
  const isSource = (/** @type {Item} */ folder) => run.moves.some(({ from }) => slice.folder(from) === folder);
  let folder = siblings?.find((sibling) => sibling.children && isSameName(sibling.title, title) && !isSource(sibling));
  const isOurs = !folder;
  if (siblings && !folder) {
    journal.creatingSince = Date.now() - 1; // Browsers round their clocks.
    await saveJournal(journal);
    const index = siblings.findLastIndex((sibling) => sibling.children) + 1;
    folder = itemOf(await chrome.bookmarks.create({ parentId: slice.folder(parent)?.id, title, index }));
    siblings.splice(index, 0, folder);
    present.items.set(folder.id, folder);
  }
  journal.creatingSince = null;
  journal.folders[id] = folder ? { folder: { ...folder, children: [] }, parent, isOurs } : null;
}

/** @param {Slice} slice */
async function moveBookmarks(slice) {
  const { run, journal, present } = slice;
  const reachedBefore = journal.reached;
  const arrived = new Set(run.moves.slice(0, reachedBefore).map(({ id }) => present.findById(id)));
  /** Each goes before those that came earlier, so they end up in their old order. @type {Map<Item, number>} */
  const indexes = new Map();
  do {
    const number = journal.done;
    if (number >= journal.reached) {
      journal.reached = Math.min(number + MOVES_A_JOURNAL_ENTRY, run.moves.length);
      await saveJournal(journal);
    }
    const move = run.moves[number];
    const [bookmark, from, to] = [present.findById(move.id), slice.folder(move.from), slice.folder(move.to)];
    if (bookmark && from && to?.children && (await isIn(bookmark.id, from.id))) {
      if (!indexes.has(to)) {
        const first = to.children.findIndex((child) => arrived.has(child));
        indexes.set(to, first < 0 ? to.children.length : first);
      }
      await chrome.bookmarks.move(bookmark.id, { parentId: to.id, index: indexes.get(to) });
    } else if (!(bookmark && arrived.has(bookmark) && present.parentOf(bookmark.id) === to)) {
      journal.skipped.push(number);
    }
    journal.done += 1;
  } while (journal.done < run.moves.length && !slice.isOver);
  journal.reached = Math.max(journal.done, reachedBefore);
  if (journal.done === run.moves.length) journal.state = "applied";
  await saveJournal(journal);
}
