// Whether Sidecat learns from what is read, and from which sites it does not.

import { Refusal } from "./messages.js";
import { loadSettings, saveSettings } from "./settings.js";

// Chromium takes back every permission that lies within the one given back, and `*://*/*` holds the daemon's host.
// Naming the port leaves that out. Firefox takes no port in a pattern, and needs none.
const ALL_SITES = {
  origins: location.protocol === "moz-extension:" ? ["*://*/*"] : ["https://*/*", "http://*:80/*"],
};

/** The user can take the permission away in the browser at any time, and that switches learning off too. */
export async function isLearningOn() {
  return (await loadSettings()).learning && (await chrome.permissions.contains(ALL_SITES));
}

/** Whether words that are no longer wanted may still be on the disk. */
export async function areWordsLeft() {
  const { holdsWords, rememberWords } = await loadSettings();
  return holdsWords && !(rememberWords && (await isLearningOn()));
}

/** Call it straight from a click: a browser asks for a permission only then. */
export async function switchLearningOn() {
  if (!(await chrome.permissions.request(ALL_SITES)))
    throw new Refusal("Learning stays off.", "The browser did not let Sidecat see the pages that you read.");
  await saveSettings({ learning: true, rememberWords: false });
}

export async function switchLearningOff() {
  await saveSettings({ learning: false });
  // Giving it back could take with it the sites where searches are sorted.
  if ((await loadSettings()).sites.length === 0) await chrome.permissions.remove(ALL_SITES).catch(() => {});
}

/**
 * A site includes its subdomains.
 * @param {string} url
 * @param {string[]} excludedSites
 */
export function isExcluded(url, excludedSites) {
  const host = URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : "";
  return excludedSites.some((site) => `.${host}`.endsWith(`.${site}`));
}

/**
 * @param {string} site
 * @param {boolean} excluded
 */
export async function setExcluded(site, excluded) {
  const others = (await loadSettings()).excludedSites.filter((other) => other !== site);
  await saveSettings({ excludedSites: excluded ? [...others, site] : others });
}
