// Whether a page asks for a password. A sign-in form that waits hidden, as on most forums, does not count.

/** It is also sent into frames as text, so it uses nothing from outside itself. */
export function showsPassword() {
  /** @param {Element} field */
  function isShown(field) {
    const { width, height, right, bottom } = field.getBoundingClientRect();
    const isOnPage =
      width > 1 && height > 1 && (document.dir === "rtl" || right + scrollX > 0) && bottom + scrollY > -500;
    return isOnPage && field.checkVisibility({ visibilityProperty: true });
  }
  /** @type {(root: Document | ShadowRoot) => boolean} */
  const shownIn = (root) =>
    [...root.querySelectorAll('input[type="password" i], input[autocomplete*="password" i]')].some(isShown) ||
    [...root.querySelectorAll("*")].some(({ shadowRoot }) => shadowRoot && shownIn(shadowRoot));
  return innerWidth > 1 && innerHeight > 1 && shownIn(document);
}

/**
 * In the page or in any of its frames. A page's own script cannot look into those of other sites.
 * @param {number} tabId
 */
export async function tabShowsPassword(tabId) {
  const target = { tabId, allFrames: true };
  const frames = await chrome.scripting.executeScript({ target, func: showsPassword, injectImmediately: true });
  return frames.some((frame) => frame?.result);
}
