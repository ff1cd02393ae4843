// A list of topics that narrows as the user types.

import { button, el, fill } from "./dom.js";
import { topicName } from "./wording.js";

/**
 * @param {string[]} topics Paths, likeliest first; "" is Other.
 * @param {(topic: string) => void} onPick
 */
export function topicPicker(topics, onPick) {
  const choices = el("div", { className: "choices" });
  const box = el("input", { type: "search", placeholder: "Move to…", ariaLabel: "Move to which topic" });
  box.oninput = () => {
    const words = box.value.toLowerCase().split(/[\s/›]+/);
    const matches = [...new Set(topics)].filter((path) =>
      words.every((word) => topicName(path).toLowerCase().includes(word)),
    );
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
