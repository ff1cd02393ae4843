// Whether two results are one web page, when engines spell its address differently, hide it, or cut its title.

import { byAddress, isSameSite, lettersOf, siteOf } from "../shared/urls.js";

/** @import { Result } from "../shared/messages.js" */

const CUT = /(\.\.\.|…)$/;
const SEPARATOR = /\s[-–—|·]\s/;
// A shorter beginning, such as "How to install", is shared by many of a site's pages.
const SHORTEST_CUT_TITLE = 25;

/** @typedef {ReturnType<typeof identityOf>} Identity */

/** @param {Result} result */
export function identityOf(result) {
  const site = siteOf(result);
  const parts = result.title.split(SEPARATOR).map(lettersOf);
  const signature = parts.length > 1 ? (parts.at(-1) ?? "") : "";
  // Engines add and drop the site's name at the end of a title.
  const isSigned = signature.length >= 3 && lettersOf(site).includes(signature);
  return {
    address: result.url ? byAddress(result.url) : null,
    site,
    signature,
    title: parts.join(""),
    unsigned: (isSigned ? parts.slice(0, -1) : parts).join(""),
    isCut: CUT.test(result.title),
  };
}

/**
 * @param {Identity} one
 * @param {Identity} other
 */
function isCutFrom(one, other) {
  return one.isCut && one.title.length >= SHORTEST_CUT_TITLE && other.title.startsWith(one.title);
}

/**
 * Whether one shows only a site's name, and the other's title ends in it: "MDN Web Docs" and "Fetch API | MDN".
 * @param {Identity} one
 * @param {Identity} other
 */
function isNamedIn({ address, site }, { signature }) {
  return !address && !site.includes(".") && signature.length >= 3 && lettersOf(site).startsWith(signature);
}

/**
 * For results whose addresses are not plainly equal.
 * @param {Identity} one
 * @param {Identity} other
 */
export function looksLikeSamePage(one, other) {
  const isSameTitle =
    one.title === other.title || one.unsigned === other.unsigned || isCutFrom(one, other) || isCutFrom(other, one);
  if (!isSameTitle) return false;
  // Letter case may matter in an address, so it is passed over only under one title.
  if (one.address && other.address) return one.address.toLowerCase() === other.address.toLowerCase();
  return isSameSite(one.site, other.site) || isNamedIn(one, other) || isNamedIn(other, one);
}
