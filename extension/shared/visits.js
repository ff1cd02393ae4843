// Showing a page that is known only by its address, title and time.

import { titleLink } from "./dom.js";
import { siteOf } from "./urls.js";

/** @param {string} url */
export function hostOf(url) {
  return siteOf({ url });
}

/**
 * @param {string} title
 * @param {string} url
 */
export function webLink(title, url) {
  return titleLink({ title, url });
}

/** @param {Date} date */
export function dayName(date) {
  const midnight = (/** @type {Date} */ day) => new Date(day).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(new Date()) - midnight(date)) / 86_400_000);
  return ["today", "yesterday"][daysAgo] ?? date.toLocaleDateString("en", { dateStyle: "medium" });
}
