// The other sites on which searches are sorted.

import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill, inputById } from "../shared/dom.js";
import { Refusal } from "../shared/messages.js";
import { switchSiteOff, switchSiteOn } from "../shared/own-sites.js";
import { loadSettings, onSettingsChange, patternFor } from "../shared/settings.js";
import { whenChanged } from "./redrawing.js";

/** @typedef {{origin: string, isAllowed: boolean}} Site */

/** @param {Site} site */
function siteRow({ origin, isAllowed }) {
  return el(
    "li",
    { className: "row" },
    el("span", { className: "grow one-line" }, origin),
    !isAllowed && button("Allow access", () => attempt(() => switchSiteOn(origin)), { className: "plain" }),
    button("Switch off", () => attempt(() => switchSiteOff(origin)), { className: "plain" }),
  );
}

const drawRows = whenChanged((/** @type {Site[]} */ sites) => fill(byId("sites"), ...sites.map(siteRow)));

/** One at a time, so that the last state is drawn last. */
function draw() {
  return navigator.locks.request("site rows", async () => {
    const rows = (await loadSettings()).sites.map(async (origin) => ({
      origin,
      isAllowed: await chrome.permissions.contains({ origins: [patternFor(origin)] }),
    }));
    drawRows(await Promise.all(rows));
  });
}

async function addSite() {
  const typed = inputById("site").value.trim();
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || /[*%]/.test(url.hostname))
    throw new Refusal("That is not a web address.");
  await switchSiteOn(url.origin);
  inputById("site").value = "";
}

export function initSites() {
  byId("add-site").onsubmit = (event) => {
    event.preventDefault();
    attempt(addSite);
  };
  onSettingsChange(draw);
  chrome.permissions.onAdded.addListener(draw);
  chrome.permissions.onRemoved.addListener(draw);
  draw();
}
