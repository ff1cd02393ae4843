// The controls for the settings. Each change is saved at once.

import { ENGINES } from "../search/reading/engines.js";
import { byId, el, fill, inputById, troubleText } from "../shared/dom.js";
import { troubleOf } from "../shared/messages.js";
import { loadSettings, onSettingsChange, saveSettings } from "../shared/settings.js";
import { objectionTo, shortcutName, shortcutOf } from "../shared/shortcut.js";

/** @import { Settings } from "../shared/settings.js" */

const engineBoxes = new Map(
  ENGINES.filter(({ id }) => id !== "custom").map((engine) => [engine, el("input", { type: "checkbox" })]),
);

/** @param {string} shortcut */
function showObjection(shortcut) {
  const objection = objectionTo(shortcut);
  fill(byId("shortcut-objection"), objection && troubleText(troubleOf(objection)));
  return objection;
}

/** @param {Settings} settings */
function draw(settings) {
  inputById("paused").checked = settings.paused;
  inputById("badges").checked = settings.badges;
  inputById("side").value = settings.side;
  inputById("width").value = `${settings.width}`;
  byId("width-shown").textContent = `${settings.width} px`;
  inputById("shortcut").value = shortcutName(settings.shortcut);
  showObjection(settings.shortcut);
  for (const [{ id }, box] of engineBoxes) box.checked = !settings.enginesOff.includes(id);
}

/** @param {KeyboardEvent} event */
function recordShortcut(event) {
  // Tab and Escape leave the field, and a modifier is only the start of a shortcut.
  if (/^(Tab|Escape|Control|Alt|AltGraph|Shift|Meta)$/.test(event.key)) return;
  event.preventDefault();
  const shortcut = shortcutOf(event) === "Backspace" ? "" : shortcutOf(event);
  if (!showObjection(shortcut)) saveSettings({ shortcut });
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
  onSettingsChange(draw);
  draw(await loadSettings());
}
