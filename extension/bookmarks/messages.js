// What the bookmark pages ask the background.

/** @typedef {{}} BookmarkQuestions */

export {};
