// What can be chosen in a sorted page, and which results a selection leaves.

import { findRow, keysOf } from "./rows.js";

/** @import { Answer, TreeNode } from "./messages.js" */

/**
 * The key chosen in each facet: "row", "kind", "site", "language" or "muted". A result must fit all of them, so the
 * empty selection is All.
 * @typedef {Record<string, string>} Selection
 */

/**
 * @typedef {object} Choice
 * @property {string} facet
 * @property {string} key
 * @property {string} name
 * @property {number[]} results
 * @property {boolean} [pinned]
 * @property {{facet: string, name: string}[]} subjects What pinning or muting it would apply to.
 */

/** Each facet that is offered as chips, with the answer's list of them. */
const CHIP_LISTS = { kind: "kinds", language: "languages", site: "sites" };
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

/** @param {string} path */
function lastName(path) {
  return path.split(/\/| › /).at(-1) ?? path;
}

/**
 * @param {TreeNode} node
 * @returns {Choice}
 */
export function rowChoice(node) {
  const name = node.label ?? lastName(node.name);
  const topics = new Set(node.paths?.flatMap((path) => [path.split("/")[0], path]));
  const subjects = [...topics].map((path) => ({ facet: "topic", name: path }));
  return { facet: "row", key: keysOf(node)[0], name, results: node.results, pinned: node.pinned, subjects };
}

/**
 * @param {Answer} answer
 * @returns {Choice[]}
 */
function chipsOf(answer) {
  /** @type {Record<string, {name: string, results: number[], pinned?: boolean}[] | undefined>} */
  const lists = /** @type {never} */ (answer);
  const offered = Object.entries(CHIP_LISTS).flatMap(([facet, list]) =>
    (lists[list] ?? []).map(({ name, ...chip }) => {
      const shown = (facet === "language" && LANGUAGE_NAMES.of(name)) || name;
      return { ...chip, facet, key: name, name: shown, subjects: [{ facet, name }] };
    }),
  );
  const muted = answer.muted.map(({ facet, name, results }) => ({
    facet: "muted",
    key: `${facet}:${name}`,
    name: lastName(name),
    results,
    subjects: [{ facet, name }],
  }));
  return [...offered, ...muted];
}

/**
 * The paths, kinds and sites in a selection, which the daemon keeps on offer as more results arrive.
 * @param {Selection} selection
 */
export function namesIn({ muted, ...selection }) {
  return Object.entries(selection).map(([facet, key]) => (facet === "row" ? key.replace(/^\w+:/, "") : key));
}

/** @param {Selection} selection */
export function isAll(selection) {
  return Object.keys(selection).length === 0;
}

/** An answer's choices under a selection. What the answer no longer offers drops out of the selection. */
export class Choices {
  /**
   * @param {Answer} answer
   * @param {Selection} wanted
   */
  constructor(answer, wanted) {
    this.answer = answer;
    this.chips = chipsOf(answer);
    /** @type {TreeNode | null} */
    this.row = (wanted.row && findRow(answer.tree, wanted.row)) || null;
    const chosen = [
      ...(this.row ? [rowChoice(this.row)] : []),
      ...this.chips.filter(({ facet, key }) => wanted[facet] === key),
    ];
    // A correction may leave two choices with nothing in common.
    this.chosen = this.#fitting(chosen).length > 0 ? chosen : chosen.slice(0, 1);
    /** @type {Selection} */
    this.selection = Object.fromEntries(this.chosen.map(({ facet, key }) => [facet, key]));
    /** What the selection leaves, in the pool's order. */
    this.results = this.#fitting(this.chosen);
    /** Such as "Big cat · Forums"; empty for All. */
    this.name = this.chosen.map(({ name }) => name).join(" · ");
  }

  /** @param {Choice[]} choices */
  #fitting(choices) {
    const sets = choices.map(({ results }) => new Set(results));
    return [...this.answer.results.keys()].filter((index) => sets.every((set) => set.has(index)));
  }

  /**
   * The chosen ones that stay when this is chosen. What is muted stands apart from everything else.
   * @param {Choice} choice
   */
  #companions({ facet }) {
    return this.chosen.filter((other) => ![other.facet, facet].includes("muted") && other.facet !== facet);
  }

  /** @param {Choice} choice */
  isChosen({ facet, key }) {
    return this.selection[facet] === key;
  }

  /**
   * How many results it leaves, together with what else is chosen.
   * @param {Choice} choice
   */
  countOf(choice) {
    return this.#fitting([choice, ...this.#companions(choice)]).length;
  }

  /**
   * The selection after a click. A choice that would leave nothing starts afresh, so the page is never blank.
   * @param {Choice} choice
   * @returns {Selection}
   */
  toggled(choice) {
    const others = this.countOf(choice) > 0 ? this.#companions(choice) : [];
    const chosen = this.isChosen(choice) ? others : [...others, choice];
    return Object.fromEntries(chosen.map(({ facet, key }) => [facet, key]));
  }
}
