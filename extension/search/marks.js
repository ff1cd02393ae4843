// The attributes on the engine's own elements. page.css gives them their effect.

/** @import { FoundResult } from "./reading/read-page.js" */

/** Sets an attribute on exactly the elements given, and takes it off those that had it before. */
export class Mark {
  /** @type {Map<Element, string>} */
  #marked = new Map();

  /** @param {string} attribute */
  constructor(attribute) {
    this.attribute = attribute;
  }

  /** @param {[Element, string][]} values */
  set(values) {
    const wanted = new Map(values);
    for (const element of this.#marked.keys()) if (!wanted.has(element)) element.removeAttribute(this.attribute);
    for (const [element, value] of wanted) {
      if (element.getAttribute(this.attribute) !== value) element.setAttribute(this.attribute, value);
    }
    this.#marked = wanted;
  }
}

// Room for an engine's sticky search bar.
const CLEAR_OF_HEADER = 120;

/** Hides results, and scrolls so that the first one left is not buried under ads and answer boxes. */
export class PageFilter {
  #mark = new Mark("data-sidecat-hidden");
  /** @type {number | null} */
  #scrollBefore = null;

  /**
   * @param {FoundResult[]} results
   * @param {boolean[]} hidden
   * @param {"toMatch" | "back" | null} scroll
   */
  apply(results, hidden, scroll) {
    if (scroll === "toMatch") this.#scrollBefore ??= scrollY;
    const parts = results.flatMap((result, index) => (hidden[index] ? result.parts : []));
    this.#mark.set(parts.map((part) => [part, ""]));
    const match = results.find((_, index) => !hidden[index]);
    if (scroll === "toMatch" && match) {
      const { top } = match.element.getBoundingClientRect();
      const isInView = top >= CLEAR_OF_HEADER / 2 && top <= innerHeight / 2;
      if (!isInView) scrollBy({ top: top - CLEAR_OF_HEADER, behavior: "instant" });
    } else if (scroll === "back" && this.#scrollBefore !== null) {
      scrollTo({ top: this.#scrollBefore, behavior: "instant" });
      this.#scrollBefore = null;
    }
  }
}
