// The ⋯ beside each of the engine's results. The buttons lie over the page, so no node goes among the results.

import { bareElement, style } from "./frame.js";
import { boxOf, hasArea } from "./survey.js";

/** @import { FoundResult } from "./reading/read-page.js" */

export const HANDLE_SIZE = 26;

export class Handles {
  #host = Object.assign(bareElement({}), { id: "sidecat-menus" });
  #shadow = this.#host.attachShadow({ mode: "open" });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {FoundResult[]} */
  #results = [];
  #areAllShown = false;
  #current = -1;

  /**
   * @param {HTMLElement} root
   * @param {(result: number) => void} onOpen
   * @param {AbortSignal} signal
   */
  constructor(root, onOpen, signal) {
    this.onOpen = onOpen;
    root.append(this.#host);
    for (const type of ["pointerover", "focusin"]) {
      addEventListener(
        type,
        ({ target }) => {
          const at = resultAt(this.#results, /** @type {Node} */ (target));
          // The last one stays, so that the pointer can cross over to it.
          if (at >= 0 && at !== this.#current) this.#light(at);
        },
        { signal, passive: true },
      );
    }
  }

  /**
   * @param {FoundResult[]} results
   * @param {boolean} areAllShown Otherwise only the result under the pointer shows its button.
   * @param {string} colour
   */
  place(results, areAllShown, colour) {
    [this.#results, this.#areAllShown] = [results, areAllShown];
    const boxes = results.map(({ element }) => boxOf(element));
    const rightmost = document.documentElement.clientWidth + scrollX - HANDLE_SIZE - 2;
    for (const spare of this.#buttons.splice(results.length)) spare.remove();
    for (const [index, box] of boxes.entries()) {
      this.#buttons[index] ??= this.#shadow.appendChild(this.#button(index));
      this.#buttons[index].ariaLabel = `Why here, move or hide: ${results[index].title}`;
      style(this.#buttons[index], {
        display: hasArea(box) ? "block" : "none",
        left: Math.min(box.right + 2, rightmost),
        top: box.top,
        color: colour,
      });
    }
    this.#light(this.#current);
  }

  /** @param {number} current */
  #light(current) {
    this.#current = current;
    for (const [index, button] of this.#buttons.entries())
      style(button, { opacity: index === current ? "1" : this.#areAllShown ? "0.6" : "0" });
  }

  /** @param {number} index */
  #button(index) {
    const button = Object.assign(document.createElement("button"), { textContent: "⋯", title: "Sidecat: this result" });
    style(button, { position: "absolute", "z-index": "2", width: HANDLE_SIZE, height: HANDLE_SIZE, padding: 0 });
    style(button, {
      border: 0,
      "border-radius": "50%",
      background: "none",
      cursor: "pointer",
      font: "16px sans-serif",
    });
    button.onclick = (event) => event.isTrusted && this.onOpen(index);
    button.onfocus = () => this.#light(index);
    button.onpointerenter = () => {
      this.#light(index);
      style(button, { background: "#8883" });
    };
    button.onpointerleave = () => style(button, { background: "none" });
    return button;
  }
}

/**
 * The index of the result that holds a node, or -1.
 * @param {FoundResult[]} results
 * @param {Node} node
 */
export function resultAt(results, node) {
  return node instanceof Node ? results.findIndex(({ parts }) => parts.some((part) => part.contains(node))) : -1;
}
