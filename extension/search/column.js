// Makes the column of results show a selection: hides the rest, folds the clutter, and leaves room for the results of
// other pages. All of it is done by attributes, which page.css gives their effect.

import { findClutter } from "./clutter.js";
import { Mark } from "./marks.js";
import { boxOf, outlineOf, withAncestors } from "./survey.js";

/** @import { Place } from "./placement.js" */
/** @import { Engine } from "./reading/engines.js" */
/** @import { FoundResult } from "./reading/read-page.js" */
/** @import { Outline } from "./survey.js" */

const BETWEEN_RESULTS = 28;
const UNDER_HEADER = 20;
const TAKES_SPACING = /^(inline-)?(block|flow-root|list-item|flex|grid|table)$/;

/**
 * The element or, for a table's row and the like, the nearest box around it that takes a margin.
 * @param {Element} element
 * @returns {Element}
 */
function blockAt(element) {
  const { parentElement } = element;
  return !parentElement || TAKES_SPACING.test(getComputedStyle(element).display) ? element : blockAt(parentElement);
}

/** @param {FoundResult[]} results */
function listOf(results) {
  const around = [...withAncestors([results[0].element])].slice(1);
  return blockAt(around.find((box) => results.every(({ element }) => box.contains(element))) ?? document.body);
}

/** A length that page.css gives to one element. */
class Spacing {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.mark = new Mark(`data-sidecat-${name}`);
  }

  /**
   * @param {Element} element
   * @param {number} pixels
   */
  set(element, pixels) {
    document.documentElement.style.setProperty(`--sidecat-${this.name}`, `${Math.round(pixels)}px`);
    this.mark.set([[element, ""]]);
  }
}

export class Column {
  /** Of the page as the engine drew it. @type {Outline | null} */
  outline = null;
  /** Where the results of other pages go. */
  roomTop = 0;
  /** Where the selection's first result is. */
  start = 0;
  #hiddenMark = new Mark("data-sidecat-hidden");
  #foldedMark = new Mark("data-sidecat-folded");
  #above = new Spacing("above");
  #below = new Spacing("below");
  #height = new Spacing("height");

  /** Gives the page back as the engine drew it. */
  restore() {
    for (const mark of [this.#hiddenMark, this.#foldedMark, this.#above.mark, this.#below.mark, this.#height.mark])
      mark.set([]);
  }

  /** @param {FoundResult[]} results */
  measure(results) {
    this.restore();
    this.outline = outlineOf(results);
  }

  /**
   * Straight after `measure`.
   * @param {FoundResult[]} results
   * @param {object} wanted
   * @param {boolean[]} wanted.hidden
   * @param {boolean} wanted.isSelection
   * @param {number} wanted.room The height of the results of other pages.
   * @param {Place | null} wanted.place The sidebar's.
   * @param {Engine} wanted.engine
   */
  narrow(results, { hidden, isSelection, room, place, engine }) {
    const kept = results.filter((_, index) => !hidden[index]).flatMap(({ parts }) => parts);
    const gone = results.filter((_, index) => hidden[index]).flatMap(({ parts }) => parts);
    const { outline } = this;
    const list = outline && (isSelection || room > 0) ? listOf(results) : null;
    const strip = place?.form === "strip" ? place : null;
    if (outline && list && isSelection) {
      const clutter = findClutter(kept, list, outline, strip, engine);
      this.#foldedMark.set(clutter.map((element) => [element, ""]));
    }
    this.#hiddenMark.set(gone.map((part) => [part, ""]));
    if (!outline || !list) return;

    const padding = Number.parseFloat(getComputedStyle(list).paddingTop);
    const natural = kept.length > 0 ? boxOf(kept[0]).top : boxOf(list).top + padding;
    const push = isSelection
      ? Math.max(0, Math.max(strip?.bottom ?? 0, outline.headerEnd) + UNDER_HEADER - natural)
      : 0;
    this.start = this.roomTop = natural + push;
    const above = push + (kept.length > 0 ? 0 : room);
    if (above > 0) this.#above.set(list, padding + above);
    const last = kept.at(-1);
    if (last && room > 0) {
      const anchor = blockAt([...withAncestors([last])].find((box) => box.parentElement === list) ?? last);
      this.#below.set(anchor, BETWEEN_RESULTS + room);
      this.roomTop = boxOf(anchor).bottom + BETWEEN_RESULTS;
    }
    if (isSelection) this.#keepFooterDown(list, outline.column.right - outline.column.left);
  }

  /**
   * Under a short selection the footer would rise into the sidebar.
   * @param {Element} list
   * @param {number} width
   */
  #keepFooterDown(list, width) {
    const lane = [...withAncestors([list])].findLast(({ clientWidth }) => clientWidth > 0 && clientWidth < width + 120);
    if (lane && lane !== document.documentElement) this.#height.set(lane, innerHeight - boxOf(lane).top);
  }
}
