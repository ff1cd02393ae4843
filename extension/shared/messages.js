// Every message between the extension's parts, and the daemon's answers that travel in them.

/** @import { Calls } from "./api.js" */

/**
 * Where an engine hides the address, `link` is its redirect to the page.
 * @typedef {{title: string, snippet: string, url: string | null, site: string | null, link?: string}} Result
 */
/** @typedef {{path: string, p: number}} Chance */

/**
 * `reasons` has one for each result of the "For you" row.
 * @typedef {import("./api.js").TreeNode & {reasons?: Record<number, string>}} TreeNode
 */

/** @typedef {import("./api.js").SortAnswer} Answer */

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
 */

/**
 * One page of results. `page` names it and `offset` counts the results before it, where its address tells that.
 * @typedef {{engine: string, filters: string, page: string | null, next: PageRequest | null, offset: number | null,
 *   results: Result[]}} Batch
 */

/** `places` holds, for each result of the first batch, its index in the pool. @typedef {{pool: Pool, answer: Answer, places: number[]}} Sorted */

/**
 * Why the daemon cannot be used. A command in `fix` is set in backticks.
 * @typedef {{problem: string, fix: string}} Trouble
 */

/**
 * What the background answers: for each question, what it is sent and what comes back.
 * @typedef {object} SearchQuestions
 * @property {[{}, {frameKey: string}]} wake
 * @property {[{query: string | null, batches: Batch[], carried: Pool | null, selected: string[]}, Sorted]} sort
 * @property {[{search: string, address: string, selection: Record<string, string>}, {}]} keepSelection
 * @property {[{search: string, address: string, isReturn: boolean}, Record<string, string>]} recallSelection
 * @property {[{id: string, selected: string[]}, Sorted]} pool
 * @property {[{id: string, selection: Record<string, string>}, {}]} openPool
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
