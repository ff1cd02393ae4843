// The one-line form of the sidebar: as many of the best choices as fit.

import { chip, choiceChip } from "../shared/chips.js";
import { byId, el, refill } from "../shared/dom.js";
import { isAll, rowChoice } from "../shared/selection.js";

/** @import { TreeNode } from "../shared/messages.js" */
/** @import { Choice, Choices, Selection } from "../shared/selection.js" */

/**
 * The tree's top rows, but in place of one that holds most of the page, the rows that split it.
 * @param {TreeNode[]} tree
 * @param {number} total
 * @returns {TreeNode[]}
 */
function leadingRows(tree, total) {
  return tree.flatMap((node) => {
    if (node.kind === "more") return [];
    return node.children.length > 1 && node.results.length > 0.6 * total ? leadingRows(node.children, total) : [node];
  });
}

/**
 * By its rank in its own facet, so that the largest row and the largest kind both get a place.
 * @param {Choice} choice
 * @param {Choice[]} all
 */
function worthOf(choice, all) {
  const rank = all.filter((other) => other.facet === choice.facet && other.results.length > choice.results.length);
  if (choice.pinned || choice.facet === "muted") return 1;
  return -rank.length - (choice.facet === "site" || choice.key === "other" ? 2.5 : 0);
}

/**
 * @param {Choices | null} choices
 * @param {object} content
 * @param {number} content.total
 * @param {string} content.remark What to say where there is room.
 * @param {(selection: Selection) => void} content.onSelect
 */
export function drawStrip(choices, { total, remark, onSelect }) {
  const line = byId("strip-choices");
  const said = remark && el("span", { className: "faint one-line remark", title: remark }, remark);
  if (!choices) return void refill(line, said);
  const rows = leadingRows(choices.answer.tree, total);
  if (choices.row && !rows.includes(choices.row)) rows.push(choices.row);
  const offered = [...rows.map(rowChoice), ...choices.chips];
  const chips = offered.map((choice) => choiceChip("strip", choice, choices, onSelect));
  const all = chip({ id: "strip:all", name: "All", count: total, isChosen: isAll(choices.selection) }, () =>
    onSelect({}),
  );
  refill(line, all, ...chips, offered.length === 0 && said);
  const worth = offered.map((choice) => (choices.isChosen(choice) ? Infinity : worthOf(choice, offered)));
  if (line.scrollWidth <= line.clientWidth) return;
  for (const [index, element] of chips.entries()) element.hidden = worth[index] < Infinity;
  for (const index of [...offered.keys()].filter((index) => chips[index].hidden).sort((a, b) => worth[b] - worth[a])) {
    chips[index].hidden = false;
    chips[index].hidden = line.scrollWidth > line.clientWidth;
  }
  for (const element of chips) if (element.hidden) element.remove();
}
