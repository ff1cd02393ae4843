// What the content script and its two frames, the sidebar and the list of other results, tell each other.

/** @import { MoreState, PooledResult, Sorted, Trouble } from "../shared/messages.js" */
/** @import { Selection } from "../shared/selection.js" */
/** @import { Look } from "./look.js" */

/**
 * @typedef {object} Shape
 * @property {"card" | "strip" | "tab"} form
 * @property {boolean} floats The strip is at the foot of the window, over the page.
 * @property {boolean} open The strip has opened the card.
 * @property {"left" | "right"} side
 * @property {number} width
 * @property {number} cardWidth
 */

/**
 * What follows the engine's own results.
 * @typedef {object} Others
 * @property {{index: number, result: PooledResult}[]} results By their index in the pool.
 * @property {number} unlisted How many wait to be asked for.
 * @property {string} summary Of the selection; empty without one.
 */

/**
 * `result` counts the results on the page, and `index` those in the pool.
 * @typedef {{type: "show", search: number, sorted: Sorted | null, trouble: Trouble | null, selection: Selection}
 *   | {type: "look", look: Look, shape: Shape, paused: boolean, shortcut: string}
 *   | {type: "more", state: MoreState}
 *   | {type: "drag", result: number, x: number, y: number, dropped: boolean}
 *   | {type: "menu", index: number}
 *   | {type: "focus" | "showAll" | "listOthers" | "dragEnd"}} ToSidebar
 */

/**
 * `hidden` has a flag for each result on the page. `chosen` is set when the user has just changed the selection.
 * @typedef {{type: "narrow", search: number, hidden: boolean[], selection: Selection, others: Others | null, chosen: boolean}} Narrowing
 */

/**
 * @typedef {Narrowing
 *   | {type: "size", form: Shape["form"], width: number, height: number}
 *   | {type: "open", open: boolean}
 *   | {type: "close", closed: boolean}
 *   | {type: "pause", paused: boolean}
 *   | {type: "refresh" | "more" | "toResults"}} FromSidebar
 */

/**
 * @typedef {{type: "list", others: Others, look: Look, width: number, indent: number, shortcut: string}
 *   | {type: "more", state: MoreState}
 *   | {type: "focus"}} ToOthers
 */

/**
 * @typedef {{type: "size", height: number}
 *   | {type: "menu", index: number}
 *   | {type: "showAll" | "listOthers" | "more" | "toSidebar" | "focused"}} FromOthers
 */

export {};
