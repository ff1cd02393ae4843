// The switch for learning, and the sites that it leaves out.

import { attempt } from "../shared/attempt.js";
import { onTeaching } from "../shared/changes.js";
import { button, byId, el, fill, inputById } from "../shared/dom.js";
import { isLearningOn, setExcluded, switchLearningOff, switchLearningOn } from "../shared/learning.js";
import { ask, Refusal } from "../shared/messages.js";
import { loadSettings, onSettingsChange } from "../shared/settings.js";
import { siteOf } from "../shared/urls.js";
import { counted } from "../shared/wording.js";
import { exclude, forget } from "./forget-dialog.js";
import { drawWordsSwitch, stopKeepingWords } from "./words.js";

/**
 * The site that the user typed, whether as a name or as a whole address.
 * @param {string} id
 */
export function typedSite(id) {
  const typed = inputById(id).value.trim().replace(/^\*\./, "");
  const site = siteOf({ url: typed });
  if (!/^[\w-]+(\.[\w-]+)+$/.test(site)) throw new Refusal("That is not a site.", "Type one such as `example.org`.");
  return site;
}

/**
 * A site that was excluded without the daemon, or by importing settings, may have pages stored still.
 * @param {string} site
 * @param {() => Promise<void>} redraw
 */
function excludedRow(site, redraw) {
  const remove = button("Remove", () => attempt(() => include(site)), { className: "plain" });
  const forgetSite = () => attempt(() => forget({ site }, `every page of ${site}`).finally(redraw));
  ask("countStored", { site }).then(
    ({ pages }) => {
      if (pages === 0) return;
      remove.before(button(`Forget its ${counted(pages, "page")}`, forgetSite, { className: "bad" }));
      remove.closest("details")?.setAttribute("open", "");
    },
    () => {}, // The page says so already.
  );
  return el("li", { className: "row" }, el("span", { className: "grow one-line" }, site), remove);
}

/** @param {string} site */
async function include(site) {
  await setExcluded(site, false);
  return { said: `Sidecat may learn from ${site} again.`, undo: () => setExcluded(site, true) };
}

/** @param {() => Promise<void>} redraw */
async function draw(redraw) {
  const [isOn, { excludedSites, paused, rememberWords }] = [await isLearningOn(), await loadSettings()];
  byId("learning-state").textContent = `Learning is ${isOn ? (paused ? "paused, with all of Sidecat" : "on") : "off"}`;
  Object.assign(byId("switch"), { hidden: false, textContent: isOn ? "Switch off" : "Switch on" });
  byId("switch").onclick = () => attempt(isOn ? () => stopKeepingWords(switchLearningOff) : switchLearningOn);
  byId("import").hidden = !isOn;
  byId("excluded-summary").textContent = `Sites it never learns from (${excludedSites.length})`;
  fill(byId("excluded"), ...excludedSites.map((site) => excludedRow(site, redraw)));
  await drawWordsSwitch(isOn, rememberWords);
}

/** @param {() => Promise<void>} redraw The rest of the page. */
export function initSwitch(redraw) {
  byId("exclude").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      const outcome = await exclude(typedSite("site")).finally(redraw);
      if (outcome) inputById("site").value = "";
      return outcome;
    });
  };
  onSettingsChange(() => draw(redraw));
  // Forgetting is announced so.
  onTeaching(() => draw(redraw));
  chrome.permissions.onRemoved.addListener(() => draw(redraw));
  chrome.permissions.onAdded.addListener(() => draw(redraw));
  draw(redraw);
}
