// Runs the content script on the other sites that the user has switched on.

import { loadSettings, patternFor } from "../shared/settings.js";

const SCRIPT_ID = "own-sites";

export function registerSites() {
  return navigator.locks.request("sites", async () => {
    const matches = [...new Set((await loadSettings()).sites.map(patternFor))];
    const registered = await chrome.scripting.getRegisteredContentScripts({ ids: [SCRIPT_ID] });
    if (String(registered[0]?.matches ?? []) === String(matches)) return;
    if (registered.length > 0) await chrome.scripting.unregisterContentScripts({ ids: [SCRIPT_ID] });
    if (matches.length === 0) return;
    await chrome.scripting.registerContentScripts([
      { id: SCRIPT_ID, matches, js: ["search/content.js"], css: ["search/page.css"], runAt: "document_start" },
    ]);
  });
}
