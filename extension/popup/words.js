// "Words of this page": the ring that the daemon draws, and the uses of the word that is chosen in it.

import { moveByArrows } from "../shared/arrows.js";
import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { counted } from "../shared/wording.js";
import { callInPage, capturePage } from "./tab.js";

/** @import { Ring, RingWord, Use } from "../shared/api.js" */

const HINT =
  "The text runs clockwise from the top, and each word lies towards the parts that use it. Choose one to go there.";

/**
 * One at a time, or a quick second press could reach the page before the first.
 * @param {chrome.tabs.Tab} tab
 * @param {"show" | "clear"} name
 * @param {unknown} [argument]
 */
function inPage(tab, name, argument) {
  return navigator.locks.request(`uses ${tab.id}`, () => callInPage(tab, "page/uses.js", name, argument));
}

/** @param {Use} use */
function passage({ before, word, after }) {
  return [before.length > 24 ? `…${before.slice(-24).replace(/^\S*\s/, "")}` : before, el("mark", {}, word), after];
}

/**
 * @param {chrome.tabs.Tab} tab
 * @param {RingWord} chosen
 * @param {Element} group The word in the picture.
 * @returns {() => void} Goes to its next use.
 */
function listUses(tab, { word, count, uses }, group) {
  let current = -1;
  /** @param {number} index */
  function go(index) {
    current = index;
    for (const [at, ray] of group.querySelectorAll("line").entries()) ray.classList.toggle("current", at === index);
    for (const [at, row] of rows.entries()) row.ariaCurrent = `${at === index}`;
    rows[index].scrollIntoView({ block: "nearest" });
    attempt(async () => {
      const shown = await inPage(tab, "show", { uses, current: index });
      return shown?.answer || "The page does not show that passage now.";
    });
  }
  const rows = uses.map((use, index) =>
    fill(
      button("", () => go(index), { className: "one-line", dir: "auto" }),
      ...passage(use),
    ),
  );
  moveByArrows(rows);
  const some = uses.length < count ? `, of which ${uses.length} are listed` : "";
  const heading = el(
    "p",
    {},
    el("strong", {}, word),
    el("span", { className: "faint" }, ` ${counted(count, "use")}${some}`),
  );
  fill(byId("uses"), heading, el("div", {}, ...rows));
  return () => go((current + 1) % uses.length);
}

/**
 * @param {chrome.tabs.Tab} tab
 * @param {Ring} ring
 */
function drawRing(tab, { svg, words }) {
  const picture = document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
  const groups = [...picture.querySelectorAll("g")].filter((group) => group.matches(".word"));
  let next = () => {};
  for (const [index, group] of groups.entries()) {
    Object.assign(group, { role: "option", ariaSelected: "false" });
    const choose = () => {
      if (group.ariaSelected !== "true") next = listUses(tab, words[index], group);
      for (const other of groups) other.ariaSelected = `${other === group}`;
      next();
    };
    group.onclick = choose;
    group.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose();
    };
  }
  moveByArrows(groups, [...picture.querySelectorAll(".word text")]);
  fill(byId("ring"), Object.assign(picture, { role: "listbox", ariaLabel: "Words of this page" }));
  fill(byId("uses"), el("p", { className: "faint" }, HINT));
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  byId("words").hidden = !isOpen;
  fill(byId("show-words"), isOpen ? "‹ Topics and links" : "Words of this page").ariaExpanded = `${isOpen}`;
}

/** @param {chrome.tabs.Tab} tab */
async function open(tab) {
  setOpen(true);
  fill(byId("ring"));
  fill(byId("uses"), el("p", { className: "faint" }, "Reading this page…"));
  try {
    const ring = await ask("pageWords", await capturePage(tab));
    if (ring.words.length > 0) drawRing(tab, ring);
    else fill(byId("uses"), el("p", { className: "faint" }, "This page has too little text: no word comes twice."));
  } catch (error) {
    setOpen(false);
    throw error;
  }
}

/** @param {chrome.tabs.Tab} tab */
export function initWords(tab) {
  byId("show-words").onclick = () =>
    attempt(() => {
      if (byId("words").hidden) return open(tab);
      setOpen(false);
      return inPage(tab, "clear");
    });
}
