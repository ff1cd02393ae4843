// Export and import of the settings and the lessons, as one file.

import { attempt } from "../shared/attempt.js";
import { byId, download, inputById } from "../shared/dom.js";
import { ask, Refusal } from "../shared/messages.js";
import { loadSettings, SETTINGS_FORMAT, saveSettings } from "../shared/settings.js";
import { counted } from "../shared/wording.js";
import { drawLessons } from "./lessons.js";

const LARGEST_FILE = 32 << 20;

/** @type {(test: (item: string) => boolean) => (value: unknown) => boolean} */
const listOf = (test) => (value) =>
  Array.isArray(value) && value.every((item) => typeof item === "string" && test(item));

/** The settings that travel, each with what a valid value looks like. @type {Record<string, (value: unknown) => boolean>} */
const PORTABLE = {
  badges: (value) => typeof value === "boolean",
  side: (value) => value === "left" || value === "right",
  width: (value) => typeof value === "number" && value >= 220 && value <= 420,
  shortcut: (value) => typeof value === "string",
  enginesOff: listOf(() => true),
  excludedSites: listOf(() => true),
  sites: listOf((site) => /^https?:[^*]+$/.test(site) && URL.parse(site)?.origin === site),
};

/** @param {object} settings */
function portable(settings) {
  return Object.entries(settings).filter(([name]) => Object.hasOwn(PORTABLE, name));
}

async function exportAll() {
  const settings = { format: SETTINGS_FORMAT, ...Object.fromEntries(portable(await loadSettings())) };
  download("sidecat.json", "application/json", JSON.stringify({ ...(await ask("lessons", {})), settings }, null, 1));
}

/**
 * Checks the whole file before it changes anything.
 * @param {File} file
 */
async function importAll(file) {
  if (file.size > LARGEST_FILE) throw new Refusal(`${file.name} is larger than ${LARGEST_FILE >> 20} MiB.`);
  const parsed = await new Response(file).json().catch(() => null);
  if (!Array.isArray(parsed?.corrections)) {
    throw new Refusal(`${file.name} is not a Sidecat export.`, "It must be whole, and saved as UTF-8.");
  }
  const { settings, ...lessons } = parsed;
  if (settings?.format > SETTINGS_FORMAT)
    throw new Refusal(`${file.name} is from a newer Sidecat.`, "Update it first.");
  const changes = portable(settings ?? {});
  const invalid = changes.find(([name, value]) => !PORTABLE[name](value));
  if (invalid) throw new Refusal(`The setting “${invalid[0]}” in ${file.name} is not valid.`, "Nothing was imported.");
  await ask("importLessons", lessons);
  const here = await loadSettings();
  const joined = (/** @type {"sites" | "excludedSites"} */ name) => [
    ...new Set([...here[name], ...(settings?.[name] ?? [])]),
  ];
  await saveSettings({
    ...Object.fromEntries(changes),
    sites: joined("sites"),
    excludedSites: joined("excludedSites"),
  });
  await drawLessons();
  return `Imported ${counted(lessons.corrections.length, "correction")}, with the topics and options.`;
}

export function initTransfer() {
  const chooser = inputById("file");
  byId("export").onclick = () => attempt(exportAll);
  byId("import").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await attempt(() => importAll(file));
    chooser.value = "";
  };
}
