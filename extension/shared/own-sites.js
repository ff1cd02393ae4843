// Switching Sidecat on and off for a site that is not one of its engines.

import { Refusal } from "./messages.js";
import { loadSettings, patternFor, saveSettings } from "./settings.js";

/**
 * Call it straight from a click: a browser asks for a permission only then.
 * @param {string} origin
 */
export async function switchSiteOn(origin) {
  const granted = chrome.permissions.request({ origins: [patternFor(origin)] });
  // Saved before the answer, because the browser's prompt closes a popup. Without the permission it has no effect.
  await saveSettings({ sites: [...new Set([...(await loadSettings()).sites, origin])] });
  if (await granted) return;
  await switchSiteOff(origin);
  throw new Refusal("The browser did not let Sidecat read that site.");
}

/** @param {string} origin */
export async function switchSiteOff(origin) {
  const sites = (await loadSettings()).sites.filter((site) => site !== origin);
  await saveSettings({ sites });
  const pattern = patternFor(origin);
  // The browser refuses to take away a permission that the manifest requires, such as the daemon's host.
  if (!sites.map(patternFor).includes(pattern)) await chrome.permissions.remove({ origins: [pattern] }).catch(() => {});
}
