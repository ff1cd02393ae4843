// The page assistant's answers. Whatever a page's script reports, this is where it is decided what may be kept.

import { engineFor, isSearchAddress } from "../search/reading/engines.js";
import { ALL_SITES, isExcluded, isLearningOn } from "../shared/learning.js";
import { Refusal } from "../shared/messages.js";
import { loadSettings } from "../shared/settings.js";
import { call } from "./daemon.js";

/** @import { Choice, PageQuestions } from "../page/messages.js" */
/** @import { Handlers } from "../shared/messages.js" */

const LEARNER = { id: "learner", matches: ALL_SITES.origins, js: ["page/content.js"] };
// Links may be opened in tabs long before they are read.
const MOST_CHOICES = 30;

/** Whether an address may be learned from, as far as the extension knows. The daemon has further rules. */
async function fitness() {
  const { excludedSites, sites } = await loadSettings();
  return (/** @type {string} */ address) => {
    if (!URL.canParse(address) || isExcluded(address, excludedSites)) return false;
    // A result page is no reading, and its address holds the query.
    const [url, engine] = [new URL(address), engineFor(new URL(address))];
    return (engine.id === "custom" && !sites.includes(url.origin)) || !isSearchAddress(engine, url);
  };
}

/** @param {string} url */
async function isWanted(url) {
  return (await isLearningOn()) && !(await loadSettings()).paused && (await fitness())(url);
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
    answer: async (body, isPrivate) => (!isPrivate && (await isLearningOn()) ? call("for-you", body) : { for_you: [] }),
  },
  mayLearn: {
    contentScripts: true,
    stores: true,
    answer: async ({ url }) => ({ wanted: (await isWanted(url)) && !(await call("history/check", { url })).skipped }),
  },
  learn: {
    contentScripts: true,
    stores: true,
    async answer({ url, html }) {
      if (!(await isWanted(url))) return;
      const ledHere = (/** @type {Choice} */ choice) => choice.followed.url.split("#")[0] === url.split("#")[0];
      const choices = await changeChoices((choices) => choices.filter((choice) => !ledHere(choice)));
      await call("history/add", { url, html, choice: choices.find(ledHere) });
    },
  },
  followed: {
    contentScripts: true,
    stores: true,
    async answer(choice) {
      if (await isWanted(choice.source)) await changeChoices((choices) => [choice, ...choices]);
    },
  },
  learnTitles: {
    stores: true,
    async answer({ pages }) {
      if (!(await isLearningOn())) throw new Refusal("Learning is off.");
      const isFit = await fitness();
      return call("history/import", { pages: pages.filter(({ url }) => isFit(url)) });
    },
  },
  findReading: { answer: (body) => call("history/find", body) },
  readingTopics: { answer: (body) => call("history/topics", body) },
  exportReading: { answer: () => call("history/export", {}) },
  forget: { answer: (body) => changeChoices(() => []).then(() => call("history/forget", body)) },
};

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
