// The sidebar's three forms: a card, a strip that opens the card, and a tab once it is closed.

import { byId } from "../shared/dom.js";

/** @import { FromSidebar, Shape } from "../search/messages.js" */

// Around an opened strip, for the card's shadow.
const SHADOW_ROOM = 16;

export class Shell {
  /** @type {Shape | null} */
  #shape = null;
  #isPointerInUse = false;

  /**
   * @param {(message: FromSidebar) => void} tell
   * @param {() => void} focusTree
   */
  constructor(tell, focusTree) {
    this.tell = tell;
    this.focusTree = focusTree;
    byId("reopen").onclick = () => tell({ type: "close", closed: false });
    byId("unfold").onclick = () => (this.#shape?.open ? this.shut() : this.open());
    // The strip has room for a problem, but not for its fix.
    byId("strip-choices").addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).matches(".remark")) this.open();
    });
    addEventListener("pointerdown", ({ target }) => {
      this.#isPointerInUse = true;
      // Beside the opened card the frame is see-through, and a click there is meant for the page.
      if (target === document.body || target === document.documentElement) this.shut();
    });
    addEventListener("keydown", () => (this.#isPointerInUse = false), { capture: true });
    const sizes = new ResizeObserver(() => this.reportSize());
    for (const part of document.querySelectorAll("#tab, #content, footer")) sizes.observe(part);
  }

  get showsCard() {
    return this.#shape?.form === "card" || Boolean(this.#shape?.open);
  }

  /**
   * @param {Shape} shape
   * @returns {boolean} Whether it is new.
   */
  takeShape(shape) {
    if (JSON.stringify(shape) === JSON.stringify(this.#shape)) return false;
    const [hadFocus, wasCard] = [document.hasFocus(), this.showsCard];
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    this.#shape = shape;
    const { form, floats, open, side, width, cardWidth } = shape;
    document.body.className = [form, side, floats && "floats", open && "open"].filter(Boolean).join(" ");
    // The frame itself is given its width only a moment later.
    document.body.style.width = form === "tab" ? "" : `${width}px`;
    byId("card").style.width = `${cardWidth}px`;
    byId("tab").hidden = form !== "tab";
    byId("strip").hidden = form !== "strip";
    byId("card").hidden = !this.showsCard;
    byId("strip-fold").hidden = !floats;
    byId("unfold").ariaExpanded = `${open}`;
    if (hadFocus && (!focused.checkVisibility() || (this.showsCard && !wasCard))) this.focus();
    return true;
  }

  open() {
    this.tell({ type: "close", closed: false });
    this.tell({ type: "open", open: true });
  }

  shut() {
    if (this.#shape?.open) this.tell({ type: "open", open: false });
  }

  /** A click wants to see its results. The keyboard is still in the tree, and has a key for going to them. */
  shutAfterClick() {
    if (this.#isPointerInUse) this.shut();
  }

  /** On the first thing that is there. */
  focus() {
    if (!this.showsCard) return byId(this.#shape?.form === "tab" ? "reopen" : "unfold").focus({ preventScroll: true });
    const first = /** @type {HTMLElement | null} */ (document.querySelector("#panel button, #notice button"));
    if (first) first.focus({ preventScroll: true });
    else this.focusTree();
  }

  reportSize() {
    const shape = this.#shape;
    // Until then the frame stays unseen.
    if (!shape || !document.querySelector("#tree > *, #notice > *")) return;
    const parts = [...document.querySelectorAll("#tab, #strip, #card > header, #content, #card > footer")];
    const height = parts.reduce(
      (sum, part) => sum + part.getBoundingClientRect().height,
      shape.open ? SHADOW_ROOM + 8 : 0,
    );
    this.tell({ type: "size", form: shape.form, width: byId("tab").offsetWidth, height: Math.ceil(height) });
  }
}
