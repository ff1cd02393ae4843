// When two addresses are one page, and which site a page is on. The daemon's urls.py passes the same cases.

import { TRACKING } from "./tracking.js";

const PARTS = /^(?:[a-z][a-z0-9+.-]*:\/\/)?(?:[^/?#@]*@)?(\[[^\]/]*\]|[^/?#:]*)(?::([0-9]*))?([^#]*)#?(.*)/is;
const IS_TRACKING = new RegExp(`^(?:${TRACKING.join("|")})(?:=|$)`, "i");
const TRACKING_IN_PATH = /;[a-z]*sess[a-z]*=[^/]*|\/ref=[^/]*$/gi;
const ROUTE = /^(!\/?|\/)/;

/** @param {string} address */
function partsOf(address) {
  const [, host = "", port = "", rest = "", fragment = ""] = PARTS.exec(address.trim()) ?? [];
  return { host, port, rest, fragment };
}

/**
 * The host in ASCII, without its `www.`. Where an engine shows only a name ("Reddit · r/cats"), it is that name.
 * @param {{url?: string | null, site?: string | null}} page
 */
export function siteOf({ url, site }) {
  const shown = partsOf(url || site || "").host.split(/[·›]/)[0];
  const name = shown.trim().toLowerCase().replace(/\.+$/, "");
  const host = /^\S+\.\S+$/.test(name) ? (URL.parse(`http://${name}`)?.hostname ?? name) : name;
  return host.replace(/^(www[0-9]?|m)\.(?=.+\.)/, "");
}

/**
 * Whether two answers of siteOf are one site, when either may be only a name.
 * @param {string} one
 * @param {string} other
 */
export function isSameSite(one, other) {
  /** @type {(name: string, host: string) => boolean} */
  const names = (name, host) => !name.includes(".") && host.split(".").slice(0, -1).includes(lettersOf(name));
  return one === other || names(one, other) || names(other, one);
}

/** @param {string} text */
export function lettersOf(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * Equal for two addresses of one page.
 * @param {string} url
 */
export function byAddress(url) {
  const { port, rest, fragment } = partsOf(url);
  const route = ROUTE.test(fragment) ? pathAndQuery(fragment.replace(ROUTE, "/")) : "?";
  const place = siteOf({ url }) + (["", "80", "443"].includes(port) ? "" : `:${port}`);
  return place + pathAndQuery(rest) + (route === "?" ? "" : `#${route}`);
}

/**
 * Equal for two addresses of one spot on one page. Two bookmarks may well differ only in that.
 * @param {string} url
 */
export function byAnchor(url) {
  const { fragment } = partsOf(url);
  return `${byAddress(url)}#${ROUTE.test(fragment) ? "" : unescaped(fragment, "")}`;
}

/** @param {string} rest */
function pathAndQuery(rest) {
  const [path, ...query] = rest.split("?");
  const pairs = query.join("?").split("&");
  const kept = pairs.filter((pair) => pair && !IS_TRACKING.test(pair));
  const plainPath = unescaped(path.replace(TRACKING_IN_PATH, "").replace(/\/+$/, ""), "/?#");
  const plainPairs = kept.map((pair) => unescaped(pair.replaceAll("+", " "), "&#"));
  return `${plainPath}?${plainPairs.sort().join("&")}`;
}

/**
 * As the address bar shows it. What would then read as a delimiter, or is not UTF-8, stays escaped.
 * @param {string} text
 * @param {string} delimiters
 */
function unescaped(text, delimiters) {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      const characters = [...decodeURIComponent(escapes)];
      return characters
        .map((each) => (each < " " || delimiters.includes(each) ? encodeURIComponent(each) : each))
        .join("");
    } catch {
      return escapes.toUpperCase();
    }
  });
}
