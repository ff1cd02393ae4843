// Building the extension's own pages. Text only ever becomes text nodes.

import { NO_ACCESS, requestDaemonAccess } from "./access.js";

/** @import { Result, Trouble } from "./messages.js" */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * Replaces an element's children, leaving out the empty ones.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/**
 * As `fill`, but the focus stays with the control of the same id.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const focused = document.hasFocus() && parent.contains(document.activeElement) && document.activeElement?.id;
  fill(parent, ...children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(text, onclick, properties = {}) {
  return el("button", { type: "button", onclick, ...properties }, text);
}

/**
 * A result's title: a link only if it has a web address.
 * @param {Pick<Result, "title" | "url" | "link">} result
 */
export function titleLink({ title, url, link }) {
  const href = url ?? link;
  const isWeb = href && /^https?:\/\//i.test(href);
  return isWeb ? el("a", { href, target: "_blank", rel: "noreferrer" }, title) : el("span", {}, title);
}

/**
 * An entry of a list: a line, smaller details under it, and what can be done with it.
 * @param {HTMLElement} line
 * @param {(string | false)[]} details
 * @param {Child[]} actions
 */
export function entry(line, details, ...actions) {
  const small = el("small", { className: "faint one-line" }, details.filter(Boolean).join(" · "));
  return el("li", { className: "row" }, el("div", { className: "grow" }, line, small), ...actions);
}

/**
 * `sidecat` may not be on the PATH, so it is shown as the daemon last said that it is run.
 * @param {string} text
 */
function code(text) {
  const shown = el("code", {}, text);
  const [, rest] = /^sidecat( .*)$/.exec(text) ?? [];
  if (rest) {
    chrome.storage.local.get("command").then(({ command }) => {
      if (command) shown.textContent = command + rest;
      else shown.after(" (in a checkout, ", el("code", {}, `.venv/bin/${text}`), ")");
    });
  }
  return shown;
}

/** @param {string} text What is in backticks is set as code. */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? code(part) : part));
}

/** @param {Trouble} trouble */
export function troubleText({ problem, fix }) {
  const mend = problem === NO_ACCESS.problem ? [" ", button("Allow access", requestDaemonAccess)] : [];
  return el("p", {}, el("strong", {}, ...withCode(problem)), " ", ...withCode(fix), ...mend);
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
