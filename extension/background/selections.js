// What is selected in each tab's recent searches, so that it outlasts a page. No web page can read storage.session.

/** @import { Handlers, Questions } from "../shared/messages.js" */
/** @import { Selection } from "../shared/selection.js" */

const MOST_KEPT = 100;

/** @typedef {{tabId?: number, search: string, address: string, selection: Selection}} Kept */

/** @returns {Promise<Kept[]>} Newest first. */
async function load() {
  return /** @type {Kept[]} */ ((await chrome.storage.session.get({ selections: [] })).selections);
}

/** @type {Handlers<Questions>["keepSelection"]["answer"]} */
export function keepSelection(kept, _isPrivate, _tabClosed, tabId) {
  return navigator.locks.request("selections", async () => {
    const others = (await load()).filter((other) => other.tabId !== tabId || other.search !== kept.search);
    await chrome.storage.session.set({ selections: [{ ...kept, tabId }, ...others].slice(0, MOST_KEPT) });
  });
}

/**
 * Opening the very same address anew is a new search; coming back to it, or going on to another page, is not.
 * @type {Handlers<Questions>["recallSelection"]["answer"]}
 */
export function recallSelection({ search, address, isReturn }, _isPrivate, _tabClosed, tabId) {
  return navigator.locks.request("selections", async () => {
    const kept = (await load()).find((kept) => kept.tabId === tabId && kept.search === search);
    return kept && (isReturn || kept.address !== address) ? kept.selection : {};
  });
}

/**
 * The full view opens on what is selected. That is not put in its address, which the browser's history would keep.
 * @type {Handlers<Questions>["openPool"]["answer"]}
 */
export async function openPool(fullView) {
  await chrome.storage.session.set({ fullView });
  return chrome.tabs.create({ url: chrome.runtime.getURL(`pool/pool.html#${fullView.id}`) });
}
