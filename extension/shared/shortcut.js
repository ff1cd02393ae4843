// The keys that open the sidebar.

import { Refusal } from "./messages.js";

// As the manifest suggests them.
const POPUP_KEYS = "Alt+Shift+KeyK";
// What browsers and text fields do with these matters more.
const TAKEN = [
  /^(Ctrl|Meta)\+\w+$/,
  /^(Ctrl\+Shift|Shift\+Meta)\+(Key[ABCDGIJMNOPQRTVWZ]|Equal|Minus)$/,
  /^Alt\+(Key[DEF]|Digit\d|F4)$/,
  /\+(Arrow\w+|Home|End|PageUp|PageDown|Tab|Enter|Space|Backspace|Delete|Insert|Escape)$/,
  /^(Shift\+)?F(1|3|5|6|7|10|11|12)$/,
];

/**
 * A key press as the `shortcut` setting spells it. It names the physical key, since Alt changes the letter on a Mac.
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  const held = { Ctrl: event.ctrlKey, Alt: event.altKey, Shift: event.shiftKey, Meta: event.metaKey };
  return [...Object.entries(held).flatMap(([name, isDown]) => (isDown ? [name] : [])), event.code].join("+");
}

/** @param {string} shortcut */
export function shortcutName(shortcut) {
  return shortcut.replace(/Key|Digit/, "") || "None";
}

/**
 * Why these keys cannot be the shortcut, if they cannot.
 * @param {string} shortcut
 */
export function objectionTo(shortcut) {
  const name = shortcutName(shortcut);
  const advice = "Try Alt and Shift with a letter.";
  if (shortcut && !/^(Ctrl|Alt|Shift\+Meta|Meta)\+|\bF\d+$/.test(shortcut))
    return new Refusal(`${name} alone cannot be the shortcut.`, advice);
  if (shortcut === POPUP_KEYS) return new Refusal(`${name} opens Sidecat’s popup.`, "Try another letter.");
  return TAKEN.some((keys) => keys.test(shortcut)) ? new Refusal(`The browser needs ${name} itself.`, advice) : null;
}

/** @param {KeyboardEvent} event */
export function isTyping(event) {
  const [target] = event.composedPath();
  return target instanceof Element && target.matches(":read-write");
}

/**
 * @param {KeyboardEvent} event
 * @param {string} shortcut It may be one that an earlier release accepted.
 */
export function isShortcutPress(event, shortcut) {
  return shortcutOf(event) === shortcut && !isTyping(event) && !objectionTo(shortcut);
}
