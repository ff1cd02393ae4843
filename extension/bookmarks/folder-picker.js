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

/**
 * @param {Choice[]} folders
 * @param {(id: string) => unknown} onPick
 * @param {((name: string) => unknown) | null} onCreate
 */
export function folderPicker(folders, onPick, onCreate) {
  const label = onCreate ? "Find a folder, or name a new one" : "Find a folder";
  const box = el("input", { type: "search", placeholder: label, ariaLabel: label, maxLength: 200 });
  const choices = el("div", { className: "choices" });
  box.oninput = () => {
    const typed = box.value.trim();
    const words = typed.toLowerCase().split(/[\s/›]+/);
    const has = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
    const closeness = (/** @type {Choice} */ { name }) => Number(has(name)) + Number(isSameName(name, typed));
    const matches = folders
      .filter(({ name, above }) => has(`${above} ${name}`))
      .sort((a, b) => closeness(b) - closeness(a));
    const isNew = onCreate && typed && !matches.some(({ name }) => isSameName(name, typed));
    fill(
      choices,
      ...matches.slice(0, MOST_SHOWN).map((folder) => folderButton(folder, () => onPick(folder.id))),
      isNew && folderButton({ name: typed, above: "New folder" }, () => onCreate(typed)),
      matches.length > MOST_SHOWN && el("p", { className: "faint" }, "Type to find the others."),
      matches.length === 0 && !isNew && el("p", { className: "faint" }, "No folder has that name."),
    );
  };
  const picker = el("div", { className: "folder-picker" }, box, choices);
  picker.onkeydown = (event) => {
    const stops = [box, ...choices.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
    else if (event.key === "Enter" && event.target === box && box.value.trim()) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  box.dispatchEvent(new Event("input"));
  return picker;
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
