// The topic tree as an ARIA tree: one tab stop, arrow keys to move, Enter or Space to select.

import { el, fill } from "./dom.js";
import { ALL, everyRow, findRow, keysOf } from "./rows.js";
import { counted, topicName } from "./wording.js";

/** @import { Answer, TreeNode } from "./messages.js" */

// More lines than this would not fit a laptop's window, so the tree starts with only its larger topics open.
const COMFORTABLE_LINES = 11;

/**
 * A row that is a group leads with its phrase, and has its topic as a second line unless it stands under that topic.
 * @param {TreeNode} node
 * @param {number} level
 * @returns {[string, string?]}
 */
function linesOf({ kind, name, label, paths }, level) {
  const ownTopic = level === 1 && paths?.length ? topicName(paths[paths.length - 1]) : undefined;
  const [phrase, topic] = kind === "group" ? [name, ownTopic] : [label, name];
  if (!phrase || !topic) return [name];
  // "Biology" over "Science › Biology" would say it twice.
  return topic.split(" › ").at(-1)?.toLowerCase() === phrase.toLowerCase() ? [topic] : [phrase, topic];
}

/** @typedef {{node: TreeNode | null, key: string, parent: HTMLElement | null}} Row */

export class TreeView {
  /** Whether each row is open. A row keeps its state once it has one, so the tree does not jump. @type {Map<string, boolean>} */
  #open = new Map();
  /** @type {Map<Element, Row>} */
  #rows = new Map();
  #redraw = () => {};

  /**
   * @param {HTMLElement} element
   * @param {(key: string) => void} onSelect
   */
  constructor(element, onSelect) {
    this.element = element;
    this.onSelect = onSelect;
    element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  forget() {
    this.#open.clear();
  }

  /**
   * @param {Answer} answer
   * @param {string} selection A row's key, or ALL. Anything else selects no row.
   * @param {(node: TreeNode | null) => number} countOf Null stands for All.
   */
  draw(answer, selection, countOf = (node) => (node ?? answer).results.length) {
    this.#redraw = () => this.draw(answer, selection, countOf);
    const focusedKey = document.hasFocus() && document.activeElement && this.#rows.get(document.activeElement)?.key;
    const selected = selection === ALL ? null : findRow(answer.tree, selection);
    for (const node of everyRow(answer.tree)) {
      // A selection that came along from another page must be in sight.
      if (selected && everyRow(node.children).includes(selected) && !this.#open.has(keysOf(node)[0]))
        this.#open.set(keysOf(node)[0], true);
    }
    this.#decideWhatIsOpen(answer.tree);
    this.#rows.clear();
    /** @type {(node: TreeNode | null, level: number, place: number, among: number, parent: HTMLElement | null) => void} */
    const add = (node, level, place, among, parent) => {
      const key = node ? keysOf(node)[0] : ALL;
      const item = this.#item(node, key, level, countOf(node));
      Object.assign(item, { ariaLevel: `${level}`, ariaPosInSet: `${place}`, ariaSetSize: `${among}` });
      item.ariaSelected = `${node === selected}`;
      item.style.setProperty("--depth", `${level - 1}`);
      this.#rows.set(item, { node, key, parent });
      if (!node?.children.length) return;
      item.ariaExpanded = `${this.#open.get(key)}`;
      if (!this.#open.get(key)) return;
      for (const [index, child] of node.children.entries())
        add(child, level + 1, index + 1, node.children.length, item);
    };
    for (const [index, node] of [null, ...answer.tree].entries()) add(node, 1, index + 1, answer.tree.length + 1, null);
    const items = /** @type {HTMLElement[]} */ ([...this.#rows.keys()]);
    fill(this.element, ...items);
    const stop =
      items.find((item) => this.#rows.get(item)?.key === focusedKey) ??
      items.find((item) => item.ariaSelected === "true") ??
      items[0];
    stop.tabIndex = 0;
    if (focusedKey) stop.focus({ preventScroll: true });
  }

  focus() {
    /** @type {HTMLElement | null} */ (this.element.querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
  }

  /** @param {Element | null} element */
  nodeAt(element) {
    const item = element?.closest('[role="treeitem"]');
    return (item && this.#rows.get(item)?.node) ?? null;
  }

  /** @param {TreeNode[]} tree */
  #decideWhatIsOpen(tree) {
    let lines = tree.reduce((sum, node) => sum + (linesOf(node, 1)[1] ? 1.6 : 1), 1);
    const parents = everyRow(tree).filter((node) => node.children.length > 0);
    for (const node of parents.toSorted((a, b) => b.results.length - a.results.length)) {
      const [key] = keysOf(node);
      const fits = lines + node.children.length <= COMFORTABLE_LINES || tree.length === 1;
      if (!this.#open.has(key)) this.#open.set(key, fits && node.kind !== "more");
      if (this.#open.get(key)) lines += node.children.length;
    }
  }

  /**
   * @param {TreeNode | null} node
   * @param {string} key
   * @param {number} level
   * @param {number} count
   */
  #item(node, key, level, count) {
    const [name, label] = node ? linesOf(node, level) : ["All"];
    const state = node?.pinned && "pinned";
    const twisty = el("span", { className: "twisty" });
    const item = el(
      "div",
      { role: "treeitem", tabIndex: -1, className: `${node?.kind ?? "all"} ${count ? "" : "empty"}` },
      twisty,
      el("span", { className: "name", dir: "auto" }, name, label && el("span", { className: "label" }, ` ${label}`)),
      state && el("span", { className: "state" }, ` ${state}`),
      el("span", { className: "count" }, ` ${count}`),
    );
    item.ariaLabel = [name, label, state, counted(count, "result")].filter(Boolean).join(", ");
    item.onclick = ({ target }) => {
      if (target === twisty && item.ariaExpanded) this.#setOpen(key, !this.#open.get(key));
      else this.#select(key);
    };
    return item;
  }

  /** @param {string} key */
  #select(key) {
    if (this.#open.has(key)) this.#open.set(key, true);
    this.onSelect(key);
  }

  /**
   * @param {string} key
   * @param {boolean} open
   */
  #setOpen(key, open) {
    this.#open.set(key, open);
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const item = /** @type {HTMLElement} */ (event.target);
    const row = this.#rows.get(item);
    if (!row || event.ctrlKey || event.altKey || event.metaKey) return;
    /** @param {Element | null | undefined} next */
    const moveTo = (next) => {
      if (!(next instanceof HTMLElement)) return;
      [item.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    };
    const items = [...this.element.children];
    const later = [...items.slice(items.indexOf(item) + 1), ...items];
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: () => moveTo(item.nextElementSibling),
      ArrowUp: () => moveTo(item.previousElementSibling),
      Home: () => moveTo(items[0]),
      End: () => moveTo(items.at(-1)),
      ArrowRight: () => {
        if (item.ariaExpanded === "false") this.#setOpen(row.key, true);
        else if (item.ariaExpanded) moveTo(item.nextElementSibling);
      },
      ArrowLeft: () => (item.ariaExpanded === "true" ? this.#setOpen(row.key, false) : moveTo(row.parent)),
      Enter: () => this.#select(row.key),
      " ": () => this.#select(row.key),
    };
    const byLetter = () =>
      moveTo(later.find((other) => other.ariaLabel?.toLowerCase().startsWith(event.key.toLowerCase())));
    const action = actions[event.key] ?? (event.key.length === 1 ? byLetter : null);
    if (!action) return;
    event.preventDefault();
    action();
  }
}
