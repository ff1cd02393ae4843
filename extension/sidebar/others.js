// The frame in the results column: results of other pages and engines, drawn in the engine's own type.

import "../shared/double-clicks.js";
import { button, byId, el, fill, refill, titleLink } from "../shared/dom.js";
import { isShortcutPress } from "../shared/shortcut.js";
import { siteOf } from "../shared/urls.js";
import { counted, sourcesOf } from "../shared/wording.js";
import { onLine, wear } from "./line.js";
import { drawMore } from "./more-button.js";

/** @import { Look } from "../search/look.js" */
/** @import { FromOthers, Others, ToOthers } from "../search/messages.js" */

/**
 * @param {Others["results"][number]} listed
 * @param {Look} look
 * @param {(message: FromOthers) => void} tell
 */
function item({ index, result }, look, tell) {
  const site = siteOf(result);
  // As the engine's own links do, so that Back returns to the list.
  const link = Object.assign(titleLink(result), { id: `link-${index}`, target: "_top" });
  const [title, snippet] = [el("h3", { dir: "auto" }, link), el("p", { dir: "auto" }, result.snippet)];
  Object.assign(title.style, look.title);
  Object.assign(snippet.style, look.snippet);
  return el(
    "li",
    {},
    el(
      "div",
      { className: "origin" },
      el("span", { className: "initial", ariaHidden: "true" }, [...site][0]),
      el("div", {}, el("div", { className: "one-line" }, site), el("small", {}, sourcesOf(result))),
    ),
    title,
    snippet,
    button("⋯", () => tell({ type: "menu", index }), {
      id: `menu-${index}`,
      className: "menu",
      title: "Sidecat: this result",
      ariaLabel: `Why here, move or hide: ${result.title}`,
    }),
  );
}

onLine((port) => {
  const tell = (/** @type {FromOthers} */ message) => port.postMessage(message);
  let [shortcut, height] = ["", 0];
  /** @type {Element | null} */
  let lastFocus = null;

  function reportSize() {
    if (height === document.body.offsetHeight) return;
    height = document.body.offsetHeight;
    tell({ type: "size", height });
  }

  function focus() {
    const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("a, button:not([hidden])")]);
    (controls.find((control) => control === lastFocus) ?? controls[0])?.focus();
  }

  /** @param {Extract<ToOthers, {type: "list"}>} message */
  function draw({ others, look, width, indent }) {
    const wasAsking = document.activeElement === byId("unlisted");
    wear(look);
    document.body.style.width = `${width}px`;
    document.body.style.setProperty("--indent", `${indent}px`);
    refill(byId("results"), ...others.results.map((listed) => item(listed, look, tell)));
    fill(byId("summary"), others.summary);
    byId("show-all").hidden = !others.summary;
    byId("unlisted").hidden = !others.unlisted;
    fill(byId("unlisted"), `Show ${counted(others.unlisted, "result")} from other pages`);
    if (wasAsking && document.hasFocus()) focus();
  }

  port.onmessage = (/** @type {MessageEvent<ToOthers>} */ { data }) => {
    if (data.type === "list") {
      shortcut = data.shortcut;
      draw(data);
    } else if (data.type === "more") drawMore(byId("more"), byId("more-note"), data.state);
    else focus();
    if (document.body.style.width) reportSize();
  };
  byId("show-all").onclick = () => tell({ type: "showAll" });
  byId("unlisted").onclick = () => tell({ type: "listOthers" });
  byId("more").onclick = () => tell({ type: "more" });
  addEventListener("focusin", () => {
    lastFocus = document.activeElement;
    tell({ type: "focused" });
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") tell({ type: "showAll" });
    else if (isShortcutPress(event, shortcut)) {
      event.preventDefault();
      tell({ type: "toSidebar" });
    }
  });
});
