// The frame that continues the engine's list with the results of other pages and engines.

import { Frame, style } from "./frame.js";
import { HANDLE_SIZE } from "./handles.js";
import { holderOf } from "./look.js";
import { boxOf } from "./survey.js";

/** @import { MoreState } from "../shared/messages.js" */
/** @import { Look } from "./look.js" */
/** @import { FromOthers, Others, ToOthers } from "./messages.js" */
/** @import { FoundResult } from "./reading/read-page.js" */
/** @import { Box } from "./survey.js" */

const CONTENT = { page: "sidebar/others.html", title: "Sidecat: results from other pages" };

export class OthersFrame {
  /** What the page must leave free for it. */
  height = 0;
  /** Made when it is first needed, which most searches never come to. @type {Frame<ToOthers, FromOthers> | null} */
  #frame = null;
  /** @type {MoreState | null} */
  #more = null;
  /** At first that of the last line alone, so that the pager does not move when the frame has loaded. */
  #contentHeight = 46;
  #listed = "";

  /**
   * @param {HTMLElement} root
   * @param {Promise<{frameKey: string}>} key
   * @param {(message: FromOthers) => void} listener
   */
  constructor(root, key, listener) {
    this.make = () => {
      /** @type {Frame<ToOthers, FromOthers>} */
      const frame = new Frame(CONTENT, key, (message) => {
        if (message.type === "size") this.#contentHeight = message.height;
        listener(message);
      });
      frame.host.id = "sidecat-others";
      if (this.#more) frame.setState({ type: "more", state: this.#more });
      root.prepend(frame.host);
      return frame;
    };
  }

  /**
   * While the page is as the engine drew it.
   * @param {Others} others
   * @param {FoundResult[]} results The page's own, to line up with.
   * @param {Box} column
   * @param {{look: Look, shortcut: string}} manner
   */
  list(others, results, column, manner) {
    const titles = results.slice(0, 5).map((result) => boxOf(holderOf(result, "title") ?? result.element).left);
    const indent = Math.max(0, Math.min(...titles) - column.left);
    const width = Math.min(column.right + HANDLE_SIZE + 2, document.documentElement.clientWidth) - column.left;
    this.#frame ??= this.make();
    this.#frame.setDark(manner.look.dark);
    style(this.#frame.host, { left: column.left, width, height: this.#contentHeight, "z-index": "1" });
    this.height = this.#contentHeight;
    const message = { type: /** @type {const} */ ("list"), others, width, indent, ...manner };
    // The page is measured again whenever it changes, and a list that is drawn anew loses a half-made click.
    const listed = JSON.stringify(message);
    if (listed !== this.#listed) this.#frame.setState(message);
    this.#listed = listed;
  }

  /** @param {number} top */
  showAt(top) {
    if (this.#frame) style(this.#frame.host, { top, visibility: "visible" });
  }

  hide() {
    this.height = 0;
    if (this.#frame) style(this.#frame.host, { top: 0, height: 0, visibility: "hidden" });
  }

  /** @param {MoreState} state */
  showMore(state) {
    this.#more = state;
    this.#frame?.setState({ type: "more", state });
  }

  focus() {
    this.#frame?.focus();
    this.#frame?.send({ type: "focus" });
  }
}
