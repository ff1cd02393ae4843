// Opening a link from the popup. Left to itself, Chromium opens one from a private window's popup in a normal window.

/**
 * @param {chrome.tabs.Tab} tab The one that the popup is about.
 * @param {string} url
 * @param {boolean} active
 */
export async function openBeside({ id, windowId, index }, url, active) {
  await chrome.tabs.create({ url, active, windowId, openerTabId: id, index: index + 1 });
  if (active && !location.search) close();
}

/**
 * Takes over every way in which the popup's links can be opened.
 * @param {chrome.tabs.Tab} tab
 * @param {(url: string, active: boolean) => unknown} follow
 */
export function interceptLinks(tab, follow) {
  /** @param {MouseEvent} event */
  function onClick(event) {
    const anchor = /** @type {Element} */ (event.target).closest("a");
    if (!anchor || (event.button > 1 && !tab.incognito)) return;
    // That includes the link's menu in a private window, whose "Open in new tab" would leave it.
    event.preventDefault();
    const inBackground = event.button === 1 || event.ctrlKey || event.metaKey;
    if (event.type !== "contextmenu" && event.button <= 1) follow(anchor.href, !inBackground);
  }
  document.addEventListener("click", onClick);
  document.addEventListener("auxclick", onClick);
  if (tab.incognito) document.addEventListener("contextmenu", onClick);
}
