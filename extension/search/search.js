// One search on this page: its results, their sorting, and the marks that follow from it.

import { ask, troubleOf } from "../shared/messages.js";
import { ALL } from "../shared/rows.js";
import { topicName } from "../shared/wording.js";
import { Mark, PageFilter } from "./marks.js";
import { batchOf, MoreResults } from "./more.js";

/** @import { Batch, FromFrame, Sorted, Trouble } from "../shared/messages.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Engine } from "./reading/engines.js" */
/** @import { FoundResult, Reading } from "./reading/read-page.js" */

const UNREADABLE = {
  problem: "Sidecat cannot find the results on this page.",
  fix: "The engine may have changed its layout. The page itself works as usual.",
};

/** @param {FoundResult[]} results */
export function fingerprintOf(results) {
  return results.map(({ title, url }) => `${title}\n${url}`).join("\n");
}

let searches = 0;

export class Search {
  /** As the page has them now. @type {FoundResult[]} */
  results = [];
  /** As the frame knows them. @type {FoundResult[]} */
  shown = [];
  /** @type {Sorted | null} */
  sorted = null;
  /** @type {Trouble | null} */
  trouble = null;
  selection = ALL;
  filters = "";
  #number = ++searches;
  /** @type {boolean[]} */
  #hidden = [];
  /** Fetched pages that the pool does not have yet. @type {Batch[]} */
  #fetched = [];
  #sorting = Promise.resolve();
  #ended = new AbortController();
  #filter = new PageFilter();
  #resultMark = new Mark("data-sidecat-result");
  #badgeMark = new Mark("data-sidecat-badge");

  /**
   * @param {string | null} query
   * @param {Engine} engine
   * @param {Frame} frame
   * @param {() => void} onSorted
   */
  constructor(query, engine, frame, onSorted) {
    this.query = query;
    this.engine = engine;
    this.frame = frame;
    this.onSorted = onSorted;
    this.more = new MoreResults(
      engine,
      {
        onState: (state) => frame.send({ type: "more", state }),
        onBatch: (batch) => {
          this.#fetched.push(batch);
          return this.sort();
        },
        beforeLeaving: () =>
          ask("keepSelection", { id: this.sorted?.pool.id ?? "", selection: this.selection }).catch(() => {}),
        pool: () => this.sorted?.pool,
      },
      this.#ended.signal,
    );
  }

  /** @param {Reading} reading */
  follow({ results, filters }) {
    this.filters = filters;
    const isKnown =
      (this.sorted || this.trouble || this.results.length > 0) &&
      fingerprintOf(results) === fingerprintOf(this.results);
    // A framework may draw the same results anew.
    if (isKnown && this.shown === this.results) this.shown = results;
    this.results = results;
    this.#resultMark.set(results.map(({ element }) => [element, ""]));
    if (isKnown) this.#filter.apply(this.shown, this.#hidden, null);
    else this.sort();
    this.more.report();
  }

  /** One at a time, so that each answer builds on the one before. */
  sort() {
    this.#sorting = this.#sorting.then(() => (this.#ended.signal.aborted ? undefined : this.#sortNow()));
    return this.#sorting;
  }

  async #sortNow() {
    const [results, fetched] = [this.results, this.#fetched.splice(0)];
    const batches = [batchOf(results, new URL(location.href), this.engine), ...fetched];
    this.trouble = results.length > 0 ? null : UNREADABLE;
    try {
      if (!this.trouble)
        this.sorted = await ask("sort", { query: this.query, batches, carried: this.sorted?.pool ?? null });
    } catch (error) {
      this.trouble = troubleOf(error);
      this.#fetched.unshift(...fetched);
    }
    if (this.#ended.signal.aborted) return;
    this.shown = fingerprintOf(results) === fingerprintOf(this.results) ? this.results : results;
    this.onSorted();
    this.more.report();
    this.frame.send({
      type: "show",
      search: this.#number,
      sorted: this.trouble ? null : this.sorted,
      trouble: this.trouble,
    });
  }

  /** @param {Extract<FromFrame, {type: "hide"}>} message */
  hide({ hidden, selection, scroll }) {
    [this.#hidden, this.selection] = [hidden, selection];
    this.#filter.apply(this.shown, hidden, scroll ? (selection === ALL ? "back" : "toMatch") : null);
  }

  /**
   * The page can read a badge, so it names only the stock topic.
   * @param {boolean} wanted
   */
  showBadges(wanted) {
    const sorted = wanted && !this.trouble ? this.sorted : null;
    /** @type {[Element, string][]} */
    const badges = [];
    for (const [index, { parts }] of this.shown.entries()) {
      const topic = sorted?.answer.results[sorted.places[index]]?.stock[0];
      if (topic) badges.push([parts[0], topicName(topic)]);
    }
    this.#badgeMark.set(badges);
  }

  end() {
    this.#ended.abort();
    this.#filter.apply([], [], null);
    this.#resultMark.set([]);
    this.#badgeMark.set([]);
  }
}
