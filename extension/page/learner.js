// Runs on every page while learning is on. It reports a page that has been read, and the link that is followed from it.

import { ask } from "../shared/messages.js";
import { capture, hasPasswordField } from "./capture.js";

/** @import { Link } from "./messages.js" */

// A page is read once it has been in view this long, or one of its links is followed.
const SECONDS_TO_READ = 3;
const MOST_PASSED = 20;

const addressNow = () => location.href.split("#")[0];
let address = addressNow();
let secondsInView = 0;

async function report() {
  secondsInView = Number.POSITIVE_INFINITY;
  const url = address;
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if ((load?.name === url && load.responseStatus >= 400) || !document.contentType.includes("html")) return;
  // The background is asked first, so that a page which is to be skipped is never even copied.
  const { wanted } = await ask("mayLearn", { url });
  if (wanted && url === addressNow() && !hasPasswordField()) await ask("learn", capture());
}

/** Some sites change their page without loading one. */
function followAddress() {
  if (address !== addressNow()) [address, secondsInView] = [addressNow(), 0];
}

/**
 * @param {HTMLAnchorElement} anchor
 * @returns {Link}
 */
function linkOf(anchor) {
  return { url: anchor.href, text: anchor.textContent.replace(/\s+/g, " ").trim().slice(0, 200) };
}

/**
 * The links in view that are nearest to the one that was followed.
 * @param {HTMLAnchorElement} followed
 */
function passedOver(followed) {
  const at = followed.getBoundingClientRect().top;
  return [...document.querySelectorAll("a")]
    .map((anchor) => ({ anchor, box: anchor.getBoundingClientRect() }))
    .filter(({ box }) => box.height > 0 && box.top >= 0 && box.top < innerHeight)
    .filter(({ anchor }) => anchor.href !== followed.href && !anchor.closest("nav, header, footer"))
    .sort((a, b) => Math.abs(a.box.top - at) - Math.abs(b.box.top - at))
    .map(({ anchor }) => linkOf(anchor))
    .filter(({ url, text }) => text && url.startsWith("http"))
    .slice(0, MOST_PASSED);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const anchor = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
  if (!event.isTrusted || event.button > 1 || !anchor?.href.startsWith("http") || hasPasswordField()) return;
  followAddress();
  if (anchor.href.split("#")[0] === address) return;
  if (secondsInView < SECONDS_TO_READ) quietly(report);
  if (anchor.closest("nav, footer")) return;
  quietly(() => ask("followed", { source: address, followed: linkOf(anchor), passed: passedOver(anchor) }));
}

/**
 * Learning is no reason to disturb a page, as when the daemon is not running.
 * @param {() => Promise<unknown>} work
 */
function quietly(work) {
  work().catch(() => {});
}

if (!chrome.extension.inIncognitoContext) {
  addEventListener("click", onClick, true);
  addEventListener("auxclick", onClick, true);
  setInterval(() => {
    followAddress();
    if (!document.hidden && ++secondsInView === SECONDS_TO_READ) quietly(report);
  }, 1000);
}
