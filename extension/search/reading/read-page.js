// Says what kind of page this is, and which organic results it holds. It only reads the DOM, and never its layout.

import { siteOf } from "../../shared/urls.js";
import { destinationOf, PAGE_FRAME, textOf } from "./content.js";
import { isSearchAddress, queryInAddress } from "./engines.js";
import { findByStructure } from "./fallback.js";
import { findByRule } from "./rules.js";

/** @import { Engine } from "./engines.js" */

/**
 * @typedef {object} FoundResult
 * @property {HTMLElement} element Holds this result and no other.
 * @property {HTMLElement[]} parts Everything to hide for it, `element` included.
 * @property {string} title
 * @property {string} snippet
 * @property {string | null} site The displayed host, or else the site's name.
 * @property {string | null} url The real address; null where the engine hides it.
 */

/**
 * @typedef {object} Reading
 * @property {"results" | "none" | "challenge" | "unreadable"} kind "challenge" is a captcha, consent or blocked page;
 *   "unreadable" looks full of results, yet none were found.
 * @property {string | null} query
 * @property {FoundResult[]} results
 */

// A rule that finds fewer may be matching one leftover block, such as a featured snippet, in a layout it does not know.
const ENOUGH_RESULTS = 3;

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
  if (!isSearchAddress(engine, url) || !document.body) {
    return {
      kind: CHALLENGE_ADDRESS.test(url.hostname + url.pathname) ? "challenge" : "none",
      query: null,
      results: [],
    };
  }
  const query = queryInAddress(engine, url) ?? queryInSearchBox(document, engine);
  const results = findResults(document, url, engine);
  return { kind: results.length > 0 ? "results" : kindWithoutResults(document, url, engine, query), query, results };
}

/**
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
function findResults(document, url, engine) {
  /** @type {FoundResult[]} */
  let best = [];
  for (const rule of engine.rules) {
    const results = findByRule(document, url, engine, rule);
    if (results.length > best.length) best = results;
    if (best.length >= ENOUGH_RESULTS) return best;
  }
  // An engine's ad markup often outlives its result markup. Without rules, the fallback gets no help at all.
  const guessed = findByStructure(document, url, engine.rules.length > 0 ? engine.leaveOut : undefined);
  const isRemnant = guessed.length >= best.length + ENOUGH_RESULTS;
  return best.length === 0 || isRemnant ? guessed : best;
}

/**
 * The query of a POSTed search, as the server wrote it: what the user has typed since does not count.
 * @param {Document} document
 * @param {Engine} engine
 */
function queryInSearchBox(document, engine) {
  const boxes = document.querySelectorAll(engine.queryParameters.map((name) => `input[name="${name}"]`).join());
  return [...boxes].map((box) => box.getAttribute("value")?.trim()).find(Boolean) ?? null;
}

/**
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 * @param {string | null} query
 * @returns {Reading["kind"]}
 */
function kindWithoutResults(document, url, engine, query) {
  if (engine.noResults && document.querySelector(engine.noResults)) return "none";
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
