// The background's answers about bookmarks.

/** @type {import("../../shared/messages.js").Handlers<import("../../bookmarks/messages.js").BookmarkQuestions>} */
export const BOOKMARK_HANDLERS = {};
