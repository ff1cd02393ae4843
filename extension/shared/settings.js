// The settings, in storage.local. Content scripts can read them, so the daemon's token is never kept here.

export const SETTINGS_FORMAT = 1;

const DEFAULTS = {
  format: SETTINGS_FORMAT,
  paused: false,
  badges: false,
  /** @type {"right" | "left"} */
  side: "right",
  width: 280,
  shortcut: "Alt+Shift+KeyS",
  /** Engine ids. @type {string[]} */
  enginesOff: [],
  /** Other sites that the user has switched on, as origins. @type {string[]} */
  sites: [],
  learning: false,
  rememberWords: false,
  /** The daemon may hold words of pages. It stays set until they have been erased. */
  holdsWords: false,
  /** Hosts that nothing is learned from, with their subdomains. @type {string[]} */
  excludedSites: [],
};

/** @typedef {typeof DEFAULTS} Settings */

/** @returns {Promise<Settings>} */
export function loadSettings() {
  return chrome.storage.local.get(DEFAULTS);
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set({ ...changes, format: SETTINGS_FORMAT });
}

/** @param {(settings: Settings) => void} listener */
export function onSettingsChange(listener) {
  chrome.storage.local.onChanged.addListener(async (changes) => {
    if (Object.keys(changes).some((name) => name in DEFAULTS)) listener(await loadSettings());
  });
}

/**
 * The match pattern for a site. Firefox takes no port in one, so the content script checks the origin itself.
 * @param {string} origin
 */
export function patternFor(origin) {
  const { protocol, hostname } = new URL(origin);
  return `${protocol}//${hostname}/*`;
}
