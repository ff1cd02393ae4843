// What the page assistant's parts ask the background, and the daemon's answers.

/** @import { Chance, Result } from "../shared/messages.js" */

/** @typedef {{url: string, html: string}} Source */
/** @typedef {{url: string, text: string}} Link */
/** @typedef {{index: number, reason: string}} Suggestion */
/** `time` is in ISO form, and `topic` is "" for Other. @typedef {{url: string, title: string, time: string, topic: string}} Visit */
/** In seconds since 1970. @typedef {{since?: number, until?: number}} Period */
/** @typedef {{since: number, until: number, counts: Record<string, number>}} Span */
/** A link that was followed from `source`, and those in view beside it. @typedef {{source: string, followed: Link, passed: Link[]}} Choice */

/**
 * @typedef {object} PageTopics
 * @property {string} title
 * @property {string} url
 * @property {string} description
 * @property {Chance[]} topics
 * @property {string[]} near
 * @property {boolean} english
 * @property {number | null} correction
 */

/**
 * @typedef {object} Assistance
 * @property {PageTopics} page
 * @property {(Link & {topic: string})[]} links
 * @property {number} left_out
 * @property {{read_next: Suggestion[], for_you: Suggestion[], personal: boolean}} suggestions
 * @property {Visit[]} related
 */

/**
 * @typedef {object} PageQuestions
 * @property {[Source & {personal: boolean}, Assistance]} assist
 * @property {[{results: Result[]}, {for_you: Suggestion[]}]} forYou
 * @property {[{url: string}, {wanted: boolean}]} mayLearn
 * @property {[Source, {}]} learn
 * @property {[Choice, {}]} followed
 * @property {[{pages: {url: string, title: string, time: number}[]}, {added: number}]} learnTitles
 * @property {[Period & {query: string, topic: string | null, most: number}, {pages: Visit[]}]} findReading
 * @property {[Period, {counts: Record<string, number>, stream: Span[]}]} readingTopics
 * @property {[{}, {format: number, pages: Visit[]}]} exportReading
 * @property {[Period & {url?: string, site?: string, everything?: boolean}, {forgotten: number}]} forget
 */

export {};
