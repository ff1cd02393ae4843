// A plan as the user edits it.

import { nameOf } from "./catalogue.js";
import { choiceOf } from "./folder-picker.js";
import { withoutTinyFolders } from "./sprawl.js";

/** @import { Plan } from "../shared/api.js" */
/** @import { Catalogue } from "./catalogue.js" */
/** @import { Edits } from "./desk.js" */
/** @import { Choice } from "./folder-picker.js" */
/** @import { Item, NewFolder } from "./messages.js" */

/**
 * A folder that gains bookmarks. `all` has those of its subfolders too.
 * @typedef {{id: string, name: string, made: NewFolder | null, bookmarks: Item[], children: Branch[], all: Item[]}} Branch
 */

export class Draft {
  id = crypto.randomUUID();
  /** Parents first. @type {Map<string, NewFolder>} */
  folders = new Map();

  /**
   * @param {Plan} plan
   * @param {Catalogue} catalogue
   * @param {Edits} edits Those made to earlier plans. Changed in place.
   */
  constructor(plan, catalogue, edits) {
    this.catalogue = catalogue;
    this.edits = edits;
    // The daemon numbers its folders anew in each plan, so here they go by their place and their proposed name.
    /** @type {Map<string, string>} */
    const ids = new Map();
    for (const { id: number, parent: around, title } of plan.folders) {
      const parent = ids.get(around) ?? around;
      const id = `new:${parent}/${title}`;
      ids.set(number, id);
      this.folders.set(id, { ...(edits.folders[id] ?? { id, parent, title }) });
    }
    this.destinations = new Map(plan.moves.map(({ id, to }) => [id, ids.get(to) ?? to]));
    const considered = new Set([...this.destinations.keys(), ...plan.stays]);
    this.bookmarks = [...catalogue.items.values()].filter(({ id }) => considered.has(id));
    this.sources = new Set(this.bookmarks.map(({ id }) => catalogue.parentOf(id)?.id));
    this.duplicates = plan.duplicates.map((ids) => ids.flatMap((id) => catalogue.items.get(id) ?? []));
    this.duplicated = new Set(plan.duplicates.flat());
    this.oddness = new Map(plan.least_typical?.map((id, rank) => [id, -rank]));
    for (const [id, to] of Object.entries(edits.sent)) {
      if (considered.has(id) && !this.sources.has(to) && this.#restore(to)) this.destinations.set(id, to);
    }
  }

  /**
   * Brings a new folder over from the edits, if this plan lacks it.
   * @param {string} id
   * @returns {boolean} Whether there is such a folder now.
   */
  #restore(id) {
    if (this.folders.has(id) || this.catalogue.items.get(id)?.children) return true;
    const made = this.edits.folders[id];
    if (!made || !this.#restore(made.parent)) return false;
    this.folders.set(id, { ...made });
    return true;
  }

  /**
   * @param {string} id
   * @param {Partial<NewFolder>} changes
   */
  #keep(id, changes) {
    const made = this.folders.get(id);
    if (!made) return;
    this.edits.folders[id] = { ...Object.assign(made, changes) };
    this.#keep(made.parent, {});
  }

  get isEdited() {
    const { unticked, sent, folders } = this.edits;
    return (
      this.bookmarks.some(({ id }) => unticked[id] || sent[id]) || [...this.folders.keys()].some((id) => folders[id])
    );
  }

  /** Those that concern another scope's bookmarks stay. */
  dropEdits() {
    const { unticked, sent, folders } = this.edits;
    for (const { id } of this.bookmarks) for (const edits of [unticked, sent]) delete edits[id];
    const needed = new Set();
    for (let id of Object.values(sent)) for (; folders[id]; id = folders[id].parent) needed.add(id);
    for (const id of this.folders.keys()) if (!needed.has(id)) delete folders[id];
  }

  /** @param {string} id */
  isTicked(id) {
    return !this.edits.unticked[id];
  }

  /** What applying it would do. */
  changes() {
    const moves = this.bookmarks.flatMap(({ id }) => {
      const [from, to] = [this.catalogue.parentOf(id)?.id, this.destinations.get(id)];
      return from && to && this.isTicked(id) ? { id, from, to } : [];
    });
    return withoutTinyFolders({ folders: [...this.folders.values()], moves }, this.catalogue);
  }

  staying() {
    return this.bookmarks.filter(({ id }) => !this.destinations.has(id));
  }

  /**
   * Those that the plan is likeliest to have got wrong, without any that the user has dealt with.
   * @param {Item[]} bookmarks
   */
  leastTypical(bookmarks) {
    const oddness = (/** @type {Item} */ { id }) => this.oddness.get(id) ?? 0;
    return bookmarks
      .filter(({ id }) => this.oddness.has(id) && this.isTicked(id) && !this.edits.sent[id])
      .sort((a, b) => oddness(b) - oddness(a));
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
    for (const { id } of bookmarks) {
      if (ticked) delete this.edits.unticked[id];
      else this.edits.unticked[id] = true;
    }
  }

  /**
   * @param {string} folder
   * @param {string} title
   */
  rename(folder, title) {
    this.#keep(folder, { title, asked: true });
  }

  /**
   * @param {Item[]} bookmarks
   * @param {string} folder
   */
  send(bookmarks, folder) {
    for (const { id } of bookmarks) {
      this.destinations.set(id, folder);
      this.edits.sent[id] = folder;
    }
    this.#keep(folder, { asked: true });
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
    /** @type {(id: string) => Choice} */
    const choice = (id) => {
      const made = this.folders.get(id);
      if (!made) return choiceOf(this.catalogue, id);
      const { name, above } = choice(made.parent);
      return { id, name: made.title, above: above ? `${above} › ${name}` : name };
    };
    return [...this.catalogue.folders(), ...this.folders.values()]
      .filter(({ id }) => !this.sources.has(id) && this.#root(id).synced === this.#root(bookmark.id).synced)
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
