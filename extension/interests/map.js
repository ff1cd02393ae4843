// The map of all that was read.

import { attempt } from "../shared/attempt.js";
import { byId } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { MapView } from "../shared/page-map.js";

const MOST_BY_MEANING = 100;

/** @param {string} query */
async function findByMeaning(query) {
  /** @type {string[]} */
  let found = [];
  await attempt(async () => {
    const { pages } = await ask("findReading", { query: query.slice(0, 600), most: MOST_BY_MEANING });
    found = pages.map(({ url }) => url);
  });
  return found;
}

const view = new MapView(byId("page-map"), "page", findByMeaning);
let newestAsking = 0;

export async function drawMap() {
  const asking = ++newestAsking;
  const map = await ask("readingMap", {});
  if (asking !== newestAsking) return;
  byId("mapped").hidden = map.pages.length === 0;
  view.draw(map);
}
