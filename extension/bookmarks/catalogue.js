// A bookmark tree, by id.

/** @import { Item } from "./messages.js" */

export class Catalogue {
  /** In the order of the tree. @type {Map<string, Item>} */
  items = new Map();
  /** @type {Map<string, Item>} */
  #parents = new Map();

  /** @param {Item[]} roots */
  constructor(roots) {
    this.roots = roots;
    /** @param {Item} item */
    const add = (item) => {
      this.items.set(item.id, item);
      for (const child of item.children ?? []) {
        this.#parents.set(child.id, item);
        add(child);
      }
    };
    roots.forEach(add);
  }

  /** @param {string} id */
  parentOf(id) {
    return this.#parents.get(id);
  }

  /**
   * The item and the folders around it, outermost first.
   * @param {string} id
   * @returns {Item[]}
   */
  lineage(id) {
    const [item, parent] = [this.items.get(id), this.parentOf(id)];
    return item ? [...(parent ? this.lineage(parent.id) : []), item] : [];
  }

  /** @param {string} id */
  path(id) {
    return this.lineage(id).map(nameOf).join(" › ");
  }

  /** Those that may be changed. */
  folders() {
    return [...this.items.values()].filter(({ id, children }) => children && this.lineage(id)[0].role !== "locked");
  }
}

/** @param {{title: string, url?: string}} item */
export function nameOf({ title, url }) {
  return title.trim() || url || "(no name)";
}

/**
 * @param {string} one
 * @param {string} other
 */
export function isSameName(one, other) {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}
