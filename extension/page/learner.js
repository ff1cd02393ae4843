// Runs on every page while learning is on. It reports a page that has been read, and the link that is followed from it.

import { ask } from "../shared/messages.js";
import { byAddress } from "../shared/urls.js";
import { capture, findAll } from "./capture.js";
import { showsOwnSearch } from "./own-search.js";
import { showsPassword } from "./passwords.js";

/** @import { Link } from "../shared/api.js" */

// A page is read once it has been in view this long, or one of its links is followed.
const SECONDS_TO_READ = 3;
const MOST_PASSED = 20;
// Looking into frames wakes the background, so it is done ever more seldom, and whenever one loads or gets the focus.
const SECONDS_TO_LOOK_INTO_FRAMES = [5, 8, 12, 20, 30, 60];

const newVisit = () => ({ url: location.href, secondsInView: 0, isReported: false, isStored: false });
let visit = newVisit();

/** Some sites change their page without loading one. */
function currentVisit() {
  if (byAddress(visit.url) !== byAddress(location.href)) visit = newVisit();
  return visit;
}

async function framesShowPassword() {
  return findAll("iframe, frame").length > 0 && (await ask("tabShowsPassword", {})).shown;
}

async function report() {
  const reported = Object.assign(visit, { isReported: true });
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isError = load?.responseStatus >= 400 && byAddress(load.name) === byAddress(reported.url);
  if (isError || !document.contentType.includes("html") || showsPassword() || showsOwnSearch()) return;
  // The background is asked first, so that a page which is to be skipped is never even copied.
  const asking = ask("mayLearn", { url: reported.url, title: document.title });
  const [{ skipped }, inFrames] = await Promise.all([asking, framesShowPassword()]);
  if (skipped || inFrames || reported !== currentVisit()) return;
  await ask("learn", capture());
  reported.isStored = true;
}

/**
 * A password field may come after the page was stored, which is then taken back.
 * @param {boolean} alsoInFrames
 */
async function watchForPassword(alsoInFrames) {
  const watched = currentVisit();
  if (!watched.isStored || !(showsPassword() || (alsoInFrames && (await framesShowPassword())))) return;
  watched.isStored = false;
  await ask("unlearn", { url: watched.url });
}

function onSecond() {
  if (document.hidden) return;
  const seconds = ++currentVisit().secondsInView;
  if (seconds >= SECONDS_TO_READ && !visit.isReported) quietly(report);
  // Later a field comes only when it is called for, and then it gets the focus.
  else if (seconds <= 60) quietly(() => watchForPassword(SECONDS_TO_LOOK_INTO_FRAMES.includes(seconds)));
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
  if (!event.isTrusted || event.button > 1 || !anchor?.href.startsWith("http")) return;
  const { url: source, isReported } = currentVisit();
  if (byAddress(anchor.href) === byAddress(source) || showsPassword() || showsOwnSearch()) return;
  if (!isReported) quietly(report);
  if (anchor.closest("nav, footer")) return;
  quietly(() => ask("followed", { source, followed: linkOf(anchor), passed: passedOver(anchor) }));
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
  addEventListener("focusin", () => quietly(() => watchForPassword(false)), true);
  const lookIntoFrames = () => quietly(() => watchForPassword(true));
  addEventListener("blur", () => setTimeout(() => document.activeElement?.matches("iframe") && lookIntoFrames()));
  document.addEventListener("load", ({ target }) => target instanceof HTMLIFrameElement && lookIntoFrames(), true);
  setInterval(onSecond, 1000);
}
