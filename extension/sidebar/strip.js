// The one-line form of the sidebar: as many of the best choices as fit.

import { chip, choiceChip } from "../shared/chips.js";
import { byId, el, fill, refill } from "../shared/dom.js";
import { isAll, rowChoice } from "../shared/selection.js";
import { NO_MORE } from "../shared/wording.js";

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
  const rivals = all.filter(({ facet }) => facet === choice.facet).sort((a, b) => b.results.length - a.results.length);
  if (choice.pinned || choice.facet === "muted") return 1;
  return -rivals.indexOf(choice) - (choice.facet === "site" || choice.key === "other" ? 2.5 : 0);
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
  const [note, rest] = [byId("strip-note"), fill(byId("strip-rest"))];
  note.classList.remove("unseen");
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
  const overflows = () => line.scrollWidth > line.clientWidth;
  // That there are no more results stays true, and is said at the list's end too, so it gives way to the choices.
  note.classList.toggle("unseen", overflows() && note.textContent === NO_MORE);
  if (!overflows()) return;
  fill(rest, `+${chips.length}`);
  for (const [index, element] of chips.entries()) element.hidden = worth[index] < Infinity;
  for (const index of [...offered.keys()].filter((index) => chips[index].hidden).sort((a, b) => worth[b] - worth[a])) {
    chips[index].hidden = false;
    chips[index].hidden = overflows();
  }
  const leftOut = chips.filter(({ hidden }) => hidden);
  for (const element of leftOut) element.remove();
  fill(rest, leftOut.length > 0 && `+${leftOut.length}`);
}
