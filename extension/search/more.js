// "More results": the engine's next few pages, at a person's pace.

import { NO_MORE } from "../shared/wording.js";
import { isSearchAddress } from "./reading/engines.js";
import { addressOf, nextPage, nextRequest, positionOf } from "./reading/next-page.js";
import { isEmptyShell, readPage } from "./reading/read-page.js";
import { filtersOf } from "./reading/search-terms.js";

/** @import { Batch, MoreState, Pool } from "../shared/messages.js" */
/** @import { Engine } from "./reading/engines.js" */
/** @import { PageRequest } from "./reading/next-page.js" */
/** @import { FoundResult } from "./reading/read-page.js" */

const PAGES_A_CLICK = 3;
const MOST_STEPS = 12;
const PAUSE_MS = 1200;
const PATIENCE_MS = 10_000;
const REFUSING_STATUSES = [401, 403, 429, 503];

/**
 * @param {URL} url
 * @param {Engine} engine
 */
function nameOf(url, engine) {
  return engine.id === "custom" ? url.hostname : engine.name;
}

/**
 * Tells a search's pages apart, without the tokens that change at each load. Null where the address does not say.
 * @param {URL} url
 * @param {Engine} engine
 */
function pageKeyOf(url, engine) {
  const position = positionOf(url, engine);
  return position === null ? null : `${url.host} ${engine.id} ${position}`;
}

/**
 * @param {FoundResult[]} results
 * @param {URL} url
 * @param {Engine} engine
 * @param {Document} [page] If it is not the one in view.
 * @returns {Batch}
 */
export function batchOf(results, url, engine, page = document) {
  const { first = 0, countsResults } = engine.paging;
  const offset = (positionOf(url, engine) ?? -1) - first;
  return {
    engine: nameOf(url, engine),
    filters: filtersOf(page, url, engine),
    page: pageKeyOf(url, engine),
    next: nextRequest(page, url, engine),
    offset: countsResults && offset >= 0 ? offset : null,
    results: results.map(({ title, snippet, url, site, link }) => ({ title, snippet, url, site, link })),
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
    request.send(body && new URLSearchParams(body));
  });
}

/** @param {PageRequest} request */
function goTo({ url, body }) {
  if (!body) return location.assign(url);
  const form = Object.assign(document.createElement("form"), { action: url, method: "post", hidden: true });
  new URLSearchParams(body).forEach((value, name) => {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  });
  document.documentElement.append(form);
  HTMLFormElement.prototype.submit.call(form);
}

/**
 * @typedef {object} Listener
 * @property {(state: MoreState) => void} onState
 * @property {(batch: Batch) => Promise<void>} onBatch
 * @property {() => Pool | undefined} pool It knows the pages that were read before, also before a reload.
 */

export class MoreResults {
  /** For each page fetched here, the one after it. The pool lacks these while the daemon is down. @type {Pool["pages"]} */
  #fetched = {};
  #busy = false;
  #isStopped = false;
  #wasUsed = false;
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

  /** The way to the first page after this one that has not been read. */
  get #way() {
    if (this.#isStopped) return null;
    const read = new Map(Object.entries({ ...this.listener.pool()?.pages, ...this.#fetched }));
    const passed = new Set();
    let way = nextPage(document, new URL(location.href), this.engine);
    while (way && "url" in way) {
      const key = this.#keyOf(way);
      // Some engines lead from their last page back to an earlier one.
      if (passed.has(key)) return null;
      if (!read.has(key)) break;
      passed.add(key);
      way = read.get(key) ?? null;
    }
    return way;
  }

  /** @param {PageRequest} request */
  #keyOf(request) {
    const address = addressOf(request);
    return pageKeyOf(address, this.engine) ?? address.href;
  }

  report() {
    if (this.signal.aborted) return;
    const available = Boolean(this.#way);
    const isUsedUp = !available && (this.#wasUsed || Object.keys(this.listener.pool()?.pages ?? {}).length > 0);
    const note = this.#note || (isUsedUp ? NO_MORE : "");
    this.listener.onState({ busy: this.#busy, available, note });
  }

  async loadSome() {
    if (this.#busy) return;
    this.#busy = this.#wasUsed = true;
    const name = nameOf(new URL(location.href), this.engine);
    const pooled = this.listener.pool()?.results.filter(({ sources }) => sources.some(({ engine }) => engine === name));
    let obstacle = "";
    for (let step = 0, page = 1; page <= PAGES_A_CLICK && step < MOST_STEPS && !obstacle && this.#way; step++) {
      this.#note = `Loading page ${page} of ${PAGES_A_CLICK}…`;
      this.report();
      if (step > 0) await sleep(PAUSE_MS * (1 + Math.random() / 2));
      const way = this.#way;
      if (this.signal.aborted || !way) break;
      obstacle = await ("button" in way ? this.#press(way.button) : this.#fetch(way, step === 0));
      // After a reload, a button first brings back what the pool has already. Those pages do not count.
      if (!("button" in way) || this.#resultsInView().length > (pooled?.length ?? 0)) page++;
    }
    this.#busy = false;
    this.#note = obstacle;
    this.report();
  }

  #resultsInView() {
    return readPage(document, new URL(location.href), this.engine).results;
  }

  /**
   * @param {HTMLElement} button
   * @returns {Promise<string>} What stopped it, if anything did.
   */
  async #press(button) {
    const before = this.#resultsInView().length;
    button.click();
    for (let waited = 0; waited < PATIENCE_MS && !this.signal.aborted; waited += 100) {
      await sleep(100);
      if (this.#resultsInView().length !== before) return "";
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
    const url = addressOf({ ...request, url: responseURL || request.url });
    const reading = page && readPage(page, url, this.engine);
    if (reading?.kind === "challenge" || REFUSING_STATUSES.includes(status)) {
      this.#isStopped = true;
      return `${this.engine.name} asked for a check, so Sidecat stopped. Use the page’s own “Next”.`;
    }
    if (!reading || status >= 400 || !isSearchAddress(this.engine, url)) return "The next page could not be loaded.";
    if (reading.kind === "unreadable") return "Sidecat cannot find the results on the next page.";
    if (reading.kind === "none" && isEmptyShell(page, this.engine)) {
      // The engine fills it in only when it is really opened.
      if (!mayLeave) return "Click again to go to the next page.";
      goTo(request);
      return "Going to the next page…";
    }
    const batch = { ...batchOf(reading.results, url, this.engine, page), page: this.#keyOf(request) };
    if (reading.kind === "none") batch.next = null;
    this.#fetched[batch.page] = batch.next;
    await this.listener.onBatch(batch);
    return "";
  }
}
