// Long work on the organising page: one at a time, with its progress and a way to stop it.

import { attempt } from "../shared/attempt.js";
import { byId, fill } from "../shared/dom.js";

/** @import { Progress } from "./messages.js" */

const bar = /** @type {HTMLProgressElement} */ (byId("bar"));

/** @param {Progress} progress A total of 0 is not known yet. */
export function showProgress({ stage, done, total }) {
  fill(byId("stage"), total ? `${stage}: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : `${stage}…`);
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

/**
 * @param {string} stage
 * @param {(signal: AbortSignal) => Promise<unknown>} work It may return a sentence to show.
 */
export async function whileBusy(stage, work) {
  const stopper = new AbortController();
  const setBusy = (/** @type {boolean} */ isBusy) => {
    byId("busy").hidden = !isBusy;
    byId("allowed").inert = byId("forget").inert = isBusy;
  };
  byId("stop").onclick = () => stopper.abort();
  fill(byId("message"));
  showProgress({ stage, done: 0, total: 0 });
  setBusy(true);
  await attempt(() => work(stopper.signal).finally(() => setBusy(false)));
}
