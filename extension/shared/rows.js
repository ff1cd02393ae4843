// The rows of a topic tree, and how a row is found again in the next answer.

/** @import { TreeNode } from "./messages.js" */

export const ALL = "all";

/**
 * Everything a row stands for, narrowest first. Rows merge and split as results arrive, but these names last.
 * @param {TreeNode} node
 * @returns {string[]}
 */
export function keysOf(node) {
  // Two groups may share a topic, so a group goes by its phrase alone.
  if (node.kind === "group") return [`group:${node.label ?? node.name}`];
  if (node.kind === "more") return [`more:${node.children[0].name}`];
  const topics = (node.paths ?? []).map((path) => `topic:${path}`).reverse();
  const own = node.kind === "other" || node.kind === "languages" ? [node.kind] : topics;
  return node.label ? [...own, `group:${node.label}`] : own;
}

/**
 * @param {TreeNode[]} nodes
 * @returns {TreeNode[]}
 */
export function everyRow(nodes) {
  return nodes.flatMap((node) => [node, ...everyRow(node.children)]);
}

/**
 * @param {TreeNode[]} tree
 * @param {string} key
 */
export function findRow(tree, key) {
  return everyRow(tree).find((node) => keysOf(node).includes(key));
}

/**
 * The topic that a result dropped on this row goes to: "" for Other, and undefined where the row is no topic.
 * @param {TreeNode} node
 */
export function topicOf(node) {
  return node.kind === "other" ? "" : node.paths?.at(-1);
}
