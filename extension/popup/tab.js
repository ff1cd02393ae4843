// Reaching into the page that the popup is about.

import { Refusal } from "../shared/messages.js";

/** @import { Captured } from "../page/messages.js" */
/** @import { Link } from "../shared/api.js" */

/**
 * Calls a function of one of the extension's modules in the page.
 * @param {chrome.tabs.Tab} tab
 * @param {string} module
 * @param {string} name
 * @param {unknown} argument
 */
export async function callInPage(tab, module, name, argument = null) {
  const [{ result }] = await chrome.scripting.executeScript({
    target: { tabId: tab.id ?? 0 },
    // Without this, a page with a slow picture or advertisement would keep the popup waiting.
    injectImmediately: true,
    args: [{ module, name, argument }],
    func: async ({ module, name, argument }) => {
      if (!document.contentType.includes("html") && document.contentType !== "text/plain") return null;
      if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
      const loaded = await import(chrome.runtime.getURL(module));
      try {
        return { answer: loaded[name](argument) };
      } catch (error) {
        return { problem: /** @type {Error} */ (error).message };
      }
    },
  });
  if (result?.problem) throw new Refusal(result.problem);
  return result;
}

/**
 * @param {chrome.tabs.Tab} tab
 * @returns {Promise<Captured>}
 */
export async function capturePage(tab) {
  const result = await callInPage(tab, "page/capture.js", "capture").catch((error) => {
    if (error instanceof Refusal) throw error;
  });
  if (!result)
    throw new Refusal(
      "The browser does not let Sidecat read this page.",
      "That goes for its own pages, add-on stores and PDF files.",
    );
  return result.answer;
}

/**
 * @param {chrome.tabs.Tab} tab
 * @param {Link[]} links
 */
export async function markLinks(tab, links) {
  await chrome.scripting.insertCSS({ target: { tabId: tab.id ?? 0 }, files: ["/page/marks.css"] });
  await callInPage(tab, "page/marks.js", "mark", links);
}

/**
 * @param {chrome.tabs.Tab} tab
 * @param {1 | -1} direction
 * @returns {Promise<string | undefined>} The address of the link that is now the current one.
 */
export async function stepThroughMarks(tab, direction) {
  return (await callInPage(tab, "page/marks.js", "step", direction))?.answer;
}
