// The page as it is rendered now, as HTML. Only what is listed here is taken, so nothing typed can slip in.

import { Refusal } from "../shared/messages.js";

// As in backend/sidecat/pages/schema.py.
const MOST_HTML = 10_000_000;
const LEFT_OUT = new Set(
  "script style noscript template svg canvas iframe object embed video audio link base textarea select datalist output".split(
    " ",
  ),
);
const FIELD_ROLES = /^(textbox|searchbox|combobox|spinbutton)$/;
const ATTRIBUTES = ["id", "class", "role", "rel", "download", "hidden", "itemtype", "itemprop", "alt"];
const LINK_ATTRIBUTES = [...ATTRIBUTES, "title", "aria-label", "data-method"];
const DESCRIBING = /^((og:)?(description|title)|og:type|generator)$/i;
const VOID = new Set(["br", "hr", "img", "wbr", "col", "area", "source", "track"]);

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * A node's children as they are drawn, through open shadow roots.
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function drawnChildren(element) {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes();
  return (element.shadowRoot ?? element).childNodes;
}

/**
 * The matches in the page and in its open shadow roots.
 * @param {string} selector
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
export function findAll(selector, root = document) {
  const shadows = [...root.querySelectorAll("*")].flatMap((element) => element.shadowRoot ?? []);
  return [...root.querySelectorAll(selector), ...shadows.flatMap((shadow) => findAll(selector, shadow))];
}

/**
 * Spam is often hidden far off the page.
 * @param {HTMLElement} element
 */
function isShown(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  return document.dir === "rtl" || element.getBoundingClientRect().right + scrollX > -2000;
}

/** @param {HTMLElement} element */
function startTag(element) {
  const isLink = element instanceof HTMLAnchorElement;
  const pairs = (isLink ? LINK_ATTRIBUTES : ATTRIBUTES).map((name) => [name, element.getAttribute(name)]);
  if (isLink && isShown(element)) pairs.push(["href", element.href]);
  const attributes = pairs.map(([name, value]) => (value === null ? "" : ` ${name}="${escaped(value ?? "")}"`));
  return `<${element.localName}${attributes.join("")}>`;
}

/** @returns {import("./messages.js").Captured} */
export function capture() {
  /** @type {string[]} */
  const parts = [];
  let length = 0;

  /** @param {string} part */
  function add(part) {
    parts.push(part);
    length += part.length;
    if (length > MOST_HTML)
      throw new Refusal(`This page is too large for Sidecat, which reads up to ${MOST_HTML / 1e6} MB of HTML.`);
  }

  /** @param {Node} node */
  function write(node) {
    if (node instanceof Text) return add(escaped(node.data));
    if (node instanceof HTMLLinkElement && node.relList.contains("next"))
      return add(`<link rel="next" title="${escaped(node.title)}" href="${escaped(node.href)}">`);
    if (!(node instanceof HTMLElement) || LEFT_OUT.has(node.localName) || node.localName === "input") return;
    if (node.isContentEditable === true || FIELD_ROLES.test(node.getAttribute("role") ?? "")) return;
    if (node instanceof HTMLMetaElement) {
      const name = node.getAttribute("property") ?? node.name;
      return DESCRIBING.test(name)
        ? add(`<meta name="${name.toLowerCase()}" content="${escaped(node.content)}">`)
        : undefined;
    }
    add(startTag(node));
    if (VOID.has(node.localName)) return;
    for (const child of drawnChildren(node)) write(child);
    add(`</${node.localName}>`);
  }

  write(document.documentElement);
  return { url: location.href, html: parts.join("") };
}
