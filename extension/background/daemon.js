// Calls to the daemon. Another program may hold its port, so every call starts with a proof that it is ours.

import { hasDaemonAccess, NO_ACCESS } from "../shared/access.js";
import { Refusal } from "../shared/messages.js";
import { candidates, keepCode, pairingsOf, rememberPairing } from "./pairing.js";

/** @import { Pairing } from "./pairing.js" */

const DOCTOR = "Run `sidecat doctor` in a terminal.";
const PRIVATE_REQUEST = /** @type {const} */ ({ credentials: "omit", cache: "no-store", redirect: "error" });

/**
 * The daemon's version, if what listens on the port knows the token. Only a random number is sent.
 * @param {Pairing} pairing
 * @returns {Promise<string | null>}
 */
async function challenge({ port, token }) {
  const nonce = crypto.randomUUID();
  const bytes = new TextEncoder();
  try {
    const options = { ...PRIVATE_REQUEST, signal: AbortSignal.timeout(3000) };
    const { proof, version } = await (await fetch(`http://127.0.0.1:${port}/hello?nonce=${nonce}`, options)).json();
    const key = await crypto.subtle.importKey("raw", bytes.encode(token), { name: "HMAC", hash: "SHA-256" }, false, [
      "sign",
    ]);
    const signature = await crypto.subtle.sign("HMAC", key, bytes.encode(`sidecat:${port}:${nonce}`));
    const expected = Array.from(new Uint8Array(signature), (byte) => byte.toString(16).padStart(2, "0")).join("");
    return proof === expected ? version : null;
  } catch {
    return null;
  }
}

/**
 * Negative if the daemon is older than the extension, positive if newer. Patch releases understand each other.
 * @param {string} version
 */
function compareVersion(version) {
  const [theirs, ours] = [version, chrome.runtime.getManifest().version].map((text) => text.split(".", 2).join("."));
  return theirs.localeCompare(ours, "en", { numeric: true });
}

export async function connect() {
  let mismatch = null;
  let obstacle = null;
  for await (const candidate of candidates()) {
    if (candidate instanceof Refusal) {
      obstacle = candidate;
      break;
    }
    const version = await challenge(candidate);
    if (!version) continue;
    const order = compareVersion(version);
    if (order === 0) {
      rememberPairing(candidate);
      return { ...candidate, version };
    }
    // The search goes on, because the native host replaces an outdated daemon with the installed one.
    mismatch =
      order < 0
        ? new Refusal(`The daemon (${version}) is older than the extension.`, "Update it, then run `sidecat start`.")
        : new Refusal(`The extension is older than the daemon (${version}).`, "Update or reload the extension.");
  }
  if (!(await hasDaemonAccess())) throw new Refusal(NO_ACCESS.problem, NO_ACCESS.fix);
  throw mismatch ?? obstacle ?? new Refusal("Sidecat’s daemon does not answer.", DOCTOR);
}

/**
 * @param {string} path
 * @param {unknown} [body] Makes it a POST.
 * @param {AbortSignal} [unwanted] Hanging up makes the daemon drop work that it has not begun.
 */
export async function call(path, body, unwanted = new AbortController().signal) {
  const { port, token } = await connect();
  const response = await fetch(`http://127.0.0.1:${port}/v1/${path}`, {
    ...PRIVATE_REQUEST,
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    // Half of an emoji, as a cut snippet may end in, is not valid JSON text.
    body: JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)),
    // Chromium stops a background whose fetch takes 30 s.
    signal: AbortSignal.any([unwanted, AbortSignal.timeout(25_000)]),
  }).catch(() => {
    throw new Refusal("Sidecat’s daemon stopped answering.", DOCTOR);
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** @param {string} code */
export async function pairByCode(code) {
  const pairings = pairingsOf(code);
  if (pairings.length === 0)
    throw new Refusal("That is not a pairing code.", "Copy the line that `sidecat pair` prints.");
  for (const pairing of pairings) {
    if (await challenge(pairing)) {
      await Promise.all([keepCode(code), rememberPairing(pairing)]);
      return;
    }
  }
  throw new Refusal("No running daemon knows that code.", "Run `sidecat pair` again.");
}
