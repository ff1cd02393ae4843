// Switching Sidecat on and off for a site that is not one of its engines.

import { ask, Refusal } from "./messages.js";
import { loadSettings, patternFor, saveSettings } from "./settings.js";

/** @import { Undoable } from "./attempt.js" */

/**
 * @param {string} origin
 * @param {number} place
 */
export async function listSite(origin, place = Infinity) {
  const { sites } = await loadSettings();
  if (!sites.includes(origin)) await saveSettings({ sites: sites.toSpliced(place, 0, origin) });
}

/**
 * Call it straight from a click: a browser asks for a permission only then.
 * @param {string} origin
 * @param {number} [place] In the list of sites.
 */
export async function switchSiteOn(origin, place) {
  // The browser's prompt closes a popup at once, and then the background must finish this.
  ask("expectSite", { origin, place });
  if (!(await chrome.permissions.request({ origins: [patternFor(origin)] })))
    throw new Refusal("The browser did not let Sidecat read that site.");
  await listSite(origin, place);
}

/**
 * @param {string} origin
 * @returns {Promise<Undoable>}
 */
export async function switchSiteOff(origin) {
  const [before, pattern] = [(await loadSettings()).sites, patternFor(origin)];
  const [sites, place] = [before.filter((site) => site !== origin), before.indexOf(origin)];
  const wasAllowed = await chrome.permissions.contains({ origins: [pattern] });
  await saveSettings({ sites });
  // A site on this computer shares its permission with the daemon.
  const { host_permissions: hosts, content_scripts: scripts } = chrome.runtime.getManifest();
  const isNeeded = [...hosts, ...(scripts?.[0].matches ?? []), ...sites.map(patternFor)].includes(pattern);
  if (!isNeeded) await chrome.permissions.remove({ origins: [pattern] });
  return {
    said: `Switched off for ${origin}.`,
    undo: () => (wasAllowed ? switchSiteOn(origin, place) : listSite(origin, place)),
  };
}
