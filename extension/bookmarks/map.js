// The map of all the bookmarks. It is drawn when asked for, since each bookmark has to be read once.

import { byId, fill } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { MapView } from "../shared/page-map.js";
import { answerOf } from "./asking.js";
import { showProgress, whileBusy } from "./busy.js";

const view = new MapView(byId("page-map"), "bookmark");

/** @param {boolean} isShown */
function setShown(isShown) {
  byId("page-map").hidden = !isShown;
  fill(byId("show-map"), isShown ? "Hide the map" : "Show the map").ariaExpanded = `${isShown}`;
}

async function show() {
  await whileBusy("Reading your bookmarks", async (signal) => {
    const map = await answerOf(ask("mapBookmarks", {}), showProgress, signal);
    if (!map) return;
    if (map.pages.length === 0) return "There are no bookmarks to put on a map.";
    view.draw(map);
    setShown(true);
  });
  byId("show-map").focus();
}

export function initMap() {
  byId("show-map").onclick = () => (byId("page-map").hidden ? show() : setShown(false));
}
