// The popup's main part: what this page is about, and which of its links to read.

import { NO_ACCESS } from "../shared/access.js";
import { attempt } from "../shared/attempt.js";
import { button, byId, fill, troubleText } from "../shared/dom.js";
import { isLearningOn } from "../shared/learning.js";
import { ask, troubleOf } from "../shared/messages.js";
import { whenSlow } from "../shared/patience.js";
import { drawAllLinks, drawLinks, initViews } from "./links.js";
import { interceptLinks, openBeside } from "./opening.js";
import { capturePage, markLinks, stepThroughMarks } from "./tab.js";
import { drawTopics } from "./topics.js";

/** @import { Link } from "../shared/api.js" */

/** @type {Link[]} */
let suggested = [];

/** @param {chrome.tabs.Tab} tab */
async function assist(tab) {
  const source = await capturePage(tab);
  const isLearning = !tab.incognito && (await isLearningOn());
  const question = { ...source, personal: isLearning };
  const assistance = await whenSlow(ask("assist", { ...question, quick: true }), (trouble) =>
    fill(byId("state"), troubleText(trouble)),
  );
  fill(byId("state"));
  byId("assistant").hidden = false;
  drawTopics(assistance.page, tab.incognito, () => assist(tab));
  suggested = drawLinks(assistance, isLearning);
  drawAllLinks(assistance, false);
  await markLinks(tab, suggested);
  if (assistance.left_out > 0) drawAllLinks(await ask("assist", question), true);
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
    if (trouble.problem === NO_ACCESS.problem) chrome.permissions.onAdded.addListener(() => start(tab));
  }
}

/**
 * @param {chrome.tabs.Tab} tab
 * @param {string} url
 * @param {boolean} active
 */
function follow(tab, url, active) {
  const followed = suggested.find((link) => link.url === url);
  const passed = suggested.filter((link) => link !== followed);
  // It is sent first, because the new tab closes the popup. The background drops it unless learning is on.
  if (followed && !tab.incognito) ask("followed", { source: tab.url ?? "", followed, passed });
  return attempt(() => openBeside(tab, url, active));
}

/**
 * The page's mark has the focus only in the page, so here the same link takes it, and Enter follows that.
 * @param {chrome.tabs.Tab} tab
 * @param {1 | -1} direction
 */
async function step(tab, direction) {
  const url = await stepThroughMarks(tab, direction);
  byId("show-suggested").click();
  [...byId("suggested").querySelectorAll("a")].find(({ href }) => href === url)?.focus();
}

/** @param {chrome.tabs.Tab} tab */
export function initAssistant(tab) {
  start(tab);
  initViews();
  interceptLinks(tab, (url, active) => follow(tab, url, active));
  addEventListener("keydown", (event) => {
    if (!event.altKey || (event.key !== "ArrowDown" && event.key !== "ArrowUp") || byId("assistant").hidden) return;
    event.preventDefault();
    step(tab, event.key === "ArrowDown" ? 1 : -1);
  });
}
