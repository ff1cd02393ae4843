// The results of the selected row, from this page and from others, and what can be done with them.

import { button, byId, el, fill, titleLink } from "../shared/dom.js";
import { siteOf } from "../shared/urls.js";
import { counted, sourcesOf } from "../shared/wording.js";

/** @import { Sorted, TreeNode } from "../shared/messages.js" */
/** @import { Dropping } from "./dropping.js" */
/** @import { Teacher } from "./teacher.js" */

export class Listing {
  /** Under All the list would only repeat the page, so it waits to be opened. */
  #isOpen = { all: false, row: true };

  /**
   * @param {Teacher} teacher
   * @param {Dropping} dropping
   */
  constructor(teacher, dropping) {
    this.teacher = teacher;
    this.dropping = dropping;
  }

  /**
   * @param {Sorted} sorted
   * @param {TreeNode | null} row
   */
  draw(sorted, row) {
    const indexes = row?.results ?? [...sorted.pool.results.keys()];
    const under = row ? "row" : "all";
    const isOpen = this.#isOpen[under];
    const toggle = () => {
      this.#isOpen[under] = !isOpen;
      this.draw(sorted, row);
    };
    const words = isOpen ? `${counted(indexes.length, "result")} ▾` : "List or move results ▸";
    const focusedId = byId("listing").contains(document.activeElement) && document.activeElement?.id;
    fill(
      byId("listing"),
      el(
        "div",
        { className: "heading" },
        button(words, toggle, { id: "toggle-list", className: "plain", ariaExpanded: `${isOpen}` }),
        row && this.teacher.topicButton(row),
      ),
      isOpen && el("ul", {}, ...indexes.map((index) => this.#item(sorted, index, row?.reasons?.[index]))),
    );
    if (focusedId) document.getElementById(focusedId)?.focus();
  }

  /**
   * @param {Sorted} sorted
   * @param {number} index
   * @param {string} [reason] Why it is suggested.
   */
  #item(sorted, index, reason) {
    const result = sorted.pool.results[index];
    const isElsewhere = !sorted.places.includes(index);
    const details = [
      isElsewhere && sourcesOf(result),
      sorted.answer.results[index].correction && "your correction",
      siteOf(result),
    ];
    const ondragstart = (/** @type {DragEvent} */ event) => {
      this.dropping.carried = result;
      event.dataTransfer?.setData("application/x-sidecat", "result");
    };
    return el(
      "li",
      { className: "result", draggable: true, ondragstart },
      el(
        "div",
        { title: `${result.title}\n${result.snippet}` },
        el("div", { className: "one-line", dir: "auto" }, titleLink(result)),
        el("small", { className: "faint one-line" }, details.filter(Boolean).join(" · ")),
        reason && el("small", { className: "faint" }, reason),
      ),
      button("⋯", () => this.teacher.openMenu(sorted, index), {
        id: `menu-${index}`,
        className: "icon",
        title: "Why is it here? Move it",
        ariaLabel: `Why here, or move: ${result.title}`,
      }),
    );
  }
}
