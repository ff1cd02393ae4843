// What the lists of taught things share.

import { attempt } from "../shared/attempt.js";
import { byId, el, fill } from "../shared/dom.js";
import { ask } from "../shared/messages.js";

/** @import { Change } from "../shared/api.js" */

/**
 * Says how a call that teaches went, and offers its Undo.
 * @param {Promise<{change: Change}>} call
 * @param {string} said
 */
export function teach(call, said) {
  return attempt(async () => {
    const { change } = await call;
    return { said, undo: () => ask("undo", { change }) };
  });
}

/**
 * @param {string} id
 * @param {HTMLElement[]} rows
 * @param {string} whenEmpty
 */
export function list(id, rows, whenEmpty) {
  fill(byId(id), ...rows, rows.length === 0 && el("li", { className: "row faint" }, whenEmpty));
}
