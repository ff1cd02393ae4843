// The content script: follows the page's results and the settings, and keeps a sidebar while there is a search.

import { onTeaching } from "../shared/changes.js";
import { ask } from "../shared/messages.js";
import { loadSettings, onSettingsChange } from "../shared/settings.js";
import { engineFor, isSearchAddress } from "./reading/engines.js";
import { readPage } from "./reading/read-page.js";
import { Sidebar } from "./sidebar.js";

// Reading a page takes a millisecond or two, so one that keeps changing is read only this often.
const PAUSE_MS = 120;

let settings = await loadSettings();
/** @type {Sidebar | null} */
let sidebar = null;
let timer = 0;
let lastRead = 0;
let countWhileLoading = 0;

/** @param {string} engineId */
function isWanted(engineId) {
  // A sidebar that was just paused stays, to offer "Resume".
  if (settings.paused && !sidebar) return false;
  return engineId === "custom" ? settings.sites.includes(location.origin) : !settings.enginesOff.includes(engineId);
}

function read() {
  clearTimeout(timer);
  [timer, lastRead] = [0, performance.now()];
  const url = new URL(location.href);
  const engine = engineFor(url);
  // An extension that was updated or removed leaves its old content scripts behind, without an id.
  if (!chrome.runtime?.id || !isWanted(engine.id) || !isSearchAddress(engine, url)) {
    sidebar?.remove();
    sidebar = null;
    return;
  }
  // Made before there are results, unseen, so that its frame and the daemon are ready for them.
  sidebar ??= new Sidebar(settings, ask("wake", {}));
  const reading = readPage(document, url, engine);
  // While the page streams in, wait until its results stop growing: each is sorted in the light of the others.
  if (document.readyState === "loading" && (reading.results.length !== countWhileLoading || !countWhileLoading)) {
    countWhileLoading = reading.results.length;
    if (countWhileLoading) readSoon();
    return;
  }
  sidebar.follow(reading, engine);
}

function readSoon() {
  timer ||= setTimeout(read, lastRead + PAUSE_MS - performance.now());
}

new MutationObserver(readSoon).observe(document, { childList: true, characterData: true, subtree: true });
document.addEventListener("DOMContentLoaded", read);
addEventListener("popstate", readSoon);
onSettingsChange((changed) => {
  settings = changed;
  sidebar?.apply(settings);
  read();
});
onTeaching(() => sidebar?.sort());
read();
