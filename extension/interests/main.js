// The Interests page: what the user has read, by topic, over time and by meaning.

import "../shared/double-clicks.js";
import { NO_ACCESS } from "../shared/access.js";
import { attempt } from "../shared/attempt.js";
import { button, byId, el, entry, fill, inputById, troubleText } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";
import { whenSlow } from "../shared/patience.js";
import { drawTreemap } from "../shared/treemap.js";
import { dayName, hostOf, webLink } from "../shared/visits.js";
import { counted, topicName } from "../shared/wording.js";
import { forget } from "./forget-dialog.js";
import { initForgetting } from "./forgetting.js";
import { initImport } from "./import.js";
import { drawMap } from "./map.js";
import { drawStream } from "./stream.js";
import { initSwitch } from "./switch.js";

/** @import { Match, Span } from "../shared/api.js" */
/** @import { Tile } from "../shared/treemap.js" */

const PAGE = 20;
const MOST_LISTED = 1000;

/** @type {{counts: Record<string, number>, stream: Span[]}} */
let overview = { counts: {}, stream: [] };
/** The chosen topic. "" is Other. @type {string | null} */
let topic = null;
let listed = PAGE;
let newestAsking = 0;
let drawings = 0;

function period() {
  const days = Number(inputById("period").value);
  return days ? { since: Math.round(new Date().setHours(24 - days * 24, 0, 0, 0) / 1000) } : {};
}

/** @param {string | null} path */
function select(path) {
  [topic, listed] = [path === topic ? null : path, PAGE];
  drawTopics();
  attempt(drawPages);
}

/**
 * Largest first.
 * @param {[string, number][]} counts Of the topics below the tiles' parent.
 * @param {number} depth
 * @returns {(Tile & {path: string})[]}
 */
function tilesOf(counts, depth) {
  const deepEnough = counts.filter(([path]) => path.split("/").length >= depth);
  return [...Map.groupBy(deepEnough, ([path]) => path.split("/", depth).join("/"))]
    .map(([path, within]) => ({
      path,
      name: topicName(path.slice(path.lastIndexOf("/") + 1)),
      size: within.reduce((sum, [, count]) => sum + count, 0),
      selected: path === topic,
      onSelect: () => select(path),
      children: tilesOf(within, depth + 1),
    }))
    .sort((a, b) => b.size - a.size);
}

function drawTopics() {
  const tiles = tilesOf(Object.entries(overview.counts), 1);
  const total = tiles.reduce((sum, { size }) => sum + size, 0);
  byId("total").textContent = counted(total, "page");
  byId("topics").hidden = byId("reading").hidden = overview.stream.length === 0;
  drawTreemap(byId("map"), tiles);
  const tops = tiles.map(({ path }) => path);
  drawStream(byId("stream"), overview.stream, tops, topic?.split("/")[0] ?? null, select);
  Object.assign(byId("filter"), { hidden: topic === null, textContent: `${topicName(topic ?? "")} ×` });
}

/** @param {Match} match */
function pageRow({ url, title, time, topic, passage }) {
  const pieces = passage.map((piece, place) => (place % 2 ? el("mark", {}, piece) : piece));
  const site = hostOf(url);
  const forgetPage = () => attempt(() => forget({ url }, `“${title || url}”`).finally(draw));
  const forgetSite = () => attempt(() => forget({ site }, `every page of ${site}`).finally(draw));
  return entry(
    el(
      "div",
      {},
      el("div", { className: "one-line", dir: "auto" }, webLink(title || url, url)),
      pieces.length > 0 && el("div", { className: "passage", dir: "auto" }, ...pieces),
    ),
    [site, topicName(topic), dayName(new Date(time))],
    button("Forget", forgetPage, { className: "plain", ariaLabel: `Forget ${title}` }),
    button("Forget site", forgetSite, { className: "plain", ariaLabel: `Forget all of ${site}` }),
  );
}

async function drawPages() {
  const asking = ++newestAsking;
  const query = inputById("query").value.slice(0, 600);
  const { pages } = await ask("findReading", { ...period(), query, topic, most: listed });
  if (asking !== newestAsking) return;
  const nothing = el("li", { className: "row faint" }, query ? "Nothing that you read is like that." : "No pages.");
  fill(byId("pages"), ...pages.map(pageRow), pages.length === 0 && nothing);
  byId("more").hidden = pages.length < listed || listed >= MOST_LISTED;
}

/**
 * The list and the form under the map are yet to be filled or moved while a drawing lasts.
 * @param {1 | -1} change
 */
function countDrawings(change) {
  drawings += change;
  byId("reading").ariaBusy = byId("forget").ariaBusy = String(drawings > 0);
}

async function draw() {
  countDrawings(1);
  try {
    overview = await whenSlow(ask("readingTopics", period()), (slow) => {
      fill(byId("trouble"), troubleText(slow)).hidden = false;
    });
    // The daemon may have been away when the words were switched off.
    await ask("eraseWords", {});
    drawTopics();
    fill(byId("trouble"), el("p", { className: "faint" }, "Nothing has been learned yet."));
    byId("trouble").hidden = overview.stream.length > 0;
    await drawPages();
    await drawMap();
  } catch (error) {
    const trouble = troubleOf(error);
    const again = trouble.problem !== NO_ACCESS.problem && button("Try again", () => location.reload());
    fill(byId("trouble"), troubleText(trouble), again).hidden = false;
  } finally {
    countDrawings(-1);
  }
}

let typing = 0;
byId("query").oninput = () => {
  clearTimeout(typing);
  listed = PAGE;
  byId("reading").scrollIntoView();
  typing = setTimeout(() => attempt(drawPages), 200);
};
byId("more").onclick = () => {
  listed = Math.min(listed + 100, MOST_LISTED);
  attempt(drawPages);
};
byId("period").onchange = draw;
byId("filter").onclick = () => select(null);
addEventListener("resize", drawTopics);
document.addEventListener("visibilitychange", () => document.hidden || draw());
chrome.permissions.onAdded.addListener(draw);
initSwitch(draw);
initImport(draw);
initForgetting(draw);
draw();
