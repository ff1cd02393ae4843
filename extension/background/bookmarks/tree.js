// Reading the browser's bookmarks, and finding again what a snapshot held.

import { Catalogue } from "../../bookmarks/catalogue.js";
import { Refusal } from "../../shared/messages.js";

/** @import { Item } from "../../bookmarks/messages.js" */

/** @typedef {chrome.bookmarks.BookmarkTreeNode & {type?: string}} BrowserNode */

/** @type {Record<string, Item["role"]>} */
const ROLES = { "bookmarks-bar": "toolbar", other: "unfiled", mobile: "inbox" };
// Firefox, and Chromium before 134, do not say what a root is for. Their ids and titles vary, but their order does not.
const FIREFOX_ROOTS = ["other", "bookmarks-bar", "other", "mobile"];
const CHROMIUM_ROOTS = ["bookmarks-bar", "other", "mobile"];

/**
 * @param {BrowserNode} node
 * @returns {Item}
 */
export function itemOf({ id, title, url, dateAdded: added, children = [], type }) {
  if (type === "separator") return { id, title: "", added };
  return url ? { id, title, added, url } : { id, title, added, children: children.map(itemOf) };
}

/** @returns {Promise<Item[]>} */
export async function readRoots() {
  if (!(await chrome.permissions.contains({ permissions: ["bookmarks"] }))) {
    throw new Refusal("Sidecat may not see your bookmarks.", "Allow that on the Organise bookmarks page.");
  }
  /** @type {BrowserNode[]} */
  const roots = (await chrome.bookmarks.getTree())[0].children ?? [];
  const areTyped = roots.some(({ folderType }) => folderType);
  return roots.map((root, place) => {
    const kind = areTyped ? root.folderType : (root.type ? FIREFOX_ROOTS : CHROMIUM_ROOTS)[place];
    // Any other root is an administrator's, or a browser's bin or speed dial.
    const role = (!root.unmodifiable && ROLES[kind ?? ""]) || "locked";
    return { ...itemOf(root), role, synced: Boolean(root.syncing) };
  });
}

/**
 * Whether the bookmark is in that folder at this very moment.
 * @param {string} id
 * @param {string} folder
 */
export async function isIn(id, folder) {
  const [node] = await chrome.bookmarks.get(id).catch(() => []);
  return node?.parentId === folder;
}

/** @param {Item} item */
function fingerprint({ added, title, url }) {
  return `${added} ${url} ${title}`;
}

/** The bookmarks as they are now, seen from a snapshot. */
export class Present extends Catalogue {
  /** @type {Map<string, Item[]>[] | null} */
  #byFingerprint = null;

  /**
   * @param {Item[]} roots
   * @param {Item[]} snapshot
   */
  constructor(roots, snapshot) {
    super(roots);
    this.before = new Catalogue(snapshot);
  }

  /**
   * An id is not enough: after a crash or a repair, Chromium may give ids out again or number everything anew.
   * @param {Item | undefined} old
   */
  find(old) {
    if (!old) return undefined;
    const holder = this.items.get(old.id);
    if (holder && fingerprint(holder) === fingerprint(old)) return holder;
    if (old.role) return this.roots.find(({ role, title }) => role === old.role && title === old.title) ?? holder;
    this.#byFingerprint ??= [this.before, this].map(({ items }) => Map.groupBy(items.values(), fingerprint));
    const [then, now] = this.#byFingerprint.map((groups) => groups.get(fingerprint(old)) ?? []);
    if (then.length <= 1 && now.length === 1) return now[0];
    // It may have been edited, or have had its date changed by syncing.
    return holder && (holder.added === old.added || (old.url && holder.url === old.url)) ? holder : undefined;
  }

  /** @param {string} id Its id in the snapshot. */
  findById(id) {
    return this.find(this.before.items.get(id));
  }
}
