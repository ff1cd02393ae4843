// A list of folders that narrows as the user types, and offers to make the one that is not there.

import { el, fill } from "../shared/dom.js";
import { isSameName, nameOf } from "./catalogue.js";

/** `above` is the path of the folders around it. @typedef {{id: string, name: string, above: string}} Choice */

const MOST_SHOWN = 200;

/**
 * @param {{name: string, above: string}} choice
 * @param {() => unknown} onclick
 */
export function folderButton({ name, above }, onclick) {
  return el(
    "button",
    { type: "button", className: "folder-choice", title: [above, name].filter(Boolean).join(" › "), onclick },
    el("span", { className: "folder-icon" }),
    el("bdi", { className: "one-line" }, name),
    el("span", { className: "faint one-line" }, ` ${above}`),
  );
}

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/**
 * 3 for the very name, 2 if each typed word starts a word of the name, 1 if each is somewhere in the path, else 0.
 * @param {Choice} choice
 * @param {string} typed
 */
function closeness({ name, above }, typed) {
  if (isSameName(name, typed)) return 3;
  const path = `${above} ${name}`.toLowerCase();
  if (
    !typed
      .toLowerCase()
      .split(/[\s/›]+/)
      .every((part) => path.includes(part))
  )
    return 0;
  const starts = (/** @type {string} */ text, /** @type {string} */ start) =>
    wordsOf(text).some((word) => word.startsWith(start));
  const words = wordsOf(typed);
  return words.every((word) => starts(path, word)) && starts(name, words.at(-1) ?? "") ? 2 : 1;
}

/**
 * The focus stays in the box. The arrow keys move a mark, and Enter takes the marked folder.
 * @param {Choice[]} folders
 * @param {(id: string) => unknown} onPick
 * @param {((name: string) => unknown) | null} onCreate
 */
export function folderPicker(folders, onPick, onCreate) {
  const label = onCreate ? "Find a folder, or name a new one" : "Find a folder";
  const box = el("input", {
    type: "search",
    placeholder: label,
    ariaLabel: label,
    maxLength: 200,
    role: "combobox",
    ariaExpanded: "true",
  });
  const choices = el("div", { id: "folder-choices", className: "choices", role: "listbox", ariaLabel: "Folders" });
  box.setAttribute("aria-controls", choices.id);
  /** @type {HTMLButtonElement[]} */
  let options = [];
  let marked = -1;

  /** @param {number} index */
  function mark(index) {
    marked = index;
    for (const [at, option] of options.entries()) option.ariaSelected = `${at === index}`;
    box.setAttribute("aria-activedescendant", options[index]?.id ?? "");
    options[index]?.scrollIntoView({ block: "nearest" });
  }

  box.oninput = () => {
    const typed = box.value.trim();
    const {
      1: loose = [],
      2: close = [],
      3: exact = [],
    } = Object.groupBy(folders, (folder) => (typed ? closeness(folder, typed) : 2));
    const buttons = (/** @type {Choice[]} */ some) =>
      some.slice(0, MOST_SHOWN).map((folder) => folderButton(folder, () => onPick(folder.id)));
    const isNew = onCreate && typed && exact.length === 0;
    const made = isNew ? [folderButton({ name: typed, above: "New folder" }, () => onCreate(typed))] : [];
    made[0]?.classList.add("new");
    // "Eat" is more likely a new folder than a way to write "Recreation".
    options = [...buttons([...exact, ...close]), ...made, ...buttons(loose)];
    for (const [at, option] of options.entries())
      Object.assign(option, { id: `folder-choice-${at}`, role: "option", tabIndex: -1 });
    fill(
      choices,
      ...options,
      Math.max(close.length, loose.length) > MOST_SHOWN && el("p", { className: "faint" }, "Type to find the others."),
      options.length === 0 && el("p", { className: "faint" }, "No folder has that name."),
    );
    mark(typed ? 0 : -1);
  };
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || event.altKey || !(step || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (step) mark(Math.min(Math.max(marked + step, 0), options.length - 1));
    else options[marked]?.click();
  };
  box.dispatchEvent(new Event("input"));
  return el("div", { className: "folder-picker" }, box, choices);
}

/**
 * @param {import("./catalogue.js").Catalogue} catalogue
 * @param {string} id
 * @returns {Choice}
 */
export function choiceOf(catalogue, id) {
  const names = catalogue.lineage(id).map(nameOf);
  return { id, name: names.pop() ?? "", above: names.join(" › ") };
}
