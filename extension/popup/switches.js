// The popup's switches: pause everywhere, and the sidebar on this site.

import { engineFor } from "../search/reading/engines.js";
import { attempt } from "../shared/attempt.js";
import { byId } from "../shared/dom.js";
import { switchSiteOff, switchSiteOn } from "../shared/own-sites.js";
import { loadSettings, onSettingsChange, saveSettings } from "../shared/settings.js";

/** @import { Settings } from "../shared/settings.js" */

/** @param {chrome.tabs.Tab} tab */
export async function initSwitches(tab) {
  const url = URL.parse(tab.url ?? "");
  const origin = url && /^https?:$/.test(url.protocol) && engineFor(url).id === "custom" ? url.origin : null;

  /** @param {Settings} settings */
  function draw({ paused, sites }) {
    byId("pause").textContent = paused ? "Resume" : "Pause";
    byId("pause").onclick = () => saveSettings({ paused: !paused });
    if (!origin || tab.incognito) return;
    const isOn = sites.includes(origin);
    const switchOn = () => switchSiteOn(origin).then(() => `Searches on ${url?.host} now get the sidebar.`);
    byId("site").hidden = false;
    byId("site").textContent = `${isOn ? "Stop sorting" : "Sort"} searches on ${url?.host}`;
    byId("site").onclick = () => attempt(() => (isOn ? switchSiteOff(origin) : switchOn()));
  }

  byId("options").onclick = () => chrome.runtime.openOptionsPage();
  onSettingsChange(draw);
  draw(await loadSettings());
}
