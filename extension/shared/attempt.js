// Runs an action of one of the extension's pages, and shows how it went in the page's #message.

import { byId, el, fill, troubleText } from "./dom.js";
import { troubleOf } from "./messages.js";

const SHOWN_MS = 6000;
let timer = 0;

/** @param {() => Promise<unknown>} action It may return a sentence to show. */
export async function attempt(action) {
  clearTimeout(timer);
  try {
    const said = await action();
    fill(byId("message"), typeof said === "string" && el("p", {}, said));
    timer = setTimeout(() => fill(byId("message")), SHOWN_MS);
  } catch (error) {
    fill(byId("message"), Object.assign(troubleText(troubleOf(error)), { className: "bad" }));
  }
}
