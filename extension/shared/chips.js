// Choices drawn as chips with counts: kinds, sites, what is muted, and the rows that stand in the strip.

import { el, refill } from "./dom.js";
import { counted } from "./wording.js";

/** @import { Choice, Choices, Selection } from "./selection.js" */

/**
 * @param {{id: string, name: string, count: number, isChosen: boolean, state?: string | false}} content
 * @param {() => void} onclick
 */
export function chip({ id, name, count, isChosen, state }, onclick) {
  const element = el(
    "button",
    { type: "button", id, className: `chip ${state || ""} ${count ? "" : "empty"}`, onclick, title: name },
    el("span", { className: "one-line", dir: "auto" }, name),
    el("span", { className: "count" }, ` ${state === "muted" ? "muted " : ""}${count}`),
  );
  element.ariaPressed = `${isChosen}`;
  element.ariaLabel = [name, state, counted(count, "result")].filter(Boolean).join(", ");
  element.dataset.choice = name;
  return element;
}

/**
 * @param {string} scope Keeps ids apart where a page draws a choice twice.
 * @param {Choice} choice
 * @param {Choices} choices
 * @param {(selection: Selection) => void} onSelect
 */
export function choiceChip(scope, choice, choices, onSelect) {
  const { facet, key, name, pinned } = choice;
  const state = facet === "muted" ? "muted" : pinned && "pinned";
  const element = chip(
    { id: `${scope}:${facet}:${key}`, name, count: choices.countOf(choice), isChosen: choices.isChosen(choice), state },
    () => onSelect(choices.toggled(choice)),
  );
  element.dataset.facet = facet;
  return element;
}

/**
 * @param {HTMLElement} element It has the class "chips".
 * @param {Choices} choices
 * @param {(selection: Selection) => void} onSelect
 */
export function drawChips(element, choices, onSelect) {
  refill(element, ...choices.chips.map((choice) => choiceChip(element.id, choice, choices, onSelect)));
}
