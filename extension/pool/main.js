// The full-tab view: every result seen for one query, beside a treemap of their topics.

import "../shared/double-clicks.js";
import { attempt } from "../shared/attempt.js";
import { button, byId, download, el, fill, titleLink } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { ALL, findRow, keysOf } from "../shared/rows.js";
import { TreeView } from "../shared/tree-view.js";
import { drawTreemap } from "../shared/treemap.js";
import { counted, sourcesOf, topicName } from "../shared/wording.js";
import { FORMATS, recordsOf } from "./formats.js";

/** @import { Sorted, TreeNode } from "../shared/messages.js" */
/** @import { Tile } from "../shared/treemap.js" */

/** @type {Sorted | null} */
let sorted = null;
let selection = ALL;
const tree = new TreeView(byId("tree"), select);

/** @param {string} key */
function select(key) {
  selection = key;
  draw();
  scrollTo(0, 0);
}

/** @param {ReturnType<typeof recordsOf>[number]} record */
function resultItem(record) {
  const details = [record.site, sourcesOf(record), record.topics.map(topicName).join(", ")];
  return el(
    "li",
    { dir: "auto" },
    el("div", { className: "title" }, titleLink(record)),
    el("small", { className: "faint" }, details.filter(Boolean).join(" · ")),
    el("p", {}, record.snippet),
  );
}

function draw() {
  if (!sorted) return;
  const { pool, answer } = sorted;
  const row = findRow(answer.tree, selection);
  const records = recordsOf(sorted, row?.results ?? [...pool.results.keys()]);
  /** @type {(node: TreeNode) => Tile} */
  const tileOf = (node) => ({
    name: node.name,
    size: node.results.length,
    selected: node === row,
    onSelect: () => select(node === row ? ALL : keysOf(node)[0]),
    children: node.children.map(tileOf),
  });
  const engines = [...new Set(records.flatMap(({ sources }) => sources.map(({ engine }) => engine)))];
  fill(byId("query"), pool.query);
  fill(
    byId("summary"),
    `${counted(records.length, "result")}${row ? ` in ${row.name}` : ""}, from ${engines.join(", ")}`,
  );
  fill(byId("results"), ...records.map(resultItem));
  const exports = FORMATS.map(({ name, ending, type, write }) =>
    button(name, () => download(`sidecat-results.${ending}`, type, write(records, pool.query))),
  );
  fill(byId("exports"), el("span", { className: "faint" }, `Export ${row ? "these" : "all"} as`), ...exports);
  tree.draw(answer, selection);
  drawTreemap(byId("map"), answer.tree.map(tileOf));
}

function load() {
  attempt(async () => {
    sorted = await ask("pool", { id: location.hash.slice(1) });
    draw();
  });
}

addEventListener("resize", draw);
addEventListener("keydown", ({ key }) => key === "Escape" && select(ALL));
// Other tabs may have added to the pool meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || load());
load();
