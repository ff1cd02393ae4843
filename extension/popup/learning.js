// The popup's part in learning: whether this page is learned from, and leaving its site out.

import { exclude } from "../interests/forget-dialog.js";
import { showsOwnSearch } from "../page/own-search.js";
import { tabShowsPassword } from "../page/passwords.js";
import { attempt } from "../shared/attempt.js";
import { byId, fill } from "../shared/dom.js";
import { isExcluded, isLearningOn, setExcluded } from "../shared/learning.js";
import { ask } from "../shared/messages.js";
import { loadSettings, onSettingsChange } from "../shared/settings.js";
import { siteOf } from "../shared/urls.js";

function openInterests() {
  chrome.tabs.create({ url: chrome.runtime.getURL("interests/interests.html") });
}

/** @param {chrome.tabs.Tab} tab */
async function whySkipped({ id = 0, url = "", title = "" }) {
  const { skipped } = await ask("mayLearn", { url, title });
  if (skipped) return skipped;
  if (await tabShowsPassword(id)) return "a page with a password field";
  const inPage = { target: { tabId: id }, func: showsOwnSearch, injectImmediately: true };
  return (await chrome.scripting.executeScript(inPage))[0].result ? "a search" : null;
}

/** @param {chrome.tabs.Tab} tab */
async function draw(tab) {
  const [isOn, { excludedSites }] = [await isLearningOn(), await loadSettings()];
  const url = tab.url ?? "";
  if (isOn && !/^https?:/.test(url)) return;
  const site = excludedSites.find((excluded) => isExcluded(url, [excluded]));
  const toggle = () => attempt(() => (site ? setExcluded(site, false) : exclude(siteOf({ url }))));
  Object.assign(byId("learning"), {
    hidden: false,
    textContent: isOn ? `${site ? "Learn from" : "Never learn from"} this site` : "Learn my interests…",
    onclick: isOn ? toggle : openInterests,
  });
  // Trouble with the daemon or the page is shown above already.
  const skipped = isOn && (await whySkipped(tab).catch(() => null));
  fill(byId("skipped"), skipped && `Not learned: ${skipped}.`);
}

/** @param {chrome.tabs.Tab} tab */
export function initLearning(tab) {
  Object.assign(byId("interests"), { hidden: tab.incognito, onclick: openInterests });
  if (tab.incognito) return;
  draw(tab);
  onSettingsChange(() => draw(tab));
}
