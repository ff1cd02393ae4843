// What a selection, and muting, leave of a search: on the page itself, and from other pages.

import { isAll } from "../shared/selection.js";
import { counted } from "../shared/wording.js";

/** @import { Others } from "../search/messages.js" */
/** @import { Sorted } from "../shared/messages.js" */
/** @import { Choices } from "../shared/selection.js" */

/**
 * @param {Sorted} sorted
 * @param {Choices} choices
 * @param {{showsMuted: boolean, listsOthers: boolean}} wishes
 */
export function narrowingOf({ pool, answer, places }, choices, { showsMuted, listsOthers }) {
  const isSelection = !isAll(choices.selection);
  const muted = [...answer.results.keys()].filter((index) => answer.results[index].muted);
  // Muting never leaves a blank page.
  const isAllMuted = places.every((place) => muted.includes(place));
  const folded = showsMuted || isAllMuted ? [] : muted;
  const total = answer.results.length - folded.length;
  const shown = isSelection ? choices.results : choices.results.filter((index) => !folded.includes(index));
  // A page that the engine lists twice counts once.
  const hidden = places.map((place, at) => !shown.includes(place) || (isSelection && places.indexOf(place) < at));
  const elsewhere = shown.filter((index) => !places.includes(index));
  const listed = isSelection || listsOthers ? elsewhere : [];
  /** @type {Others} */
  const others = {
    results: listed.map((index) => ({ index, result: pool.results[index] })),
    unlisted: elsewhere.length - listed.length,
    summary: isSelection ? `${choices.name}: ${shown.length} of ${counted(answer.results.length, "result")}` : "",
  };
  return { hidden, others: isSelection || elsewhere.length > 0 ? others : null, shown, total, muted, isAllMuted };
}
