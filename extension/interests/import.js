// Starting the profile from the titles in the browser's history.

import { attempt } from "../shared/attempt.js";
import { byId, inputById } from "../shared/dom.js";
import { ask, Refusal } from "../shared/messages.js";
import { counted } from "../shared/wording.js";

const HISTORY = /** @type {chrome.permissions.Permissions} */ ({ permissions: ["history"] });
const DAYS = 180;
const MOST_PAGES = 20_000;
const AT_A_TIME = 200;

/** The permission is held only for as long as it takes to read the titles. */
async function recentPages() {
  if (!(await chrome.permissions.request(HISTORY)))
    throw new Refusal("The browser did not let Sidecat read its history.");
  try {
    const startTime = Date.now() - DAYS * 86_400_000;
    const items = await chrome.history.search({ text: "", startTime, maxResults: MOST_PAGES });
    return items.flatMap(({ url, title, lastVisitTime }) =>
      url && title ? [{ url: url.slice(0, 4000), title, time: Math.floor((lastVisitTime ?? startTime) / 1000) }] : [],
    );
  } finally {
    await chrome.permissions.remove(HISTORY).catch(() => {});
  }
}

/** @param {() => Promise<void>} redraw */
async function importTitles(redraw) {
  const pages = await recentPages();
  const also_forgotten = inputById("also-forgotten").checked;
  let [added, forgotten, isStopped] = [0, 0, false];
  byId("stop").onclick = () => {
    isStopped = true;
  };
  [byId("importing").hidden, inputById("import").disabled] = [false, true];
  try {
    for (let done = 0; done < pages.length && !isStopped; done += AT_A_TIME) {
      Object.assign(byId("progress"), { max: pages.length, value: done });
      byId("progress-words").textContent = `${done.toLocaleString("en")} of ${counted(pages.length, "title")}`;
      const answer = await ask("learnTitles", { pages: pages.slice(done, done + AT_A_TIME), also_forgotten });
      [added, forgotten] = [added + answer.added, forgotten + answer.forgotten];
    }
  } finally {
    [byId("importing").hidden, inputById("import").disabled] = [true, false];
    await redraw();
  }
  const leftOut = forgotten ? ` Left out ${counted(forgotten, "page")} that you had forgotten.` : "";
  return `${isStopped ? "Stopped. " : ""}Learned from ${counted(added, "new page")} in the browser’s history.${leftOut}`;
}

/** @param {() => Promise<void>} redraw */
export function initImport(redraw) {
  byId("import").onclick = () => {
    [byId("consent").hidden, inputById("also-forgotten").checked] = [false, false];
  };
  byId("decline").onclick = () => {
    byId("consent").hidden = true;
  };
  byId("agree").onclick = () => {
    byId("consent").hidden = true;
    attempt(() => importTitles(redraw));
  };
}
