// Outlines the suggested links, and steps through them by key.
// The page can see this, so every mark is alike: which list a link is in, and why, stays in the popup.

import { findAll } from "./capture.js";

/** @import { Link } from "../shared/api.js" */

const MARK = "data-sidecat-link";

/** In document order. @type {HTMLAnchorElement[]} */
let marked = [];
/** @type {HTMLAnchorElement | undefined} */
let current;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [target] = event.composedPath();
  const isTyping =
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
  if (!event.isTrusted || isTyping) return;
  if (event.key === "Escape") mark([]);
  if (!event.altKey || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
  event.preventDefault();
  event.stopPropagation();
  step(event.key === "ArrowDown" ? 1 : -1);
}

/** @param {Link[]} links */
export function mark(links) {
  for (const anchor of marked) anchor.removeAttribute(MARK);
  const wanted = new Set(links.map(({ url }) => url));
  const anchors = findAll("a[href]").filter((anchor) => anchor instanceof HTMLAnchorElement);
  const matching = anchors.filter((anchor) => wanted.has(anchor.href) && anchor.checkVisibility());
  const chosen = links.map(({ url, text }) => {
    // A menu or a picture may lead to the same place as the link that was meant.
    const same = matching.filter((anchor) => anchor.href === url);
    const inContent = same.filter((anchor) => !anchor.closest("nav, footer"));
    return inContent.find((anchor) => anchor.textContent.includes(text?.slice(0, 20) ?? "")) ?? inContent[0] ?? same[0];
  });
  [marked, current] = [matching.filter((anchor) => chosen.includes(anchor)), undefined];
  for (const anchor of marked) anchor.setAttribute(MARK, "");
  if (marked.length > 0) addEventListener("keydown", onKey, true);
  else removeEventListener("keydown", onKey, true);
}

/**
 * Goes to the next marked link and gives it the focus, so that Enter follows it.
 * @param {1 | -1} direction
 */
export function step(direction) {
  marked = marked.filter((anchor) => anchor.isConnected);
  const at = current ? marked.indexOf(current) : -1;
  current?.setAttribute(MARK, "");
  current = marked.at(at < 0 ? Math.min(direction, 0) : (at + direction) % marked.length);
  current?.setAttribute(MARK, "current");
  current?.focus({ preventScroll: true });
  current?.scrollIntoView({ block: "center", behavior: "instant" });
  return current?.href;
}
