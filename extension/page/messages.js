// What the page assistant's parts ask the background.

/** @import { Added, Address, Assist, Assistance, Choice, Export, Find, Forget, Forgotten } from "../shared/api.js" */
/** @import { ForYou, Found, Overview, Period, Results, Skipped, Stored, Titles, Worded } from "../shared/api.js" */
/** @import { PageMap, Ring } from "../shared/api.js" */

/** A page as it is rendered. @typedef {{url: string, html: string}} Captured */

/**
 * @typedef {object} PageQuestions
 * @property {[Assist, Assistance]} assist
 * @property {[Results, ForYou]} forYou
 * @property {[Address, Skipped]} mayLearn
 * @property {[{}, {shown: boolean}]} tabShowsPassword
 * @property {[Captured, {}]} learn
 * @property {[{url: string}, {}]} unlearn
 * @property {[Choice, {}]} followed
 * @property {[Titles, Added]} learnTitles
 * @property {[Find, Found]} findReading
 * @property {[Period, Overview]} readingTopics
 * @property {[{}, PageMap]} readingMap
 * @property {[Captured, Ring]} pageWords
 * @property {[{}, Export]} exportReading
 * @property {[{}, Worded]} countWords
 * @property {[{}, {}]} eraseWords
 * @property {[Forget, Stored]} countStored
 * @property {[Forget, Forgotten]} forget
 */

export {};
