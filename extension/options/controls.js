// The controls for the settings. Each change is saved at once.

import { ENGINES } from "../search/reading/engines.js";
import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill, inputById } from "../shared/dom.js";
import { Refusal } from "../shared/messages.js";
import { switchSiteOff, switchSiteOn } from "../shared/own-sites.js";
import { loadSettings, onSettingsChange, patternFor, saveSettings } from "../shared/settings.js";
import { shortcutOf } from "../shared/shortcut.js";

/** @import { Settings } from "../shared/settings.js" */

const engineBoxes = new Map(
  ENGINES.filter(({ id }) => id !== "custom").map((engine) => [engine, el("input", { type: "checkbox" })]),
);

/** @param {string} origin */
async function siteRow(origin) {
  const isAllowed = await chrome.permissions.contains({ origins: [patternFor(origin)] });
  const allow = () => attempt(() => switchSiteOn(origin).then(loadSettings).then(draw));
  return el(
    "li",
    { className: "row" },
    el("span", { className: "grow one-line" }, origin),
    !isAllowed && button("Allow access", allow, { className: "plain" }),
    button("Switch off", () => switchSiteOff(origin), { className: "plain" }),
  );
}

/** @param {Settings} settings */
async function draw(settings) {
  inputById("paused").checked = settings.paused;
  inputById("badges").checked = settings.badges;
  inputById("side").value = settings.side;
  inputById("width").value = `${settings.width}`;
  byId("width-shown").textContent = `${settings.width} px`;
  inputById("shortcut").value = settings.shortcut.replace(/Key|Digit/, "") || "None";
  for (const [{ id }, box] of engineBoxes) box.checked = !settings.enginesOff.includes(id);
  fill(byId("sites"), ...(await Promise.all(settings.sites.map(siteRow))));
}

/** @param {KeyboardEvent} event */
function recordShortcut(event) {
  // A plain letter would fire while the user types a query.
  const isChord = (event.ctrlKey || event.altKey || event.metaKey) && !/^(Control|Alt|Shift|Meta)/.test(event.code);
  if (!isChord && event.key !== "Backspace" && !/^F\d+$/.test(event.code)) return;
  event.preventDefault();
  saveSettings({ shortcut: event.key === "Backspace" ? "" : shortcutOf(event) });
}

function addSite() {
  const typed = inputById("site").value.trim();
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || /[*%]/.test(url.hostname))
    throw new Refusal("That is not a web address.");
  inputById("site").value = "";
  return switchSiteOn(url.origin);
}

export async function initControls() {
  for (const [{ name }, box] of engineBoxes) byId("engines").append(el("label", { className: "row" }, box, name));
  byId("engines").onchange = () =>
    saveSettings({ enginesOff: [...engineBoxes].flatMap(([{ id }, box]) => (box.checked ? [] : [id])) });
  byId("paused").onchange = () => saveSettings({ paused: inputById("paused").checked });
  byId("badges").onchange = () => saveSettings({ badges: inputById("badges").checked });
  byId("side").onchange = () => saveSettings({ side: inputById("side").value === "left" ? "left" : "right" });
  byId("width").onchange = () => saveSettings({ width: inputById("width").valueAsNumber });
  byId("shortcut").onkeydown = recordShortcut;
  byId("add-site").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => addSite());
  };
  onSettingsChange(draw);
  await draw(await loadSettings());
}
