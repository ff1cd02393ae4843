// The first thing a new user sees: what is connected, and what is missing.

import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill, inputById, troubleText } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";

/** @import { Trouble } from "../shared/messages.js" */

/**
 * @param {boolean} isFine
 * @param {Trouble} words
 * @param {HTMLElement} [action]
 */
function check(isFine, words, action) {
  const sign = el("span", { className: `sign ${isFine ? "good" : "bad"}`, role: "img" }, isFine ? "✓" : "✕");
  sign.ariaLabel = isFine ? "Fine" : "Missing";
  return el("li", { className: "row" }, sign, Object.assign(troubleText(words), { className: "grow" }), action);
}

/** @param {() => void} onConnected */
export function initConnection(onConnected) {
  const { content_scripts: scripts, host_permissions: hosts } = chrome.runtime.getManifest();
  const access = { origins: [...hosts, ...(scripts?.[0].matches ?? [])] };
  let isConnected = false;

  async function daemonCheck() {
    try {
      const { port, version, byCode } = await ask("status", {});
      isConnected = true;
      onConnected();
      const how = byCode ? "paired by code" : "started by the browser when needed";
      return check(true, { problem: "The daemon is connected.", fix: `Version ${version}, port ${port}, ${how}.` });
    } catch (error) {
      isConnected = false;
      byId("by-code").setAttribute("open", "");
      return check(false, troubleOf(error), button("Check again", draw));
    }
  }

  async function draw() {
    const [daemon, { origins = [] }] = await Promise.all([daemonCheck(), chrome.permissions.getAll()]);
    // Not permissions.contains, which in Chromium leaves out the content script's hosts.
    const mayRead = origins.includes("*://*/*") || access.origins.every((pattern) => origins.includes(pattern));
    const allow = button("Allow", () => chrome.permissions.request(access).then(draw));
    fill(
      byId("checks"),
      daemon,
      mayRead
        ? check(true, { problem: "Sidecat may read result pages.", fix: "" })
        : check(false, { problem: "The browser keeps Sidecat from some result pages.", fix: "" }, allow),
      isConnected && mayRead && check(true, { problem: "All set.", fix: "Search for “jaguar” on your usual engine." }),
    );
  }

  byId("pair").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      await ask("pair", { code: inputById("code").value });
      inputById("code").value = "";
      await draw();
      return "Paired.";
    });
  };
  addEventListener("focus", draw);
  draw();
}
