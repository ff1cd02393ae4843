// Export and import of the settings and the lessons, as one file.

import { attempt } from "../shared/attempt.js";
import { byId, download, inputById } from "../shared/dom.js";
import { ask, Refusal } from "../shared/messages.js";
import { loadSettings, SETTINGS_FORMAT, saveSettings } from "../shared/settings.js";
import { counted } from "../shared/wording.js";

/** @import { Imported } from "../shared/api.js" */

const LARGEST_FILE = 32 << 20;
// An import adds to these, and replaces the other settings.
const LISTS = ["sites", "excludedSites"];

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
 * @param {[string, unknown][]} imported
 * @returns {Promise<{before: Record<string, unknown>, after: Record<string, unknown>}>} Of those that it changed.
 */
async function takeInSettings(imported) {
  /** @type {Record<string, unknown>} */
  const here = await loadSettings();
  const changed = imported
    .map(([name, value]) => [name, LISTS.includes(name) ? [...new Set([here[name], value].flat())] : value])
    .filter(([name, value]) => String(value) !== String(here[`${name}`]));
  const after = Object.fromEntries(changed);
  await saveSettings(after);
  return { before: Object.fromEntries(Object.keys(after).map((name) => [name, here[name]])), after };
}

/**
 * What the user has changed since the import stays.
 * @param {Awaited<ReturnType<typeof takeInSettings>>} change
 */
async function restoreSettings({ before, after }) {
  /** @type {Record<string, unknown>} */
  const now = await loadSettings();
  const restored = Object.keys(after).map((name) => {
    if (!LISTS.includes(name)) return [name, String(now[name]) === String(after[name]) ? before[name] : now[name]];
    const [had, got, has] = [before, after, now].map((settings) => [settings[name]].flat());
    return [name, has.filter((site) => had.includes(site) || !got.includes(site))];
  });
  await saveSettings(Object.fromEntries(restored));
}

/**
 * @param {Imported} imported
 * @param {string[]} settings The names of those that changed.
 */
function reportOf({ change: { added }, kept_newer: kept }, settings) {
  /** @type {[unknown[], string][]} */
  const parts = [
    [added.corrections, "correction"],
    [added.own_topics, "own topic"],
    [added.preferences.filter(({ state }) => state === "pinned"), "pin"],
    [added.preferences.filter(({ state }) => state === "muted"), "mute"],
    [settings, "option"],
  ];
  const counts = parts.flatMap(([{ length }, noun]) => (length > 0 ? counted(length, noun) : []));
  return [
    counts.length > 0 ? `Imported ${new Intl.ListFormat("en-GB").format(counts)}.` : "Nothing in the file is new.",
    kept > 0 && `Kept ${counted(kept, "newer choice")} of yours that the file would have changed.`,
    settings.includes("excludedSites") &&
      "Pages already learned from its excluded sites can be forgotten in Interests.",
  ]
    .filter(Boolean)
    .join(" ");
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
  const imported = await ask("importLessons", lessons);
  const changed = await takeInSettings(changes);
  const names = Object.keys(changed.after);
  const said = reportOf(imported, names);
  if (imported.added + names.length === 0) return said;
  return { said, undo: () => ask("undo", { change: imported.change }).then(() => restoreSettings(changed)) };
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
