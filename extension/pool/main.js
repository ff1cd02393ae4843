// The full-tab view: every result seen for one search, beside its topics and kinds, and a treemap of them.

import "../shared/double-clicks.js";
import { attempt } from "../shared/attempt.js";
import { onTeaching } from "../shared/changes.js";
import { drawChips } from "../shared/chips.js";
import { button, byId, download, el, fill, titleLink } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { ALL, findRow } from "../shared/rows.js";
import { Choices, isAll, namesIn, rowChoice } from "../shared/selection.js";
import { TreeView } from "../shared/tree-view.js";
import { drawTreemap } from "../shared/treemap.js";
import { counted, sourcesOf, topicName } from "../shared/wording.js";
import { FORMATS, fileName, recordsOf } from "./formats.js";

/** @import { Sorted, TreeNode } from "../shared/messages.js" */
/** @import { Choice, Selection } from "../shared/selection.js" */
/** @import { Tile } from "../shared/treemap.js" */

/** @type {Sorted | null} */
let sorted = null;
/** @type {Selection} */
let selection = {};
const tree = new TreeView(byId("tree"), selectRow);

/** @param {Selection} wanted */
function select(wanted) {
  selection = wanted;
  draw();
  scrollTo(0, 0);
}

/** @param {string} key */
function selectRow(key) {
  const row = sorted && findRow(sorted.answer.tree, key);
  select(sorted && row ? new Choices(sorted.answer, selection).toggled(rowChoice(row)) : {});
}

/**
 * @param {ReturnType<typeof recordsOf>[number]} record
 * @param {string} [link]
 */
function resultItem(record, link) {
  const details = [record.site, record.kinds.join(", "), record.topics.map(topicName).join(", "), sourcesOf(record)];
  return el(
    "li",
    { dir: "auto" },
    el("div", { className: "title" }, titleLink({ ...record, link })),
    el("small", { className: "faint" }, details.filter(Boolean).join(" · ")),
    el("p", {}, record.snippet),
  );
}

/**
 * The tree's rows, or the kinds if those hold more of the results.
 * @param {Choices} choices
 * @returns {Tile[]}
 */
function tilesOf(choices) {
  const { answer, chips } = choices;
  /** @type {(choice: Choice, children?: TreeNode[]) => Tile} */
  const tileOf = (choice, children = []) => ({
    name: choice.name,
    size: choice.results.length,
    selected: choices.isChosen(choice),
    onSelect: () => select(choices.toggled(choice)),
    children: children.map(rowTile),
  });
  const rowTile = (/** @type {TreeNode} */ node) => tileOf(rowChoice(node), node.children);
  const kinds = chips.filter(({ facet }) => facet === "kind");
  const [inRows, inKinds] = [answer.tree, kinds].map((parts) => new Set(parts.flatMap(({ results }) => results)).size);
  const tiles = inKinds > inRows ? kinds.map((kind) => tileOf(kind)) : answer.tree.map(rowTile);
  const rest = answer.results.length - Math.max(inRows, inKinds);
  if (tiles.length === 0 || rest === 0) return tiles;
  return [...tiles, { name: "The rest", size: rest, selected: false, onSelect: () => select({}), children: [] }];
}

function draw() {
  if (!sorted) return;
  const { pool, answer } = sorted;
  const choices = new Choices(answer, selection);
  selection = choices.selection;
  const results = recordsOf(sorted, choices.results);
  const engines = [...new Set(results.flatMap(({ sources }) => sources.map(({ engine }) => engine)))];
  const count = counted(results.length, "result");
  fill(byId("query"), pool.query);
  fill(byId("summary"), `${count}${choices.name && ` in ${choices.name}`}, from ${engines.join(", ")}`);
  fill(byId("results"), ...results.map((record, at) => resultItem(record, pool.results[choices.results[at]].link)));

  const listing = { query: pool.query, selection: choices.name || null, results };
  const exports = FORMATS.map(({ name, ending, type, write }) =>
    button(name, () => download(`${fileName(listing)}.${ending}`, type, write(listing))),
  );
  fill(
    byId("exports"),
    el("span", { className: "faint" }, `Export ${isAll(selection) ? "all" : "these"} as`),
    ...exports,
  );

  const countOf = (/** @type {TreeNode | null} */ node) =>
    node ? choices.countOf(rowChoice(node)) : answer.results.length;
  tree.draw(answer, isAll(selection) ? ALL : (selection.row ?? ""), countOf);
  drawChips(byId("chips"), choices, select);
  fill(byId("about"), answer.about && `About ${topicName(answer.about)}`);
  const tiles = tilesOf(choices);
  byId("map").hidden = tiles.length === 0;
  drawTreemap(byId("map"), tiles);
}

function load() {
  attempt(async () => {
    sorted = await ask("pool", { id: location.hash.slice(1), selected: namesIn(selection) });
    draw();
  });
}

addEventListener("resize", draw);
addEventListener("keydown", ({ key }) => key === "Escape" && select({}));
// Other tabs may have added to the pool meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || load());
onTeaching(load);
const { fullView } = /** @type {{fullView?: {id: string, selection: Selection}}} */ (
  await chrome.storage.session.get("fullView")
);
if (fullView?.id === location.hash.slice(1)) selection = fullView.selection;
load();
