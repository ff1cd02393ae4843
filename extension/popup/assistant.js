// The popup's main part: what this page is about, and which of its links to read.

import { attempt } from "../shared/attempt.js";
import { button, byId, fill, troubleText } from "../shared/dom.js";
import { isExcluded, isLearningOn, setExcluded } from "../shared/learning.js";
import { ask, troubleOf } from "../shared/messages.js";
import { loadSettings, onSettingsChange } from "../shared/settings.js";
import { hostOf } from "../shared/visits.js";
import { drawLinks, initViews } from "./links.js";
import { capturePage, markLinks, stepThroughMarks } from "./tab.js";
import { drawTopics } from "./topics.js";

/** @param {chrome.tabs.Tab} tab */
async function assist(tab) {
  const source = await capturePage(tab);
  const isLearning = !tab.incognito && (await isLearningOn());
  const assistance = await ask("assist", { ...source, personal: isLearning });
  fill(byId("state"));
  byId("assistant").hidden = false;
  drawTopics(assistance.page, tab.incognito, () => assist(tab));
  await markLinks(tab, drawLinks(assistance, { source: source.url, isLearning }));
}

/** @param {chrome.tabs.Tab} tab */
async function start(tab) {
  fill(byId("state"), "Reading this page…");
  try {
    await assist(tab);
  } catch (error) {
    const trouble = troubleOf(error);
    const mayPass = trouble.fix.includes("`sidecat");
    fill(byId("state"), troubleText(trouble), mayPass && button("Try again", () => start(tab)));
  }
}

/** @param {chrome.tabs.Tab} tab */
async function drawLearning(tab) {
  const [isOn, { excludedSites }] = [await isLearningOn(), await loadSettings()];
  const url = tab.url ?? "";
  const site = excludedSites.find((excluded) => isExcluded(url, [excluded]));
  byId("learning").hidden = tab.incognito || (isOn && !/^https?:/.test(url));
  byId("learning").textContent = isOn ? `${site ? "Learn from" : "Never learn from"} this site` : "Learn my interests…";
  byId("learning").onclick = isOn ? () => attempt(() => setExcluded(site ?? hostOf(url), !site)) : openInterests;
}

function openInterests() {
  chrome.tabs.create({ url: chrome.runtime.getURL("interests/interests.html") });
}

/** @param {chrome.tabs.Tab} tab */
export function initAssistant(tab) {
  start(tab);
  initViews();
  drawLearning(tab);
  onSettingsChange(() => drawLearning(tab));
  Object.assign(byId("interests"), { hidden: tab.incognito, onclick: openInterests });
  addEventListener("keydown", (event) => {
    if (!event.altKey || (event.key !== "ArrowDown" && event.key !== "ArrowUp") || byId("assistant").hidden) return;
    event.preventDefault();
    stepThroughMarks(tab, event.key === "ArrowDown" ? 1 : -1);
  });
}
