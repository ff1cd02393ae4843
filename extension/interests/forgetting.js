// Forgetting and exporting.

import { attempt } from "../shared/attempt.js";
import { byId, download, inputById } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { forget } from "./forget-dialog.js";
import { typedSite } from "./switch.js";

/** @import { Forget } from "../shared/api.js" */

/**
 * A local midnight, in seconds.
 * @param {string} day
 * @param {number} hours 24 for the day's end.
 */
function midnight(day, hours) {
  return Math.max(new Date(`${day}T00:00`).setHours(hours) / 1000, 1);
}

/** @returns {[Forget, string]} With its name, for the question. */
function chosen() {
  const { value, selectedOptions } = /** @type {HTMLSelectElement} */ (byId("what"));
  if (value === "everything") return [{ everything: true }, "all of your reading"];
  if (value === "site") return [{ site: typedSite("forget-site") }, `every page of ${typedSite("forget-site")}`];
  if (value === "days") {
    const [first, last] = [inputById("first-day").value, inputById("last-day").value];
    return [{ since: midnight(first, 0), until: midnight(last, 24) }, `what you read from ${first} to ${last}`];
  }
  const since = Math.floor(Date.now() / 1000) - Number(value) * 3600;
  return [{ since }, `what you read in ${selectedOptions[0].text.toLowerCase()}`];
}

/** @param {() => Promise<void>} redraw */
export function initForgetting(redraw) {
  byId("what").onchange = () => {
    for (const kind of ["days", "site"]) {
      const isUnused = inputById("what").value !== kind;
      Object.assign(byId(`forget-${kind}`), { hidden: isUnused, disabled: isUnused });
    }
  };
  byId("forget").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => forget(...chosen()).finally(redraw));
  };
  byId("export").onclick = () =>
    attempt(async () =>
      download("sidecat-reading.json", "application/json", JSON.stringify(await ask("exportReading", {}), null, 1)),
    );
}
