// Shows where a word is used: it colours every use, and scrolls to one. The page's own elements stay as they are.

import { drawnChildren } from "./capture.js";

/** @import { Use } from "../shared/api.js" */

const [ALL, CURRENT] = ["sidecat-uses", "sidecat-use"];

/** @param {string} text */
function squeezed(text) {
  return text.replace(/\s+/g, "");
}

/**
 * @param {Element} element
 * @returns {Text[]}
 */
function textsIn(element) {
  return [...drawnChildren(element)].flatMap((node) => {
    if (node instanceof Text) return node;
    return node instanceof HTMLElement && !node.matches("script, style, noscript, textarea") ? textsIn(node) : [];
  });
}

/**
 * Every place where one of the spellings stands as a whole word, with the text on either side.
 * @param {string[]} spellings
 */
function placesOf(spellings) {
  const texts = textsIn(document.body);
  const pieces = texts.map(({ data }) => squeezed(data));
  const whole = pieces.join("");
  const escaped = spellings
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[.+*?^$|()[\]{}\\]/g, "\\$&"));
  const letter = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]";
  const pattern = new RegExp(
    escaped.map((word) => (/^[\u2e80-\uffff]/.test(word) ? word : `(?<!${letter})${word}(?!${letter})`)).join("|"),
    "gu",
  );
  let offset = 0;
  return texts.flatMap((text, number) => {
    const start = offset;
    offset += pieces[number].length;
    return [...text.data.matchAll(pattern)].map(({ 0: word, index }) => {
      const [range, at] = [new Range(), start + squeezed(text.data.slice(0, index)).length];
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return {
        range,
        before: whole.slice(Math.max(at - 60, 0), at),
        after: whole.slice(at + word.length, at + word.length + 60),
      };
    });
  });
}

/**
 * How many characters two lists start alike with.
 * @param {string[]} one
 * @param {string[]} other
 */
function agreement(one, other) {
  const differing = one.findIndex((character, at) => character !== other[at]);
  return differing < 0 ? one.length : differing;
}

/** @param {KeyboardEvent} event */
function onKey({ key }) {
  if (key === "Escape") clear();
}

export function clear() {
  for (const name of [ALL, CURRENT]) CSS.highlights.delete(name);
  removeEventListener("keydown", onKey, true);
}

/**
 * The daemon read the page without its menus, so a use is found again by the words around it.
 * @param {{uses: Use[], current: number}} wanted
 * @returns {boolean} Whether that use is in view now.
 */
export function show({ uses, current }) {
  clear();
  const [places, use] = [placesOf([...new Set(uses.map(({ word }) => word))]), uses[current]];
  const [before, after] = [[...squeezed(use.before)].reverse(), [...squeezed(use.after)]];
  const fits = places.map(
    (place) => agreement(before, [...place.before].reverse()) + agreement(after, [...place.after]),
  );
  const best = Math.max(...fits);
  // A sentence may be repeated.
  const twinsBefore = uses
    .slice(0, current)
    .filter((other) => other.before === use.before && other.after === use.after);
  const fitting = places.filter((_, at) => fits[at] === best);
  const range = (fitting[twinsBefore.length] ?? fitting[0])?.range;
  if (!range) return false;
  CSS.highlights.set(ALL, new Highlight(...places.map((place) => place.range)));
  CSS.highlights.set(CURRENT, new Highlight(range));
  addEventListener("keydown", onKey, true);
  const parent = range.startContainer.parentElement;
  for (let folder = parent?.closest("details"); folder; folder = folder.parentElement?.closest("details"))
    folder.open = true;
  parent?.scrollIntoView({ block: "center", behavior: "instant" });
  // In a long paragraph, the word may still be far from the middle.
  const { top, height } = range.getBoundingClientRect();
  if (height > 0) scrollBy({ top: top - innerHeight / 2, behavior: "instant" });
  return height > 0;
}
