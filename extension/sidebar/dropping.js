// Dropping a result on a topic, whether it was picked up on the page or in the sidebar's own list.

import { topicOf } from "../shared/rows.js";

/** @import { Result } from "../shared/messages.js" */
/** @import { TreeView } from "../shared/tree-view.js" */

export class Dropping {
  /** Picked up in the sidebar's own list. @type {Result | null} */
  carried = null;

  /**
   * @param {TreeView} tree
   * @param {(result: Result, topic: string) => void} onDrop
   */
  constructor(tree, onDrop) {
    this.tree = tree;
    this.onDrop = onDrop;
    for (const type of ["dragenter", "dragover", "drop"]) {
      addEventListener(type, (event) => {
        const target = /** @type {Element} */ (event.target);
        if (this.carried && this.hover(this.carried, target, type === "drop")) event.preventDefault();
      });
    }
    addEventListener("dragend", () => {
      this.carried = null;
      this.end();
    });
  }

  /**
   * @param {Result} result
   * @param {Element | null} element
   * @param {boolean} dropped
   * @returns {boolean} Whether the element is in a row that takes results.
   */
  hover(result, element, dropped) {
    this.end();
    const node = chrome.extension.inIncognitoContext ? null : this.tree.nodeAt(element);
    const topic = node ? topicOf(node) : undefined;
    if (topic === undefined) return false;
    if (dropped) this.onDrop(result, topic);
    else element?.closest('[role="treeitem"]')?.classList.add("target");
    return true;
  }

  end() {
    document.querySelector(".target")?.classList.remove("target");
  }
}
