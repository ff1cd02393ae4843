// The results in view as a compact list, for the keyboard and for dragging, and what can be done with the selection.

import { button, byId, el, refill, titleLink } from "../shared/dom.js";
import { siteOf } from "../shared/urls.js";
import { sourcesOf } from "../shared/wording.js";

/** @import { Sorted } from "../shared/messages.js" */
/** @import { Choices } from "../shared/selection.js" */
/** @import { Dropping } from "./dropping.js" */
/** @import { Teacher } from "./teacher.js" */

export class Listing {
  /** The list would only repeat the page, so it waits to be opened, unless it has reasons to give. */
  #isOpen = { plain: false, withReasons: true };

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
   * @param {Choices} choices
   * @param {number[]} indexes
   */
  draw(sorted, choices, indexes) {
    const reasons = choices.row?.reasons;
    const manner = reasons ? "withReasons" : "plain";
    const isOpen = this.#isOpen[manner];
    const toggle = () => {
      this.#isOpen[manner] = !isOpen;
      this.draw(sorted, choices, indexes);
    };
    refill(
      byId("listing"),
      el(
        "div",
        { className: "heading" },
        button("List results", toggle, { id: "toggle-list", className: "plain", ariaExpanded: `${isOpen}` }),
        this.teacher.preferButton(choices),
      ),
      isOpen && el("ul", {}, ...indexes.map((index) => this.#item(sorted, index, reasons?.[index]))),
    );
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
      Object.values(sorted.answer.results[index].taught ?? {}).some(({ by }) => by === "page") && "your correction",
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
        ariaLabel: `Why here, move or hide: ${result.title}`,
      }),
    );
  }
}
