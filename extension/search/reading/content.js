// What a piece of a result page says: its text, its displayed host, where its link leads, whether it is an ad.

import { redirectTarget } from "./redirects.js";

/** The parts of a page that surround its content. */
export const PAGE_FRAME = `header, footer, nav, aside, dialog,
  [role="navigation"], [role="contentinfo"], [role="complementary"], [role="dialog"]`;

export const NOT_TEXT = new Set(["style", "script", "noscript", "template", "svg", "button"]);
export const LINE_BREAKING = new Set(["div", "p", "br", "li", "td", "th", "tr", "h1", "h2", "h3", "h4", "cite"]);

const DATE_END = /(\d{4}| ago)$/;
// Plain ranges, because \p{L} is slow to compile and the first page waits for that.
const SHOWN_HOST =
  /(?:^|\s|\/\/)((?:[\w\u00c0-\u1fff\u3040-\ud7a3-]+\.)+[a-zA-Z\u00c0-\u1fff\u3040-\ud7a3]{2,})(?=$|[\s/›>:])/;

const AD_ADDRESS =
  /^[^/]*\/(aclk|aclick|y\.js|pagead\/|cbclk)|^(yabs\.yandex\.|ad\.doubleclick\.net|www\.googleadservices\.com)/;
const AD_LABEL = new RegExp(
  `^\\(?(ads?|advertisement|sponsored( links?| results?)?|promo|promoted|anzeigen?|gesponsert|werbung|annonces?|` +
    `sponsorisé|publicité|anuncios?|anúncios?|patrocinado|annuncio|sponsorizzato|advertentie|gesponsord|reklama?|` +
    `реклама|промо|广告|廣告|広告|スポンサー|광고)\\)?\\s*[·:]?$`,
  "i",
);

/**
 * An element's text on one line. It reads no layout, so it is the same in a parsed document and in a hidden result.
 * @param {Element} element
 * @param {string} [noise] A selector for descendants to skip.
 */
export function textOf(element, noise) {
  return rawText(element, noise).replace(/\s+/g, " ").trim();
}

/**
 * @param {Element} element
 * @param {string} [noise]
 * @returns {string}
 */
function rawText(element, noise) {
  let text = "";
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
    if (node.nodeType !== Node.ELEMENT_NODE) continue;
    const child = /** @type {Element} */ (node);
    if (NOT_TEXT.has(child.localName) || (noise && child.matches(noise))) continue;
    // Some engines set a leading date apart with CSS alone.
    const isDate = child.localName === "span" && !text && DATE_END.test(child.textContent ?? "");
    const isApart = LINE_BREAKING.has(child.localName) || (isDate && child.nextSibling?.nodeName === "SPAN");
    text += isApart ? ` ${rawText(child, noise)} ` : rawText(child, noise);
  }
  return text;
}

/**
 * The host in a displayed address such as "https://example.org › cats".
 * @param {string} text
 */
export function hostIn(text) {
  return SHOWN_HOST.exec(text.slice(0, 300))?.[1].toLowerCase() ?? null;
}

/**
 * Whether a line is a displayed address rather than prose.
 * @param {string} line
 */
export function isAddress(line) {
  return (line.includes("›") || !line.includes(" ")) && hostIn(line) !== null;
}

/**
 * @param {string | null | undefined} address
 * @param {URL} [base]
 * @returns {URL | null} Null for anything but a valid http(s) address.
 */
export function webAddress(address, base) {
  const url = address ? URL.parse(address, base) : null;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : null;
}

/**
 * Where a link leads.
 * @param {Element | null} link
 * @param {URL} page
 * @returns {({kind: "outside" | "inside", url: URL} | {kind: "hidden" | "ad" | "nowhere", url: null}) & {link?: string}}
 *   "inside" stays on the page's own host; "hidden" is a redirect that cannot be undone, and is given as `link`.
 */
export function destinationOf(link, page) {
  // The attribute, because a parsed document resolves `href` against the wrong page.
  const href = link?.getAttribute("href");
  let url = href?.startsWith("#") ? null : webAddress(href, page);
  if (!url) return { kind: "nowhere", url: null };
  const [target, redirect] = [redirectTarget(url, page), url.href];
  if (target !== undefined) url = webAddress(target, target?.startsWith("/") ? page : undefined);
  if (!url) return { kind: "hidden", url: null, link: redirect };
  if (AD_ADDRESS.test(url.hostname + url.pathname)) return { kind: "ad", url: null };
  return { kind: url.hostname === page.hostname ? "inside" : "outside", url };
}

/**
 * Whether a block carries a label such as "Sponsored".
 * @param {Element} block
 * @param {Element} title
 */
export function hasAdLabel(block, title) {
  for (const label of block.querySelectorAll("span, div, p, td")) {
    const text = label.firstChild;
    if (!text?.nodeValue || text.nodeValue.length > 40 || text.nextSibling?.textContent?.trim()) continue;
    if (!AD_LABEL.test(text.nodeValue.trim()) || title.contains(label)) continue;
    // Not a sitelink to the site's "Advertisement" page, nor the "ads" of a displayed address.
    if (label.closest("a")?.contains(title) !== false && !/^\s*\p{Ll}/u.test(text.nodeValue)) return true;
  }
  return false;
}
