// Forgetting and exporting.

import { attempt } from "../shared/attempt.js";
import { byId, download, inputById } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { counted } from "../shared/wording.js";
import { typedSite } from "./switch.js";

/** @typedef {import("../page/messages.js").PageQuestions["forget"][0]} What */

/**
 * @param {What} what
 * @param {() => Promise<void>} redraw
 */
export function forget(what, redraw) {
  return attempt(() => erase(what, redraw));
}

/**
 * @param {What} what
 * @param {() => Promise<void>} redraw
 */
async function erase(what, redraw) {
  const { forgotten } = await ask("forget", what);
  await redraw();
  return `Forgot ${counted(forgotten, "page")}.`;
}

/**
 * A local midnight, in seconds.
 * @param {string} day
 * @param {number} hours 24 for the day's end.
 */
function midnight(day, hours) {
  return Math.max(new Date(`${day}T00:00`).setHours(hours) / 1000, 1);
}

/** @returns {[What, string]} With its name, for the question. */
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
    attempt(async () => {
      const [what, name] = chosen();
      return confirm(`Forget ${name}? Your corrections stay; the options page lists them.`) && erase(what, redraw);
    });
  };
  byId("export").onclick = () =>
    attempt(async () =>
      download("sidecat-reading.json", "application/json", JSON.stringify(await ask("exportReading", {}), null, 1)),
    );
}
