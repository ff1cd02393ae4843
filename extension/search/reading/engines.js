// What an engine entry holds, and which entry an address belongs to.

import { ENGINES } from "./engine-list.js";

export { ENGINES };

/**
 * One layout of an engine's results. Every field is a CSS selector.
 * @typedef {object} Rule
 * @property {string} title A result's title. Its link is the one around it or inside it.
 * @property {string} result The title's nearest ancestor that holds the whole result.
 * @property {boolean} [shared] Several results may share that ancestor, each running up to the next title.
 *   Otherwise its later titles are sitelinks.
 * @property {string[]} snippet Where the snippet may be, best first.
 * @property {string} [address] The displayed address.
 * @property {string} [siteName] The site's name, for results that display no address.
 * @property {string} [wrapper] A wider box (margins, sitelinks), taken as the result when it holds no other.
 * @property {string} [noise] Badges and controls inside a title or snippet.
 */

/**
 * @typedef {object} Paging
 * @property {string} [button] A control that adds results to the page in place.
 * @property {string} [link] A link to the next page.
 * @property {string} [form] A form that asks for the next page.
 * @property {string} [parameter] The parameter that grows from page to page. It tells "next" from "previous" in
 *   any language, and finds the link or form when its selector no longer does.
 * @property {number} [first] That parameter's value on the first page, if not 0.
 * @property {boolean} [countsResults] That parameter counts results, not pages, so it gives their ranks.
 */

/**
 * @typedef {object} Engine
 * @property {string} id
 * @property {string} name
 * @property {RegExp} hosts
 * @property {RegExp} [otherTabHosts] Those of its hosts that serve news, images and the like.
 * @property {RegExp} path The paths of result pages.
 * @property {Record<string, RegExp>} [webTab] Parameters that choose a tab, and their values for web results.
 * @property {string[]} queryParameters
 * @property {boolean} [queryOptional] A result page may have no query in its address, as after a POST.
 * @property {Rule[]} rules Alternatives, best first.
 * @property {string} [leaveOut] Ads, answer boxes and side columns.
 * @property {boolean} [labelledAds] Ads have the markup of results, and differ only by a label.
 * @property {string} [noResults] The engine's own "nothing found" notice.
 * @property {Paging} paging
 */

const CUSTOM = ENGINES[ENGINES.length - 1];

/**
 * The engine at an address. An unknown host gets the "custom" entry.
 * @param {URL} url
 * @returns {Engine}
 */
export function engineFor(url) {
  const onHost = ENGINES.filter((engine) => engine.hosts.test(url.hostname));
  // duckduckgo.com serves all three of its versions.
  return onHost.find((engine) => engine.path.test(url.pathname)) ?? onHost[0] ?? CUSTOM;
}

/**
 * The query as the address gives it.
 * @param {Engine} engine
 * @param {URL} url
 * @returns {string | null}
 */
export function queryInAddress(engine, url) {
  return engine.queryParameters.map((name) => url.searchParams.get(name)?.trim()).find(Boolean) ?? null;
}

/**
 * Whether the address may show web results, unlike a home page or an image tab.
 * @param {Engine} engine
 * @param {URL} url
 */
export function isSearchAddress(engine, url) {
  if (!engine.path.test(url.pathname) || engine.otherTabHosts?.test(url.hostname)) return false;
  const tabs = Object.entries(engine.webTab ?? {});
  if (!tabs.every(([name, web]) => web.test(url.searchParams.get(name) ?? ""))) return false;
  if (queryInAddress(engine, url) !== null) return true;
  return engine.id === "custom" ? /search/i.test(url.pathname) : Boolean(engine.queryOptional);
}
