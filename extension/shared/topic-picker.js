// A list of topics that narrows as the user types.

import { button, el, fill } from "./dom.js";
import { topicName } from "./wording.js";

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The topics whose words start with those typed. First come those of that very name, then those whose own name
 * matches, and last those that match only through their parent.
 * @param {string[]} topics
 * @param {string} text
 */
function matching(topics, text) {
  const typed = wordsOf(text);
  const fits = (/** @type {string[]} */ words) => typed.every((start) => words.some((word) => word.startsWith(start)));
  /** @param {string} path */
  const distance = (path) => {
    const own = wordsOf(topicName(path.split("/").at(-1) ?? ""));
    if ([own, wordsOf(path)].some((words) => `${words}` === `${typed}`) && typed.length > 0) return 0;
    return fits(own) ? (own[0]?.startsWith(typed[0] ?? "") ? 1 : 2) : 3;
  };
  const found = topics.filter((path) => fits(wordsOf(topicName(path))));
  return typed.length > 0 ? found.sort((a, b) => distance(a) - distance(b)) : found;
}

/**
 * @param {string[]} topics Paths, likeliest first; "" is Other.
 * @param {(topic: string) => void} onPick
 */
export function topicPicker(topics, onPick) {
  const choices = el("div", { className: "choices" });
  const box = el("input", { type: "search", placeholder: "Move to…", ariaLabel: "Move to which topic" });
  box.oninput = () => {
    const matches = matching([...new Set(topics)], box.value);
    fill(choices, ...matches.map((path) => button(topicName(path), () => onPick(path))));
    if (matches.length === 0) fill(choices, el("p", { className: "faint" }, "No topic has that name."));
  };
  box.onkeydown = (event) => {
    const first = choices.querySelector("button");
    if (event.key === "Enter" && box.value.trim()) first?.click();
    else if (event.key === "ArrowDown") first?.focus();
    else return;
    event.preventDefault();
  };
  choices.onkeydown = (event) => {
    const at = /** @type {Element} */ (event.target);
    const next = { ArrowDown: at.nextElementSibling, ArrowUp: at.previousElementSibling ?? box }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  };
  box.dispatchEvent(new Event("input"));
  return { box, choices };
}
