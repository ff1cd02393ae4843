// The background: the only code that talks to the daemon. It is stopped when idle, so it keeps no state of its own.

import { announceTeaching } from "../shared/changes.js";
import { isLearningOn } from "../shared/learning.js";
import { Refusal, troubleOf } from "../shared/messages.js";
import { loadSettings, onSettingsChange, saveSettings } from "../shared/settings.js";
import { BOOKMARK_HANDLERS } from "./bookmarks/handlers.js";
import { reopenPopup } from "./bookmarks/one-page.js";
import { call, connect, pairByCode } from "./daemon.js";
import { eraseUnwantedWords, PAGE_HANDLERS, registerLearner } from "./learning.js";
import { rememberedPairing } from "./pairing.js";
import { sortBatches, sortedPool } from "./pools.js";
import { keepSelection, openPool, recallSelection } from "./selections.js";
import { expectSite, followGrant, registerSites } from "./sites.js";

/** @import { Handlers, Questions } from "../shared/messages.js" */
/** @import { Posts } from "./daemon.js" */

/**
 * @template {keyof Posts} Path
 * @param {Path} path
 */
function teaching(path) {
  return {
    stores: true,
    async answer(/** @type {Posts[Path][0]} */ body) {
      const answer = await call(path, body);
      await announceTeaching();
      return answer;
    },
  };
}

/** @type {Handlers<Questions>} */
const HANDLERS = {
  ...BOOKMARK_HANDLERS,
  ...PAGE_HANDLERS,
  wake: { contentScripts: true, answer: wake },
  sort: { contentScripts: true, answer: sortBatches },
  keepSelection: { contentScripts: true, stores: true, answer: keepSelection },
  recallSelection: { contentScripts: true, answer: recallSelection },
  pool: { answer: sortedPool },
  openPool: { answer: openPool },
  openOptions: { answer: () => chrome.runtime.openOptionsPage() },
  status: { answer: () => connect().then(({ port, version, byCode }) => ({ port, version, byCode })) },
  expectSite: { answer: expectSite },
  pair: { answer: ({ code }) => pairByCode(code) },
  topics: { answer: () => call("topics") },
  lessons: { answer: () => call("lessons") },
  explain: { answer: (body) => call("explain", body) },
  correct: teaching("corrections"),
  removeCorrections: teaching("corrections/remove"),
  makeTopic: teaching("own-topics"),
  renameTopic: teaching("own-topics/rename"),
  removeTopic: teaching("own-topics/remove"),
  prefer: teaching("preferences"),
  importLessons: teaching("lessons"),
  undo: teaching("undo"),
};

/** Starts the daemon while the first page still loads, and gives the key by which a sidebar knows its content script. */
function wake() {
  // The search that follows reports any trouble.
  rememberedPairing().then((pairing) => (pairing ? null : connect().catch(() => null)));
  eraseUnwantedWords().catch(() => {});
  return navigator.locks.request("frameKey", async () => {
    const { frameKey } = await chrome.storage.local.get("frameKey");
    if (typeof frameKey === "string") return { frameKey };
    const made = { frameKey: crypto.randomUUID() };
    await chrome.storage.local.set(made);
    return made;
  });
}

/**
 * @param {{question: keyof Questions, body: never}} message
 * @param {chrome.runtime.MessageSender} sender
 */
async function answer({ question, body }, sender) {
  const handler = HANDLERS[question];
  const isPrivate = Boolean(sender.tab?.incognito);
  if (!handler.contentScripts && !sender.url?.startsWith(chrome.runtime.getURL(""))) throw new Refusal("Not allowed.");
  if (handler.stores && isPrivate) throw new Refusal("Sidecat stores nothing from a private window.");
  const work = new AbortController();
  const onRemoved = (/** @type {number} */ tabId) => tabId === sender.tab?.id && work.abort();
  chrome.tabs.onRemoved.addListener(onRemoved);
  try {
    return await handler.answer(body, isPrivate, work.signal, sender.tab?.id);
  } finally {
    chrome.tabs.onRemoved.removeListener(onRemoved);
  }
}

async function followSettings() {
  await chrome.action.setBadgeText({ text: (await loadSettings()).paused ? "off" : "" });
  await Promise.all([registerSites(), registerLearner(), eraseUnwantedWords().catch(() => {})]);
}

chrome.runtime.onMessage.addListener((message, sender, reply) => {
  answer(message, sender).then(
    (answer) => reply({ answer }),
    (error) => reply({ trouble: troubleOf(error) }),
  );
  return true;
});
chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === "install") chrome.runtime.openOptionsPage();
  followSettings();
});
chrome.permissions.onAdded.addListener(reopenPopup);
chrome.runtime.onStartup.addListener(followSettings);
// Learning waits for its own switch, so that a permission given later for another reason does not start it again.
chrome.permissions.onRemoved.addListener(async () => (await isLearningOn()) || saveSettings({ learning: false }));
chrome.permissions.onAdded.addListener(followGrant);
// A sidebar that was kept from the daemon tries again.
chrome.permissions.onAdded.addListener(announceTeaching);
// "For you" comes and goes with learning.
chrome.storage.local.onChanged.addListener(({ learning }) => {
  if (learning && learning.newValue !== learning.oldValue) announceTeaching();
});
onSettingsChange(followSettings);
