// "More results", which stands in the card, in the strip and at the end of the list.

import { fill } from "../shared/dom.js";

/** @import { MoreState } from "../shared/messages.js" */

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} noteLine
 * @param {MoreState} state
 */
export function drawMore(button, noteLine, { busy, available, note }) {
  const hadFocus = document.hasFocus() && document.activeElement === button;
  Object.assign(button, { hidden: !available && !busy, ariaDisabled: `${busy}` });
  if (noteLine.textContent !== note) fill(noteLine, note);
  // The note that says why the button went takes over its focus.
  if (hadFocus && button.hidden) Object.assign(noteLine, { tabIndex: -1 }).focus({ preventScroll: true });
}
