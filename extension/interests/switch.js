// The switch for learning, and the sites that it leaves out.

import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill, inputById } from "../shared/dom.js";
import { isLearningOn, setExcluded, switchLearningOff, switchLearningOn } from "../shared/learning.js";
import { Refusal } from "../shared/messages.js";
import { loadSettings, onSettingsChange } from "../shared/settings.js";
import { hostOf } from "../shared/visits.js";

/**
 * The site that the user typed, whether as a name or as a whole address.
 * @param {string} id
 */
export function typedSite(id) {
  const typed = inputById(id).value.trim().replace(/^\*\./, "");
  const site = hostOf(typed.includes("://") ? typed : `https://${typed}`);
  if (!/^[\w-]+(\.[\w-]+)+$/.test(site)) throw new Refusal("That is not a site.", "Type one such as `example.org`.");
  return site;
}

/** @param {string} site */
function excludedRow(site) {
  const remove = button("Remove", () => setExcluded(site, false), { className: "plain" });
  return el("li", { className: "row" }, el("span", { className: "grow one-line" }, site), remove);
}

async function draw() {
  const [isOn, { excludedSites, paused }] = [await isLearningOn(), await loadSettings()];
  byId("learning-state").textContent = `Learning is ${isOn ? (paused ? "paused, with all of Sidecat" : "on") : "off"}`;
  Object.assign(byId("switch"), { hidden: false, textContent: isOn ? "Switch off" : "Switch on" });
  byId("switch").onclick = () => attempt(() => (isOn ? switchLearningOff() : switchLearningOn()).then(draw));
  byId("import").hidden = !isOn;
  byId("excluded-summary").textContent = `Sites it never learns from (${excludedSites.length})`;
  fill(byId("excluded"), ...excludedSites.map(excludedRow));
}

export function initSwitch() {
  byId("exclude").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      const site = typedSite("site");
      await setExcluded(site, true);
      inputById("site").value = "";
      return `Sidecat will not learn from ${site}. What it already knows can be forgotten below.`;
    });
  };
  onSettingsChange(draw);
  chrome.permissions.onRemoved.addListener(draw);
  draw();
}
