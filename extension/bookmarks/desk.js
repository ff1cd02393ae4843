// The scope and the user's edits, kept over reloads and shared by all organising tabs until the browser closes.
// The plan itself is proposed anew, so that it fits the bookmarks as they are then.

/** @import { NewFolder, Scope } from "./messages.js" */

/**
 * By the id of a bookmark or a new folder, so that they carry over to the next plan.
 * @typedef {object} Edits
 * @property {Record<string, true>} unticked
 * @property {Record<string, string>} sent The folder that the user chose for a bookmark.
 * @property {Record<string, NewFolder>} folders The new ones that the user made, renamed or chose, and those around them.
 */

/** @typedef {{scope: Scope, edits: Edits, isProposed: boolean}} Desk */

const KEY = "bookmarkDesk";
const THIS_TAB = crypto.randomUUID();

/** @returns {Promise<Desk>} */
export async function loadDesk() {
  const stored = /** @type {{desk: Desk} | undefined} */ ((await chrome.storage.session.get(KEY))[KEY]);
  const scope = { folder: null, inside: false, toolbar: false };
  return stored?.desk ?? { scope, edits: { unticked: {}, sent: {}, folders: {} }, isProposed: false };
}

/** @param {Desk} desk */
export function saveDesk(desk) {
  return chrome.storage.session.set({ [KEY]: { desk, tab: THIS_TAB } });
}

/** @param {(desk: Desk) => void} listener */
export function onDeskChangedElsewhere(listener) {
  chrome.storage.session.onChanged.addListener((changes) => {
    const stored = /** @type {{desk: Desk, tab: string} | undefined} */ (changes[KEY]?.newValue);
    if (stored && stored.tab !== THIS_TAB) listener(stored.desk);
  });
}
