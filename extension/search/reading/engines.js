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
 * How an engine wraps its links. The real address is in one of the `parameters`, or else in the path's first group.
 * Where it is in neither, it is hidden.
 * @typedef {object} Redirect
 * @property {string} [host] If only one of the engine's hosts redirects.
 * @property {RegExp} path
 * @property {string[]} [parameters]
 * @property {number} [base64From] The address is in base64url, after this many characters.
 */

/**
 * @typedef {object} Engine
 * @property {string} id
 * @property {string} name
 * @property {string[]} hosts "*.a.org" is a.org and all below it. tools/manifest_hosts.js writes them into the manifest.
 * @property {RegExp} [otherTabHosts] Those of its hosts that serve news, images and the like.
 * @property {RegExp} path The paths of result pages.
 * @property {Record<string, {web?: RegExp, other: RegExp}>} [tabs] Parameters that choose a tab, with their known values
 *   for web results (without `web`, all the rest) and for other tabs. For an unknown value, the page's content decides.
 * @property {string[]} queryParameters
 * @property {boolean} [queryOptional] A result page may have no query in its address, as after a POST.
 * @property {boolean} [postsToHomePage] After a POST, only its content tells a result page from the home page.
 * @property {RegExp} [queryInTitle] For an engine whose scripts overwrite the search box as the user types.
 * @property {string[]} filters Parameters that narrow a search: by time, language, region, site and so on.
 * @property {RegExp} [unfiltered] Their values that narrow nothing, besides the empty one.
 * @property {Redirect} [redirect]
 * @property {Rule[]} rules Alternatives, best first.
 * @property {string} [leaveOut] Ads, answer boxes and side columns.
 * @property {boolean} [labelledAds] Ads have the markup of results, and differ only by a label.
 * @property {string} [noResults] The engine's own "nothing found" notice.
 * @property {Paging} paging
 */

const CUSTOM = ENGINES[ENGINES.length - 1];
const BY_HOST = Map.groupBy(
  ENGINES.flatMap((engine) => engine.hosts.map((host) => ({ host, engine }))),
  ({ host }) => host,
);
const WILDCARDS = [...BY_HOST.keys()].filter((host) => host.startsWith("*."));

/**
 * The engine at an address. An unknown host gets the "custom" entry.
 * @param {URL} url
 * @returns {Engine}
 */
export function engineFor(url) {
  const host = WILDCARDS.find((pattern) => `.${url.hostname}`.endsWith(pattern.slice(1))) ?? url.hostname;
  const onHost = BY_HOST.get(host)?.map(({ engine }) => engine) ?? [];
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
 * Whether the address shows web results, unlike a home page or an image tab. "maybe" leaves it to the page's content.
 * @param {Engine} engine
 * @param {URL} url
 * @returns {"yes" | "maybe" | "no"}
 */
export function showsResults(engine, url) {
  if (!engine.path.test(url.pathname) || engine.otherTabHosts?.test(url.hostname)) return "no";
  const tabs = Object.entries(engine.tabs ?? {}).map(([name, tab]) => ({
    ...tab,
    value: url.searchParams.get(name) ?? "",
  }));
  if (tabs.some(({ other, value }) => other.test(value))) return "no";
  const needsNoQuery = engine.id === "custom" ? /search/i.test(url.pathname) : engine.queryOptional;
  if (queryInAddress(engine, url) === null && !needsNoQuery) return engine.postsToHomePage ? "maybe" : "no";
  return tabs.every(({ web, value }) => web?.test(value) ?? true) ? "yes" : "maybe";
}

/**
 * Whether the address may show web results.
 * @param {Engine} engine
 * @param {URL} url
 */
export function isSearchAddress(engine, url) {
  return showsResults(engine, url) !== "no";
}
