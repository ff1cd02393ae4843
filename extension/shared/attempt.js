// Runs an action of one of the extension's pages, and shows how it went in the page's #message.

import { button, byId, el, fill, troubleText } from "./dom.js";
import { troubleOf } from "./messages.js";

/** @import { Child } from "./dom.js" */

/** @typedef {{said: string, undo: () => Promise<unknown>}} Undoable */

const SHOWN_MS = 6000;
let timer = 0;
/** Oldest first. Undoing one offers the one before. @type {Undoable[]} */
const done = [];

/** @param {Child} content */
function show(content) {
  clearTimeout(timer);
  fill(byId("message"), content);
}

/** @param {string} sentence */
function showBriefly(sentence) {
  show(sentence && el("p", {}, sentence));
  timer = setTimeout(show, SHOWN_MS);
}

/** @param {unknown} error */
function showError(error) {
  show(Object.assign(troubleText(troubleOf(error)), { className: "bad" }));
}

/**
 * An Undo has no time limit.
 * @param {string} sentence
 */
function showWithUndo(sentence) {
  const close = button("✕", () => show(null), { className: "plain", ariaLabel: "Close" });
  show(el("p", { className: "row" }, el("span", { className: "grow" }, sentence), button("Undo", undoLast), close));
}

async function undoLast() {
  const last = /** @type {Undoable} */ (done.pop());
  show(null);
  try {
    await last.undo();
    if (done.length > 0) showWithUndo(`Undone. Before that: ${done.at(-1)?.said}`);
    else showBriefly("Undone.");
  } catch (error) {
    showError(error);
    // The daemon may only have been away.
    const again = () => done.push(last) && undoLast();
    byId("message").firstElementChild?.append(" ", button("Try again", again));
  }
}

/** @param {() => Promise<unknown>} action It may return a sentence to show, or an Undoable. */
export async function attempt(action) {
  try {
    const outcome = await action();
    if (!(outcome instanceof Object && "undo" in outcome))
      return showBriefly(typeof outcome === "string" ? outcome : "");
    const undoable = /** @type {Undoable} */ (outcome);
    done.push(undoable);
    showWithUndo(undoable.said);
  } catch (error) {
    showError(error);
  }
}
