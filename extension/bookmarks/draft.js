// A plan as the user edits it.

import { nameOf } from "./catalogue.js";
import { choiceOf } from "./folder-picker.js";
import { withoutTinyFolders } from "./sprawl.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @import { Choice } from "./folder-picker.js" */
/** @import { Item, NewFolder, Plan } from "./messages.js" */

/**
 * A folder that gains bookmarks. `all` has those of its subfolders too.
 * @typedef {{id: string, name: string, made: NewFolder | null, bookmarks: Item[], children: Branch[], all: Item[]}} Branch
 */

export class Draft {
  id = crypto.randomUUID();
  /** The bookmarks that the user has unticked. @type {Set<string>} */
  unticked = new Set();

  /**
   * @param {Plan} plan
   * @param {Catalogue} catalogue
   */
  constructor(plan, catalogue) {
    this.catalogue = catalogue;
    this.folders = new Map(plan.folders.map((folder) => [folder.id, folder]));
    this.destinations = new Map(plan.moves.map(({ id, to }) => [id, to]));
    const considered = new Set([...this.destinations.keys(), ...plan.stays]);
    this.bookmarks = [...catalogue.items.values()].filter(({ id }) => considered.has(id));
    this.duplicates = plan.duplicates.map((ids) => ids.flatMap((id) => catalogue.items.get(id) ?? []));
    this.duplicated = new Set(plan.duplicates.flat());
  }

  /** What applying it would do. */
  changes() {
    const moves = this.bookmarks.flatMap(({ id }) => {
      const [from, to] = [this.catalogue.parentOf(id)?.id, this.destinations.get(id)];
      return from && to && !this.unticked.has(id) ? { id, from, to } : [];
    });
    return withoutTinyFolders({ folders: [...this.folders.values()], moves }, this.catalogue);
  }

  staying() {
    return this.bookmarks.filter(({ id }) => !this.destinations.has(id));
  }

  tree() {
    const arriving = Map.groupBy(this.bookmarks, ({ id }) => this.destinations.get(id));
    const madeIn = Map.groupBy(this.folders.values(), ({ parent }) => parent);
    /** @type {(folder: Item | NewFolder) => Branch[]} */
    const branch = (folder) => {
      const own = this.catalogue.items.get(folder.id)?.children?.filter((child) => child.children) ?? [];
      const children = [...own, ...(madeIn.get(folder.id) ?? [])].flatMap(branch);
      const bookmarks = arriving.get(folder.id) ?? [];
      const all = bookmarks.concat(children.flatMap((child) => child.all));
      const made = this.folders.get(folder.id) ?? null;
      return all.length > 0 ? [{ id: folder.id, name: nameOf(folder), made, bookmarks, children, all }] : [];
    };
    return this.catalogue.roots.flatMap(branch);
  }

  /**
   * @param {Item[]} bookmarks
   * @param {boolean} ticked
   */
  tick(bookmarks, ticked) {
    for (const { id } of bookmarks) ticked ? this.unticked.delete(id) : this.unticked.add(id);
  }

  /**
   * @param {Item[]} bookmarks
   * @param {string} folder
   */
  send(bookmarks, folder) {
    for (const { id } of bookmarks) this.destinations.set(id, folder);
  }

  /**
   * Adds a folder beside the unfiled bookmark, or inside the folder that is being organised.
   * @param {string} title
   * @param {Item} bookmark
   */
  addFolder(title, bookmark) {
    const [source, root] = [this.catalogue.parentOf(bookmark.id), this.catalogue.lineage(bookmark.id)[0]];
    const unfiled = this.catalogue.roots.findLast(({ role, synced }) => role === "unfiled" && synced === root.synced);
    const parent = (source?.role && source.role !== "unfiled" ? unfiled : source) ?? root;
    const id = `new:${crypto.randomUUID()}`;
    this.folders.set(id, { id, parent: parent.id, title });
    return id;
  }

  /**
   * Where a bookmark can be sent: not to a folder that is being sorted out, nor between the account and the device.
   * @param {Item} bookmark
   * @returns {Choice[]}
   */
  choices(bookmark) {
    const sources = new Set(this.bookmarks.map(({ id }) => this.catalogue.parentOf(id)?.id));
    /** @type {(id: string) => Choice} */
    const choice = (id) => {
      const made = this.folders.get(id);
      if (!made) return choiceOf(this.catalogue, id);
      const { name, above } = choice(made.parent);
      return { id, name: made.title, above: above ? `${above} › ${name}` : name };
    };
    return [...this.catalogue.folders(), ...this.folders.values()]
      .filter(({ id }) => !sources.has(id) && this.#root(id).synced === this.#root(bookmark.id).synced)
      .map(({ id }) => choice(id));
  }

  /**
   * @param {string} id
   * @returns {Item}
   */
  #root(id) {
    const made = this.folders.get(id);
    return made ? this.#root(made.parent) : this.catalogue.lineage(id)[0];
  }
}
