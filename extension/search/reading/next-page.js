// Finds the way to an engine's next page of results. It requests nothing itself.

import { webAddress } from "./content.js";
import { isSearchAddress, queryInAddress } from "./engines.js";

/** @import { Engine } from "./engines.js" */

/** @typedef {{url: string, body: string | null}} PageRequest A GET, or a form POST where it has a body. */

/**
 * A request as one address, a POST's fields included.
 * @param {PageRequest} request
 */
export function addressOf({ url, body }) {
  return new URL(body ? `?${body}` : "", url);
}

/**
 * The paging parameter's value.
 * @param {URL} url
 * @param {Engine} engine
 */
export function positionOf(url, { paging: { parameter = "" } }) {
  const position = Number.parseInt(url.searchParams.get(parameter) ?? "", 10);
  return position >= 0 ? position : null;
}

/**
 * @param {Document} document
 * @param {URL} url The document's address.
 * @param {Engine} engine
 * @returns {{button: HTMLElement} | PageRequest | null} Null on the last page. A request never leaves the origin.
 */
export function nextPage(document, url, engine) {
  const { button } = engine.paging;
  const control = button ? /** @type {HTMLElement | null} */ (document.querySelector(button)) : null;
  // Clicking a real link would leave the page instead of adding to it.
  if (control && !control.matches(':disabled, [hidden], a[href*="?"]')) return { button: control };
  return nextRequest(document, url, engine);
}

/**
 * The same for a page that was fetched, whose buttons do nothing.
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
export function nextRequest(document, url, engine) {
  const { link, form } = engine.paging;
  for (const selector of [link, form]) {
    const element = selector ? document.querySelector(selector) : null;
    const request = element && requestOf(element, url);
    if (request) return request;
  }
  return nearestLaterPage(document, url, engine);
}

/**
 * Among the links and forms that repeat this search, the one whose paging parameter comes next.
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
function nearestLaterPage(document, url, engine) {
  const { parameter, first = 0 } = engine.paging;
  if (!parameter) return null;
  const query = queryInAddress(engine, url);
  const pages = [];
  for (const element of document.querySelectorAll(`a[href*="${parameter}="], form:has([name="${parameter}"])`)) {
    const request = requestOf(element, url);
    // After a POST the address does not say which page this is, so a form could lead back as well as on.
    if (!request || (request.body && !query)) continue;
    const target = addressOf(request);
    const position = positionOf(target, engine);
    const sameSearch = isSearchAddress(engine, target) && (!query || queryInAddress(engine, target) === query);
    if (sameSearch && position !== null) pages.push({ request, position });
  }
  const current = positionOf(url, engine) ?? first;
  return pages.filter((page) => page.position > current).sort((a, b) => a.position - b.position)[0]?.request ?? null;
}

/**
 * What following a link or submitting a form would request, if that stays on the page's origin.
 * @param {Element} element
 * @param {URL} page
 * @returns {PageRequest | null}
 */
function requestOf(element, page) {
  const isForm = element.localName === "form";
  const target = webAddress(isForm ? element.getAttribute("action") || page.href : element.getAttribute("href"), page);
  if (target?.origin !== page.origin) return null;
  target.hash = "";
  if (!isForm) return { url: target.href, body: null };

  const fields = new URLSearchParams();
  // Not for...of: Firefox's content scripts have had trouble with the iterators of page objects.
  new FormData(/** @type {HTMLFormElement} */ (element)).forEach((value, name) => {
    fields.append(name, `${value}`);
  });
  if (element.getAttribute("method")?.toLowerCase() === "post") return { url: target.href, body: `${fields}` };
  target.search = fields.toString();
  return { url: target.href, body: null };
}
