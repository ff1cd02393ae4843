// One search on this page: its results, their sorting, and what is selected in it.

import { ask, troubleOf } from "../shared/messages.js";
import { whenSlow } from "../shared/patience.js";
import { isAll, namesIn } from "../shared/selection.js";
import { topicName } from "../shared/wording.js";
import { Mark } from "./marks.js";
import { batchOf, MoreResults } from "./more.js";

/** @import { Batch, MoreState, Sorted, Trouble } from "../shared/messages.js" */
/** @import { Selection } from "../shared/selection.js" */
/** @import { Narrowing, Others } from "./messages.js" */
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

/** Whether this search may have been reached by Back, Forward or Reload. */
function isReturn() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return searches > 1 || arrival?.type !== "navigate";
}

export class Search {
  /** As the page has them now. @type {FoundResult[]} */
  results = [];
  /** As the frame knows them. @type {FoundResult[]} */
  shown = [];
  /** @type {Sorted | null} */
  sorted = null;
  /** @type {Trouble | null} */
  trouble = null;
  /** @type {Selection} */
  selection = {};
  /** A flag for each of `shown`. @type {boolean[]} */
  hidden = [];
  /** @type {Others | null} */
  others = null;
  number = ++searches;
  /** Fetched pages that the pool does not have yet. @type {Batch[]} */
  #fetched = [];
  /** @type {Promise<unknown>} */
  #sorting;
  #ended = new AbortController();
  #resultMark = new Mark("data-sidecat-result");
  #badgeMark = new Mark("data-sidecat-badge");

  /**
   * @param {Reading} reading
   * @param {Engine} engine
   * @param {{onSorted: () => void, onMore: (state: MoreState) => void}} listener
   */
  constructor({ query, filters }, engine, listener) {
    this.query = query;
    this.filters = filters;
    this.engine = engine;
    this.listener = listener;
    this.more = new MoreResults(
      engine,
      {
        onState: listener.onMore,
        onBatch: async (batch) => {
          this.#fetched.push(batch);
          await this.sort();
        },
        pool: () => this.sorted?.pool,
      },
      this.#ended.signal,
    );
    // Without the background the sort fails too, and says so.
    this.#sorting = ask("recallSelection", { ...this.#identity, isReturn: isReturn() }).then(
      (selection) => Object.assign(this.selection, selection),
      () => {},
    );
  }

  get #identity() {
    return { search: `${location.origin} ${this.query}`, address: location.href };
  }

  /**
   * @param {Reading} reading
   * @returns {boolean} Whether a framework has drawn the same results anew.
   */
  follow({ results }) {
    const isKnown =
      (this.sorted || this.trouble || this.results.length > 0) &&
      fingerprintOf(results) === fingerprintOf(this.results);
    const isRedrawn = Boolean(isKnown) && results.some(({ element }, index) => element !== this.results[index].element);
    if (isKnown && this.shown === this.results) this.shown = results;
    this.results = results;
    this.#resultMark.set(results.map(({ element }) => [element, ""]));
    if (!isKnown) this.sort();
    this.more.report();
    return isRedrawn;
  }

  /** One at a time, so that each answer builds on the one before. */
  sort() {
    this.#sorting = this.#sorting.then(() => (this.#ended.signal.aborted ? undefined : this.#sortNow()));
    return this.#sorting;
  }

  async #sortNow() {
    const [results, fetched] = [this.results, this.#fetched.splice(0)];
    const batches = [batchOf(results, new URL(location.href), this.engine), ...fetched];
    const [carried, selected] = [this.sorted?.pool ?? null, namesIn(this.selection)];
    try {
      if (results.length > 0) {
        const answer = ask("sort", { query: this.query, batches, carried, selected });
        this.sorted = await whenSlow(answer, (trouble) => this.sorted || this.#report(results, trouble));
      }
      this.#report(results, results.length > 0 ? null : UNREADABLE);
    } catch (error) {
      this.#fetched.unshift(...fetched);
      this.#report(results, troubleOf(error));
    }
  }

  /**
   * @param {FoundResult[]} results
   * @param {Trouble | null} trouble
   */
  #report(results, trouble) {
    if (this.#ended.signal.aborted) return;
    this.trouble = trouble;
    const shown = fingerprintOf(results) === fingerprintOf(this.results) ? this.results : results;
    // Until the frame has seen the new answer, what was hidden stays so.
    const gone = new Set(this.shown.filter((_, index) => this.hidden[index]).map(({ element }) => element));
    [this.shown, this.hidden] = [shown, shown.map(({ element }) => gone.has(element))];
    this.more.report();
    this.listener.onSorted();
  }

  /** @param {Narrowing} message */
  narrow({ hidden, selection, others, chosen }) {
    const isNews = chosen || !isAll(selection) || !isAll(this.selection);
    [this.hidden, this.others] = [hidden, others];
    // Trouble shows the whole page, but the selection comes back once it is over.
    if (this.trouble) return;
    this.selection = selection;
    if (isNews && !chrome.extension.inIncognitoContext) ask("keepSelection", { ...this.#identity, selection });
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
    this.#resultMark.set([]);
    this.#badgeMark.set([]);
  }
}
