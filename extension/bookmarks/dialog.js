// The organising page's one dialog.

import { button, byId, el, fill } from "../shared/dom.js";
import { folderPicker } from "./folder-picker.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * @template Value
 * @param {(value: Value) => unknown} action
 */
function closing(action) {
  return (/** @type {Value} */ value) => {
    dialog.close();
    action(value);
  };
}

/**
 * @param {string} title
 * @param {HTMLElement} body
 * @param {HTMLElement[]} buttons
 */
function show(title, body, ...buttons) {
  const cancel = button("Cancel", () => dialog.close());
  fill(dialog, el("h2", { className: "one-line" }, title), body, el("div", { className: "row" }, cancel, ...buttons));
  dialog.ariaLabel = title;
  dialog.showModal();
}

/**
 * @param {string} title
 * @param {Parameters<typeof folderPicker>} choosing
 */
export function pickFolder(title, ...[folders, onPick, onCreate]) {
  show(title, folderPicker(folders, closing(onPick), onCreate && closing(onCreate)));
}

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb
 * @param {() => unknown} action
 */
export function confirmThen(title, consequence, verb, action) {
  show(
    title,
    el("p", {}, consequence),
    button(verb, /** @type {() => void} */ (closing(action)), { className: "bad" }),
  );
}
