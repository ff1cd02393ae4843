// Every message between the extension's parts, and the daemon's answers that travel in them.

/** @import { Calls } from "./api.js" */

/**
 * Where an engine hides the address, `link` is its redirect to the page.
 * @typedef {{title: string, snippet: string, url: string | null, site: string | null, link?: string}} Result
 */
/** @typedef {{path: string, p: number}} Chance */

/**
 * @typedef {object} SortedResult
 * @property {Chance[]} topics
 * @property {string[]} stock The model's own filing, whatever the user has taught.
 * @property {boolean} [english]
 * @property {number} [correction]
 * @property {string} [muted]
 */

/**
 * @typedef {object} TreeNode
 * @property {string} name
 * @property {"topic" | "group" | "other" | "languages"} kind
 * @property {number[]} results
 * @property {TreeNode[]} children
 * @property {string[]} [paths]
 * @property {string} [label]
 * @property {boolean} [pinned]
 * @property {Record<number, string>} [reasons] For each result of the "For you" row.
 */

/**
 * @typedef {object} Answer
 * @property {SortedResult[]} results
 * @property {{label: string, results: number[]}[]} groups
 * @property {TreeNode[]} tree
 * @property {string} [notice]
 */

/** @typedef {import("../search/reading/next-page.js").PageRequest} PageRequest */
/** @typedef {{engine: string, rank: number}} Source */
/** @typedef {Result & {sources: Source[], earlier?: {topics: string[], group: string | null}}} PooledResult */

/**
 * All the results seen for one query and its filters, in the order in which they came.
 * @typedef {object} Pool
 * @property {string} id
 * @property {string} query
 * @property {string} filters
 * @property {PooledResult[]} results
 * @property {Record<string, PageRequest | null>} pages For each result page that was read, the one after it.
 * @property {string} [selection] The row to select on the next page, when "More results" had to go there.
 */

/**
 * One page of results. `page` names it and `offset` counts the results before it, where its address tells that.
 * @typedef {{engine: string, filters: string, page: string | null, next: PageRequest | null, offset: number | null,
 *   results: Result[]}} Batch
 */

/** `places` holds, for each result of the first batch, its index in the pool. @typedef {{pool: Pool, answer: Answer, places: number[], selection?: string}} Sorted */

/**
 * Why the daemon cannot be used. A command in `fix` is set in backticks.
 * @typedef {{problem: string, fix: string}} Trouble
 */

/**
 * What the background answers: for each question, what it is sent and what comes back.
 * @typedef {object} SearchQuestions
 * @property {[{}, {frameKey: string}]} wake
 * @property {[{query: string | null, batches: Batch[], carried: Pool | null}, Sorted]} sort
 * @property {[{id: string, selection: string}, {}]} keepSelection
 * @property {[{id: string}, Sorted]} pool
 * @property {[{id: string}, {}]} openPool
 * @property {[{}, {}]} openOptions
 * @property {[{}, {port: number, version: string, byCode: boolean}]} status
 * @property {[{code: string}, {}]} pair
 * @property {[{origin: string, place?: number}, {}]} expectSite
 * @property {Calls["GET topics"]} topics
 * @property {Calls["GET lessons"]} lessons
 * @property {Calls["POST explain"]} explain
 * @property {Calls["POST corrections"]} correct
 * @property {Calls["POST corrections/remove"]} removeCorrections
 * @property {Calls["POST own-topics"]} makeTopic
 * @property {Calls["POST own-topics/rename"]} renameTopic
 * @property {Calls["POST own-topics/remove"]} removeTopic
 * @property {Calls["POST preferences"]} prefer
 * @property {Calls["POST lessons"]} importLessons
 * @property {Calls["POST undo"]} undo
 */

/**
 * @typedef {SearchQuestions & import("../bookmarks/messages.js").BookmarkQuestions
 *   & import("../page/messages.js").PageQuestions} Questions
 */

/**
 * How the background answers some questions. Only those marked `contentScripts` may come from a content script, and
 * those marked `stores` are refused in a private window.
 * @template {Record<string, [unknown, unknown]>} Asked
 * @typedef {{[Name in keyof Asked]: {contentScripts?: boolean, stores?: boolean,
 *   answer: (body: Asked[Name][0], isPrivate: boolean, tabClosed: AbortSignal, tabId?: number) =>
 *     Promise<Asked[Name][1] | void>}}} Handlers
 */

/** @typedef {{busy: boolean, available: boolean, note: string}} MoreState */

/**
 * From the content script to the sidebar's frame.
 * @typedef {{type: "show", search: number, sorted: Sorted | null, trouble: Trouble | null}
 *   | {type: "look", folded: boolean, paused: boolean, dark: boolean, background: string}
 *   | {type: "more", state: MoreState}
 *   | {type: "drag", result: number, x: number, y: number, dropped: boolean}
 *   | {type: "focus" | "showAll" | "dragEnd"}} ToFrame
 */

/**
 * From the frame to the content script. `hidden` has a flag for each result on the page.
 * @typedef {{type: "size", width: number, height: number}
 *   | {type: "hide", hidden: boolean[], selection: string, scroll: boolean}
 *   | {type: "fold", folded: boolean}
 *   | {type: "pause", paused: boolean}
 *   | {type: "refresh" | "more"}} FromFrame
 */

export class Refusal extends Error {
  /**
   * @param {string} problem
   * @param {string} [fix]
   */
  constructor(problem, fix = "") {
    super(problem);
    this.fix = fix;
  }
}

/**
 * @param {unknown} error
 * @returns {Trouble}
 */
export function troubleOf(error) {
  return {
    problem: error instanceof Error ? error.message : String(error),
    fix: error instanceof Refusal ? error.fix : "",
  };
}

/**
 * Asks the background. Throws a Refusal that is fit to show.
 * @template {keyof Questions} Name
 * @param {Name} question
 * @param {Questions[Name][0]} body
 * @returns {Promise<Questions[Name][1]>}
 */
export async function ask(question, body) {
  const reply = await chrome.runtime.sendMessage({ question, body });
  if (reply.trouble) throw new Refusal(reply.trouble.problem, reply.trouble.fix);
  return reply.answer;
}
