// The page assistant's answers. Whatever a page's script reports, this is where it is decided what may be kept.

import { tabShowsPassword } from "../page/passwords.js";
import { engineFor, isSearchAddress } from "../search/reading/engines.js";
import { announceTeaching } from "../shared/changes.js";
import { areWordsLeft, isExcluded, isLearningOn } from "../shared/learning.js";
import { Refusal } from "../shared/messages.js";
import { loadSettings, saveSettings } from "../shared/settings.js";
import { byAddress } from "../shared/urls.js";
import { call } from "./daemon.js";

/** @import { PageQuestions } from "../page/messages.js" */
/** @import { Choice } from "../shared/api.js" */
/** @import { Handlers } from "../shared/messages.js" */

const LEARNER = { id: "learner", matches: ["*://*/*"], js: ["page/content.js"] };
// Links may be opened in tabs long before they are read.
const MOST_CHOICES = 30;

/** Why an address may not be learned from, as far as the extension knows. The daemon has further rules. */
async function objections() {
  const { excludedSites, sites } = await loadSettings();
  return (/** @type {string} */ address) => {
    const url = URL.parse(address);
    if (!url || isExcluded(address, excludedSites)) return "a site that you excluded";
    const engine = engineFor(url);
    const isEngine = engine.id !== "custom" || sites.includes(url.origin);
    return isEngine && isSearchAddress(engine, url) ? "a search" : null;
  };
}

/** @param {string} url */
async function whyUnwanted(url) {
  if (!(await isLearningOn())) return "learning is off";
  return (await loadSettings()).paused ? "Sidecat is paused" : (await objections())(url);
}

/**
 * A choice waits in storage.session, which is in memory, until the page that it led to has been read.
 * @param {(choices: Choice[]) => Choice[]} change
 * @returns {Promise<Choice[]>} As they were before.
 */
function changeChoices(change) {
  return navigator.locks.request("choices", async () => {
    const choices = /** @type {Choice[]} */ ((await chrome.storage.session.get({ choices: [] })).choices);
    await chrome.storage.session.set({ choices: change(choices).slice(0, MOST_CHOICES) });
    return choices;
  });
}

/** @type {Handlers<PageQuestions>} */
export const PAGE_HANDLERS = {
  assist: { answer: (body, _, tabClosed) => call("assist", body, tabClosed) },
  forYou: {
    answer: async (body, isPrivate) =>
      !isPrivate && (await isLearningOn()) ? call("for-you", body) : { for_you: [], read: [] },
  },
  mayLearn: {
    contentScripts: true,
    stores: true,
    answer: async (page) => ({ skipped: (await whyUnwanted(page.url)) ?? (await call("history/check", page)).skipped }),
  },
  tabShowsPassword: {
    contentScripts: true,
    answer: async (_, _isPrivate, _tabClosed, tabId = 0) => ({ shown: await tabShowsPassword(tabId) }),
  },
  learn: {
    contentScripts: true,
    stores: true,
    async answer({ url, html }) {
      if (await whyUnwanted(url)) return;
      const ledHere = (/** @type {Choice} */ choice) => byAddress(choice.followed.url) === byAddress(url);
      const choices = await changeChoices((choices) => choices.filter((choice) => !ledHere(choice)));
      await navigator.locks.request("words", { mode: "shared" }, async () => {
        const { rememberWords, holdsWords } = await loadSettings();
        if (rememberWords && !holdsWords) await saveSettings({ holdsWords: true });
        await call("history/add", { url, html, choice: choices.find(ledHere), remember_words: rememberWords });
      });
    },
  },
  unlearn: { contentScripts: true, stores: true, answer: ({ url }) => call("history/forget", { url }) },
  followed: {
    contentScripts: true,
    stores: true,
    async answer(choice) {
      if (!(await whyUnwanted(choice.source))) await changeChoices((choices) => [choice, ...choices]);
    },
  },
  learnTitles: {
    stores: true,
    async answer({ pages, also_forgotten }) {
      if (!(await isLearningOn())) throw new Refusal("Learning is off.");
      const objectionTo = await objections();
      return call("history/import", { pages: pages.filter(({ url }) => !objectionTo(url)), also_forgotten });
    },
  },
  findReading: { answer: (body) => call("history/find", body) },
  readingTopics: { answer: (body) => call("history/topics", body) },
  readingMap: { answer: (body, _, tabClosed) => call("history/map", body, tabClosed) },
  pageWords: { answer: (body, _, tabClosed) => call("page/words", body, tabClosed) },
  exportReading: { answer: () => call("history/export", {}) },
  countWords: { answer: () => call("history/words") },
  eraseWords: { answer: eraseUnwantedWords },
  countStored: { answer: (body) => call("history/count", body) },
  forget: {
    async answer(body) {
      await changeChoices(() => []);
      return call("history/forget", body).finally(announceTeaching);
    },
  },
};

/** It waits for the pages that are on their way. If the daemon is away, the next search tries again. */
export function eraseUnwantedWords() {
  return navigator.locks.request("words", async () => {
    if (!(await areWordsLeft())) return;
    await call("history/forget-words", {});
    await saveSettings({ holdsWords: false });
  });
}

/** Runs the learner on the pages that load from now on, or stops it. */
export function registerLearner() {
  return navigator.locks.request("learner", async () => {
    const ids = [LEARNER.id];
    const [isOn, registered] = [await isLearningOn(), await chrome.scripting.getRegisteredContentScripts({ ids })];
    if (isOn && registered.length === 0) await chrome.scripting.registerContentScripts([LEARNER]);
    if (isOn || registered.length === 0) return;
    await chrome.scripting.unregisterContentScripts({ ids });
    await changeChoices(() => []);
  });
}
