// Bookmarking the page in the popup, and taking that back.

import { isSameName } from "../../bookmarks/catalogue.js";

/** @import { Place, Receipt } from "../../bookmarks/messages.js" */

/**
 * The browser's prompt closes the popup that asked for the permission, so it is opened again.
 * @param {chrome.permissions.Permissions} granted
 */
export async function reopenPopup({ permissions }) {
  if (!permissions?.includes("bookmarks")) return;
  const { bookmarkingTab } = await chrome.storage.session.get("bookmarkingTab");
  const tab = (await chrome.tabs.query({ active: true })).find(({ id }) => id === bookmarkingTab);
  if (!tab) return;
  await chrome.windows.update(tab.windowId, { focused: true });
  await chrome.action.openPopup({ windowId: tab.windowId });
}

/**
 * A page that is bookmarked already is moved, so that no duplicate is made.
 * @param {Place & {title: string, url: string, existing: string | null}} request
 * @returns {Promise<Receipt>}
 */
export async function bookmarkPage({ folder, newFolder, title, url, existing }) {
  let [parentId, made] = [folder, /** @type {string | null} */ (null)];
  if (newFolder) {
    const siblings = await chrome.bookmarks.getChildren(folder);
    const namesake = siblings.find((sibling) => !sibling.url && isSameName(sibling.title, newFolder));
    parentId = (namesake ?? (await chrome.bookmarks.create({ parentId: folder, title: newFolder }))).id;
    made = namesake ? null : parentId;
  }
  if (!existing) return { id: (await chrome.bookmarks.create({ parentId, title, url })).id, was: null, made };
  const [{ parentId: oldParent = folder, index = 0 }] = await chrome.bookmarks.get(existing);
  if (oldParent !== parentId) await chrome.bookmarks.move(existing, { parentId });
  return { id: existing, was: { parentId: oldParent, index }, made };
}

/** @param {Receipt} receipt */
export async function takeBookmarkBack({ id, was, made }) {
  await (was ? chrome.bookmarks.move(id, was) : chrome.bookmarks.remove(id));
  if (made && (await chrome.bookmarks.getChildren(made)).length === 0) await chrome.bookmarks.remove(made);
}
