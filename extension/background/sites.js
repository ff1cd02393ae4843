// Runs the content script on the other sites that the user has switched on.

import { listSite } from "../shared/own-sites.js";
import { loadSettings, patternFor } from "../shared/settings.js";

const SCRIPT_ID = "own-sites";
const FILES = { js: ["/search/content.js"], css: ["/search/page.css"] };

async function sitePatterns() {
  return [...new Set((await loadSettings()).sites.map(patternFor))];
}

/** @param {chrome.tabs.Tab} tab */
async function startIn({ id: tabId = 0 }) {
  await chrome.scripting.insertCSS({ target: { tabId }, files: FILES.css });
  await chrome.scripting.executeScript({ target: { tabId }, files: FILES.js, injectImmediately: true });
}

/** A registered script starts only in pages that load later. Starting it twice in a page does nothing. */
async function startInOpenTabs() {
  const url = await sitePatterns();
  // Not awaited: a tab may be frozen, show an error, or still wait for the permission.
  if (url.length > 0) Promise.allSettled((await chrome.tabs.query({ url })).map(startIn));
}

/** @typedef {{origin: string, place?: number}} ExpectedSite */

/** @param {ExpectedSite} expectedSite The one that the browser is asking the user about. */
export function expectSite(expectedSite) {
  return chrome.storage.session.set({ expectedSite });
}

/** @param {chrome.permissions.Permissions} granted */
export async function followGrant({ origins }) {
  const site = /** @type {ExpectedSite | undefined} */ (
    (await chrome.storage.session.get("expectedSite")).expectedSite
  );
  if (site && origins?.includes(patternFor(site.origin))) await listSite(site.origin, site.place);
  await startInOpenTabs();
}

export function registerSites() {
  return navigator.locks.request("sites", async () => {
    const matches = await sitePatterns();
    const registered = await chrome.scripting.getRegisteredContentScripts({ ids: [SCRIPT_ID] });
    if (String(registered[0]?.matches ?? []) === String(matches)) return;
    if (registered.length > 0) await chrome.scripting.unregisterContentScripts({ ids: [SCRIPT_ID] });
    if (matches.length === 0) return;
    await chrome.scripting.registerContentScripts([{ id: SCRIPT_ID, matches, ...FILES, runAt: "document_start" }]);
    await startInOpenTabs();
  });
}
