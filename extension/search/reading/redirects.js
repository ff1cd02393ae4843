// Undoes the redirects that engines wrap their links in.

import { engineFor } from "./engines.js";

/**
 * The address inside a redirect. One engine may show another's links, so the link's own host says whose it is.
 * @param {URL} link
 * @param {URL} page
 * @returns {string | null | undefined} Null where the redirect hides it, undefined where the link is no redirect.
 */
export function redirectTarget(link, page) {
  const { id, redirect } = engineFor(link);
  // A result's own /url or /goto path is not a redirect to undo.
  if (!redirect || (id === "custom" && link.hostname !== page.hostname)) return;
  const { host = link.hostname, path, parameters, base64From } = redirect;
  const match = host === link.hostname && path.exec(link.pathname);
  if (!match) return;
  if (!parameters) return percentDecode(match[1] ?? "");
  const target = parameters.map((name) => link.searchParams.get(name)).find(Boolean) ?? "";
  return base64From === undefined ? target : base64Decode(target.slice(base64From));
}

/** @param {string} text */
function percentDecode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return null;
  }
}

/** @param {string} text Unpadded base64url. */
function base64Decode(text) {
  try {
    const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    return null;
  }
}
