// Says what kind of page this is, and which organic results it holds. It only reads the DOM, and never its layout.

import { siteOf } from "../../shared/urls.js";
import { destinationOf, PAGE_FRAME, textOf } from "./content.js";
import { showsResults } from "./engines.js";
import { findByStructure } from "./fallback.js";
import { findByRule } from "./rules.js";
import { fieldValue, filtersOf, queryOf } from "./search-terms.js";

/** @import { Engine } from "./engines.js" */

/**
 * @typedef {object} FoundResult
 * @property {HTMLElement} element Holds this result and no other.
 * @property {HTMLElement[]} parts Everything to hide for it, `element` included.
 * @property {string} title
 * @property {string} snippet
 * @property {string | null} site The displayed host, or else the site's name.
 * @property {string | null} url The real address; null where the engine hides it.
 * @property {string} [link] In that case, the engine's redirect to it.
 */

/**
 * @typedef {object} Reading
 * @property {"results" | "none" | "challenge" | "unreadable"} kind "challenge" is a captcha, consent or blocked page;
 *   "unreadable" looks full of results, yet none were found.
 * @property {string | null} query
 * @property {string} filters With the query, they tell one search from another.
 * @property {FoundResult[]} results
 */

// A rule that finds fewer may be matching one leftover block, such as a featured snippet, in a layout it does not know.
const ENOUGH_RESULTS = 3;
// Room for "Turn on JavaScript", and too little for a page with a menu and a footer.
const LONGEST_SHELL_NOTICE = 200;

const CHALLENGE_ADDRESS = /^(consent|guce)\.|^[^/]+\/(sorry\/|(sp\/|show|check)?captcha|turing\/|anomaly)/;
const CHALLENGE_MARKUP = `:is(form, div)[id*="captcha" i], div[class*="captcha" i]:not([class*="grecaptcha"]),
  form[action*="captcha"], form[action*="consent"], #challenge-form, #challenge-stage, #anubis_challenge,
  .cf-turnstile, .anomaly-modal__modal, .consent-form, iframe[src*="captcha-delivery"]`;
const CHALLENGE_WORDS = new RegExp(
  "captcha|not a (ro)?bot|unusual traffic|automated (queries|requests)|verifying (your|you are)|just a moment|" +
    "too many requests|access denied|forbidden|service unavailable|available in your country|before you continue",
  "i",
);

/**
 * @param {Document} document
 * @param {URL} url The document's address, which a parsed document does not know.
 * @param {Engine} engine
 * @returns {Reading}
 */
export function readPage(document, url, engine) {
  const shows = document.body ? showsResults(engine, url) : "no";
  const byRules = shows === "no" ? [] : findByRules(document, url, engine);
  // Under an address that says nothing, the fallback would take a home page's links or a row of pictures for results.
  if (shows !== "yes" && !byRules.some(({ snippet }) => snippet)) {
    const kind = CHALLENGE_ADDRESS.test(url.hostname + url.pathname) ? "challenge" : "none";
    return { kind, query: null, filters: "", results: [] };
  }
  const query = queryOf(document, url, engine);
  const results = byRules.length >= ENOUGH_RESULTS ? byRules : withFallback(byRules, document, url, engine);
  const kind = results.length > 0 ? "results" : kindWithoutResults(document, url, engine, query);
  return { kind, query, filters: filtersOf(document, url, engine), results };
}

/**
 * Whether a page without results is one that only its scripts fill in, and not the engine's word that there are none.
 * @param {Document} document
 * @param {Engine} engine
 */
export function isEmptyShell(document, engine) {
  if (saysNoResults(document, engine) || fieldValue(document, engine.queryParameters)) return false;
  const text = textOf(document.body, '[hidden], [style*="display:none"]');
  return text.length <= (document.querySelector("script, noscript") ? LONGEST_SHELL_NOTICE : 0);
}

/**
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
function findByRules(document, url, engine) {
  /** @type {FoundResult[]} */
  let best = [];
  for (const rule of engine.rules) {
    const results = findByRule(document, url, engine, rule);
    if (results.length > best.length) best = results;
    if (best.length >= ENOUGH_RESULTS) break;
  }
  return best;
}

/**
 * @param {FoundResult[]} few What the rules found.
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
function withFallback(few, document, url, engine) {
  // An engine's ad markup often outlives its result markup. Without rules, the fallback gets no help at all.
  const guessed = findByStructure(document, url, engine.rules.length > 0 ? engine.leaveOut : undefined);
  const isRemnant = guessed.length >= few.length + ENOUGH_RESULTS;
  return few.length === 0 || isRemnant ? guessed : few;
}

/**
 * @param {Document} document
 * @param {Engine} engine
 */
function saysNoResults(document, { noResults }) {
  return Boolean(noResults && document.querySelector(noResults));
}

/**
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 * @param {string | null} query
 * @returns {Reading["kind"]}
 */
function kindWithoutResults(document, url, engine, query) {
  if (saysNoResults(document, engine)) return "none";
  if (document.querySelector(CHALLENGE_MARKUP)) return "challenge";
  const text = textOf(document.body, PAGE_FRAME);
  if (text.length >= 600 && countSitesLinked(document, url, engine) >= 5) return "unreadable";
  // The query is taken out first, since the user may be searching for these very words.
  const words = `${document.title} ${text.slice(0, 1000)}`.replaceAll(query ?? "", "");
  return CHALLENGE_WORDS.test(words) ? "challenge" : "none";
}

/**
 * How many other sites the page's content links to. Each hidden address counts as one.
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
function countSitesLinked(document, url, engine) {
  const elsewhere = engine.leaveOut ? `${PAGE_FRAME}, ${engine.leaveOut}` : PAGE_FRAME;
  const sites = new Set();
  for (const link of document.querySelectorAll("a[href]")) {
    const { kind, url: target } = destinationOf(link, url);
    if ((kind !== "outside" && kind !== "hidden") || textOf(link).length < 12 || link.closest(elsewhere)) continue;
    sites.add(target ? siteOf({ url: target.href }) : link.getAttribute("href"));
  }
  return sites.size;
}
