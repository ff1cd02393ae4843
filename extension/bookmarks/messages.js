// What the bookmark pages ask the background.

/** @import * as Api from "../shared/api.js" */

/**
 * A bookmark has a `url`, a folder has `children`, and a separator has neither. Only the browser's roots have a role.
 * @typedef {object} Item
 * @property {string} id
 * @property {string} title
 * @property {number} [added]
 * @property {string} [url]
 * @property {Item[]} [children]
 * @property {"toolbar" | "unfiled" | "inbox" | "locked"} [role]
 * @property {boolean} [synced]
 */

/** @typedef {Required<Omit<Api.PlanRequest, "roots">>} Scope */
/** `asked` if the user made, named or chose it. @typedef {Api.NewFolder & {asked?: boolean}} NewFolder */
/** @typedef {Api.Move & {from: string}} Move */
/** Parents come before their children. @typedef {{folders: NewFolder[], moves: Move[]}} Changes */
/** @typedef {Required<Omit<Api.AnyTurn, "answer" | "job">>} Progress */

/**
 * The daemon's answer, or how far it has come and the job to ask about again.
 * @template Answer
 * @typedef {{answer: Answer} | (Progress & {job: string})} Working
 */

/**
 * A plan that was applied. It is "applying" or "undoing" while that goes on, and after that was cut short.
 * @typedef {object} RunSummary
 * @property {string} id
 * @property {number} time
 * @property {"applying" | "applied" | "undoing" | "undone"} state
 * @property {number} planned
 * @property {number} moved
 * @property {number} restored
 * @property {number} created
 */

/** A folder, or a new one in it. @typedef {{folder: string, newFolder?: string}} Place */
/** What takes one bookmarking back. @typedef {{id: string, was: {parentId: string, index: number} | null, made: string | null}} Receipt */

/**
 * @typedef {object} BookmarkQuestions
 * @property {[{}, Item[]]} bookmarkTree
 * @property {[{title: string, url: string}, Working<Api.Suggestions>]} suggestFolders
 * @property {[Scope, Working<Api.Plan>]} planBookmarks
 * @property {[{}, Working<Api.PageMap>]} mapBookmarks
 * @property {[{job: string}, Working<never>]} continueBookmarkJob
 * @property {[Place & {title: string, url: string, existing: string | null}, Receipt]} bookmarkPage
 * @property {[Receipt, {}]} takeBookmarkBack
 * @property {[Changes & {id: string}, RunSummary | null]} beginApplying Null if there is nothing to change.
 * @property {[{id: string}, RunSummary]} applySome
 * @property {[{id: string}, RunSummary]} undoSome
 * @property {[{}, RunSummary[]]} bookmarkRuns Newest first.
 * @property {[{id: string}, Item[]]} bookmarkSnapshot
 * @property {[{}, {}]} forgetBookmarkRuns
 */

export {};
