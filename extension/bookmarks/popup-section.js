// "Bookmark in …", in the popup.

/**
 * @param {HTMLElement} _section
 * @param {chrome.tabs.Tab} _tab
 */
export function initBookmarking(_section, _tab) {}
