// Chromium writes its bookmarks some seconds late, so a crash can lose changes that a journal has as done.
// What the organising page reports is therefore checked against what the browser holds.

import { loadJournals, saveJournal, summaryOf } from "./runs.js";
import { Slice } from "./slice.js";
import { Present, readRoots } from "./tree.js";

/** @import { Journal } from "./runs.js" */

/**
 * @param {Journal} journal
 * @param {Present} present
 */
export function wasUndoLost({ lastUndone }, present) {
  const item = present.find(lastUndone?.item);
  return Boolean(item) && present.parentOf(item?.id ?? "")?.id === lastUndone?.parent;
}

/**
 * For each move that may have been made, whether its bookmark is now at its start, at its end or elsewhere.
 * @param {Slice} slice
 */
function whereabouts(slice) {
  const { run, journal, present } = slice;
  const skipped = new Set(journal.skipped);
  return run.moves.slice(0, journal.reached).map(({ id, from, to }, number) => {
    const parent = present.parentOf(present.findById(id)?.id ?? "");
    if (!parent || skipped.has(number)) return "elsewhere";
    return parent === slice.folder(to) ? "arrived" : parent === slice.folder(from) ? "unmoved" : "elsewhere";
  });
}

/**
 * A crash loses the last changes, so the journal goes back to the last move that stands.
 * @param {Slice} slice
 */
function rewind(slice) {
  const { journal } = slice;
  const places = whereabouts(slice);
  const standing = places.lastIndexOf("arrived") + 1;
  if (places.slice(standing, journal.done).includes("unmoved")) {
    const skipped = journal.skipped.filter((number) => number < standing);
    Object.assign(journal, { state: "applying", done: standing, skipped });
  }
  if (journal.done > 0) return;
  for (const id of Object.keys(journal.folders)) if (!slice.folder(id)) delete journal.folders[id];
}

/**
 * @param {Journal} journal Of a plan that stands, whole or in part.
 * @param {boolean} mayHaveCrashed
 */
async function checked(journal, mayHaveCrashed) {
  if (!mayHaveCrashed && journal.state === "applied") return summaryOf(journal);
  const slice = await Slice.of(journal.id);
  if (mayHaveCrashed) {
    rewind(slice);
    await saveJournal(slice.journal);
  }
  const summary = summaryOf(slice.journal);
  if (summary.state === "applying") summary.moved = whereabouts(slice).filter((place) => place === "arrived").length;
  return summary;
}

export async function listRuns() {
  // Within one run of the browser, a bookmark that is back where it was is the user's doing.
  const { bookmarksChecked } = await chrome.storage.session.get("bookmarksChecked");
  const journals = await loadJournals();
  const summaries = journals.map(summaryOf);
  const present = journals[0]?.state === "undone" ? new Present(await readRoots(), []) : null;
  for (const [age, journal] of journals.entries()) {
    if (journal.state === "undoing") break;
    if (journal.state !== "undone") {
      summaries[age] = await checked(journal, !bookmarksChecked);
      if (summaries[age].moved > 0) break; // What came before it was written too.
    } else if (present && wasUndoLost(journal, present)) {
      Object.assign(summaries[age], { state: "undoing", restored: 0 });
    }
  }
  await chrome.storage.session.set({ bookmarksChecked: true });
  return summaries;
}
