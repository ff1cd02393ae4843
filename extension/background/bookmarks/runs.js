// The plans that were applied, each with its snapshot and its journal. IndexedDB is out of content scripts' reach.

import { Refusal } from "../../shared/messages.js";

/** @import { Changes, Item, RunSummary } from "../../bookmarks/messages.js" */

/** Written once, before anything changes. Moves come last first. @typedef {Changes & {id: string, snapshot: Item[]}} Run */

/**
 * How far a run has come. It is written ahead of the changes, so it may claim more than happened, but never less.
 * @typedef {object} Journal
 * @property {string} id
 * @property {number} time
 * @property {RunSummary["state"]} state
 * @property {number} planned
 * @property {Record<string, {folder: Item, parent: string, isOurs: boolean} | null>} folders What each new one became.
 * @property {number | null} creatingSince Set while the next of them is being made.
 * @property {number} done The moves before this one are dealt with.
 * @property {number} reached No move from this one on was tried.
 * @property {number[]} skipped The moves that the user got to first.
 * @property {number | null} returning How many the undo found to put back.
 * @property {number} restored
 * @property {{item: Item, parent: string} | null} lastUndone The last thing that undo took out of a folder.
 */

const FORMAT = 1;
const MOST_RUNS = 20;

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Resolves once the changes are on disk.
 * @template Value
 * @param {IDBTransactionMode} mode
 * @param {(runs: IDBObjectStore, journals: IDBObjectStore) => Value} work
 */
async function transact(mode, work) {
  const opening = indexedDB.open("bookmarks", FORMAT);
  opening.onupgradeneeded = () => {
    for (const name of ["runs", "journals"]) opening.result.createObjectStore(name, { keyPath: "id" });
  };
  try {
    const database = await resultOf(opening);
    const transaction = database.transaction(["runs", "journals"], mode, { durability: "strict" });
    const value = work(transaction.objectStore("runs"), transaction.objectStore("journals"));
    database.close(); // It waits for the transaction.
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return value;
  } catch (error) {
    if (error instanceof DOMException && error.name === "VersionError") {
      throw new Refusal("The bookmark snapshots are from a newer Sidecat.", "Update the extension.");
    }
    throw new Refusal("The browser cannot store bookmark snapshots, so Sidecat stopped.", `${error}`);
  }
}

/** @returns {Promise<Journal[]>} Newest first. */
export async function loadJournals() {
  return (await transact("readonly", (_, journals) => journals.getAll())).result.sort((a, b) => b.time - a.time);
}

/**
 * Later plans build on earlier ones. A page that was drawn before the latest was applied does not know of it.
 * @param {Journal} journal
 */
export async function checkIsNewest({ time }) {
  if ((await loadJournals()).some((other) => other.time > time && other.state !== "undone")) {
    throw new Refusal("A later plan builds on this one.", "Undo that one first.");
  }
}

/**
 * @param {string} id
 * @returns {Promise<{run: Run, journal: Journal}>}
 */
export async function loadRun(id) {
  const [run, journal] = await transact("readonly", (runs, journals) => [runs.get(id), journals.get(id)]);
  if (!run.result) throw new Refusal("That snapshot is no longer kept.");
  return { run: run.result, journal: journal.result };
}

/**
 * @param {Run} run
 * @returns {Promise<Journal>}
 */
export async function storeRun(run) {
  const earlier = (await loadJournals()).filter(({ id }) => id !== run.id);
  /** @type {Journal} */
  const journal = {
    id: run.id,
    // Their order must hold even if the clock is set back.
    time: Math.max(Date.now(), (earlier[0]?.time ?? 0) + 1),
    state: "applying",
    planned: run.moves.length,
    folders: {},
    creatingSince: null,
    done: 0,
    reached: 0,
    skipped: [],
    returning: null,
    restored: 0,
    lastUndone: null,
  };
  const worthKeeping = earlier.toSorted((a, b) => Number(a.state === "undone") - Number(b.state === "undone"));
  await transact("readwrite", (runs, journals) => {
    runs.put(run);
    journals.put(journal);
    for (const { id } of worthKeeping.slice(MOST_RUNS - 1)) for (const store of [runs, journals]) store.delete(id);
  });
  return journal;
}

/** @param {Journal} journal */
export async function saveJournal(journal) {
  await transact("readwrite", (_, journals) => journals.put(journal));
}

export async function forgetRuns() {
  await transact("readwrite", (runs, journals) => [runs.clear(), journals.clear()]);
}

/**
 * @param {Journal} journal
 * @returns {RunSummary}
 */
export function summaryOf({ id, time, state, planned, done, skipped, restored, folders }) {
  const created = Object.values(folders).filter((made) => made?.isOurs).length;
  return { id, time, state, planned, moved: Math.max(done - skipped.length, restored), restored, created };
}
