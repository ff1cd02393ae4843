// "More results": the engine's next few pages, at a person's pace.

import { nextPage } from "./reading/next-page.js";
import { readPage } from "./reading/read-page.js";

/** @import { Batch, MoreState } from "../shared/messages.js" */
/** @import { Engine } from "./reading/engines.js" */
/** @import { PageRequest } from "./reading/next-page.js" */
/** @import { FoundResult } from "./reading/read-page.js" */

const PAGES_A_CLICK = 3;
const PAUSE_MS = 1200;
const PATIENCE_MS = 10_000;
const REFUSING_STATUSES = [401, 403, 429, 503];

/**
 * @param {FoundResult[]} results
 * @param {URL} url
 * @param {Engine} engine
 * @returns {Batch}
 */
export function batchOf(results, url, engine) {
  const { parameter = "", first = 0, countsResults } = engine.paging;
  const offset = Number.parseInt(url.searchParams.get(parameter) ?? "", 10) - first;
  return {
    engine: engine.id === "custom" ? url.hostname : engine.name,
    offset: countsResults && offset >= 0 ? offset : null,
    results: results.map(({ title, snippet, url, site }) => ({ title, snippet, url, site })),
  };
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Unlike fetch, this parses the page in its own character set. It runs no script and loads no picture.
 * @param {PageRequest} request
 * @returns {Promise<XMLHttpRequest>}
 */
function load({ url, body }) {
  return new Promise((resolve) => {
    const request = Object.assign(new XMLHttpRequest(), { onloadend: () => resolve(request) });
    request.open(body ? "POST" : "GET", url);
    Object.assign(request, { responseType: "document", timeout: PATIENCE_MS });
    request.send(body);
  });
}

/** @param {PageRequest} request */
function goTo({ url, body }) {
  if (!body) return location.assign(url);
  const form = Object.assign(document.createElement("form"), { action: url, method: "post", hidden: true });
  body.forEach((value, name) => {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  });
  document.documentElement.append(form);
  HTMLFormElement.prototype.submit.call(form);
}

/**
 * @typedef {object} Listener
 * @property {(state: MoreState) => void} onState
 * @property {(batch: Batch) => Promise<void>} onBatch
 * @property {() => Promise<unknown>} beforeLeaving
 * @property {() => string} fingerprint Changes when the results on the page do.
 */

export class MoreResults {
  /** The page after the last one fetched; undefined until one is. @type {ReturnType<typeof nextPage> | undefined} */
  #next;
  #busy = false;
  #note = "";

  /**
   * @param {Engine} engine
   * @param {Listener} listener
   * @param {AbortSignal} signal Aborted when the search changes.
   */
  constructor(engine, listener, signal) {
    this.engine = engine;
    this.listener = listener;
    this.signal = signal;
  }

  get #way() {
    return this.#next === undefined ? nextPage(document, new URL(location.href), this.engine) : this.#next;
  }

  report() {
    if (!this.signal.aborted)
      this.listener.onState({ busy: this.#busy, available: Boolean(this.#way), note: this.#note });
  }

  async loadSome() {
    if (this.#busy) return;
    this.#busy = true;
    let obstacle = "";
    for (let page = 1; page <= PAGES_A_CLICK && !obstacle && this.#way; page++) {
      this.#note = `Loading page ${page} of ${PAGES_A_CLICK}…`;
      this.report();
      if (page > 1) await sleep(PAUSE_MS * (1 + Math.random() / 2));
      const way = this.#way;
      if (this.signal.aborted || !way) break;
      obstacle = await ("button" in way ? this.#press(way.button) : this.#fetch(way, page === 1));
    }
    this.#busy = false;
    this.#note = obstacle || (this.#way ? "" : "There are no more results.");
    this.report();
  }

  /**
   * @param {HTMLElement} button
   * @returns {Promise<string>} What stopped it, if anything did.
   */
  async #press(button) {
    const before = this.listener.fingerprint();
    button.click();
    for (let waited = 0; waited < PATIENCE_MS && !this.signal.aborted; waited += 100) {
      await sleep(100);
      if (this.listener.fingerprint() !== before) return "";
    }
    return `${this.engine.name} sent no more results.`;
  }

  /**
   * @param {PageRequest} request
   * @param {boolean} mayLeave Only straight after the click, never while the user reads what has just arrived.
   * @returns {Promise<string>} What stopped it, if anything did.
   */
  async #fetch(request, mayLeave) {
    const { status, responseXML: page, responseURL } = await load(request);
    if (this.signal.aborted) return "";
    const url = new URL(responseURL || request.url);
    const reading = page && readPage(page, url, this.engine);
    if (reading?.kind === "challenge" || REFUSING_STATUSES.includes(status)) {
      this.#next = null;
      return `${this.engine.name} asked for a check, so Sidecat stopped. Use the page’s own “Next”.`;
    }
    if (!page || status >= 400) return "The next page could not be loaded.";
    if (reading?.kind === "results") {
      this.#next = nextPage(page, url, this.engine);
      await this.listener.onBatch(batchOf(reading.results, url, this.engine));
      return "";
    }
    // An empty shell: the engine fills it in only when it is really opened.
    if (!mayLeave) return "Click again to go to the next page.";
    await this.listener.beforeLeaving();
    goTo(request);
    return "Going to the next page…";
  }
}
