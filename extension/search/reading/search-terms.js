// What was searched for: the query, and the filters that narrow it. After a POST they are in the page alone.

import { queryInAddress } from "./engines.js";

/** @import { Engine } from "./engines.js" */

/**
 * A form's field as the server wrote it: what the user has typed or picked since does not count.
 * @param {Document} document
 * @param {string[]} names
 */
export function fieldValue(document, names) {
  const fields = names.map((name) => `input[name="${name}"], select[name="${name}"] option[selected]`);
  return (
    [...document.querySelectorAll(fields.join())].map((field) => field.getAttribute("value")?.trim()).find(Boolean) ??
    null
  );
}

/**
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
export function queryOf(document, url, engine) {
  return (
    queryInAddress(engine, url) ??
    engine.queryInTitle?.exec(document.title)?.[1] ??
    fieldValue(document, engine.queryParameters)
  );
}

/**
 * The filters that are set, such as "tbs=qdr:w", or "" if none is.
 * @param {Document} document
 * @param {URL} url
 * @param {Engine} engine
 */
export function filtersOf(document, url, engine) {
  // An engine that pages by POST must give the same answer on its first page, which may have come by GET.
  const isInForm = engine.paging.form || queryInAddress(engine, url) === null;
  const values = engine.filters.map((name) => [
    name,
    url.searchParams.get(name) ?? (isInForm ? fieldValue(document, [name]) : null),
  ]);
  return values
    .filter(([, value]) => value && !engine.unfiltered?.test(value))
    .map((filter) => filter.join("="))
    .join(" ");
}
