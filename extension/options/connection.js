// The first thing a new user sees: what is connected, and what is missing.

import { NO_ACCESS } from "../shared/access.js";
import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill, inputById, troubleText, withCode } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";
import { whenSlow } from "../shared/patience.js";
import { whenChanged } from "./redrawing.js";

/** @import { Trouble } from "../shared/messages.js" */

/** @typedef {{isConnected: boolean, needsNoCode?: boolean, words: Trouble}} DaemonState */

const ENGINE_PAGES = { origins: chrome.runtime.getManifest().content_scripts?.[0].matches ?? [] };
const PAIRING_STEPS = [
  "Run `sidecat pair` in a terminal.",
  "Paste the code that it prints here, and press Pair.",
  "Run `sidecat setup --autostart`, so that the daemon runs after each login.",
];

/**
 * @param {boolean} isFine
 * @param {Trouble} words
 * @param {HTMLElement | false} [action]
 */
function check(isFine, words, action) {
  const sign = el("span", { className: `sign ${isFine ? "good" : "bad"}`, role: "img" }, isFine ? "✓" : "✕");
  sign.ariaLabel = isFine ? "Fine" : "Missing";
  return el("li", { className: "row" }, sign, Object.assign(troubleText(words), { className: "grow" }), action);
}

/** @returns {Promise<DaemonState>} */
async function daemonState() {
  try {
    const { port, version, byCode } = await ask("status", {});
    const how = byCode ? "paired by code" : "started by the browser when needed";
    const words = { problem: "The daemon is connected.", fix: `Version ${version}, port ${port}, ${how}.` };
    return { isConnected: true, needsNoCode: !byCode, words };
  } catch (error) {
    return { isConnected: false, words: troubleOf(error) };
  }
}

/** Not permissions.contains, which in Chromium leaves out the content script's hosts. */
async function mayReadEngines() {
  const { origins = [] } = await chrome.permissions.getAll();
  return (
    origins.some((pattern) => pattern.endsWith("://*/*")) ||
    ENGINE_PAGES.origins.every((pattern) => origins.includes(pattern))
  );
}

/** @param {() => void} onConnected */
export function initConnection(onConnected) {
  let checks = 0;
  const draw = whenChanged((/** @type {DaemonState & {mayRead: boolean}} */ state) => {
    const { isConnected, needsNoCode, words, mayRead } = state;
    const allow = button("Allow", () => chrome.permissions.request(ENGINE_PAGES));
    fill(
      byId("checks"),
      check(isConnected, words, !isConnected && words.problem !== NO_ACCESS.problem && button("Check again", checkAll)),
      mayRead
        ? check(true, { problem: "Sidecat may read result pages.", fix: "" })
        : check(false, { problem: "The browser keeps Sidecat from some result pages.", fix: "" }, allow),
      isConnected && mayRead && check(true, { problem: "All set.", fix: "Search for “jaguar” on your usual engine." }),
    );
    fill(byId("how-to-pair"), ...PAIRING_STEPS.map((step) => el("li", {}, ...withCode(step))));
    if (/\bcode\b/.test(words.fix) && !isConnected) byId("by-code").setAttribute("open", "");
    // After pairing it stays open, since its last step is yet to be taken.
    if (needsNoCode) byId("by-code").removeAttribute("open");
  });

  async function checkAll() {
    const number = ++checks;
    const mayRead = await mayReadEngines();
    const drawIfLatest = (/** @type {DaemonState} */ state) => number === checks && draw({ ...state, mayRead });
    const state = await whenSlow(daemonState(), (words) => drawIfLatest({ isConnected: false, words }));
    drawIfLatest(state);
    if (state.isConnected) onConnected();
  }

  byId("pair").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      await ask("pair", { code: inputById("code").value });
      inputById("code").value = "";
      await checkAll();
      return "Paired.";
    });
  };
  addEventListener("focus", checkAll);
  chrome.permissions.onAdded.addListener(checkAll);
  chrome.permissions.onRemoved.addListener(checkAll);
  checkAll();
}
