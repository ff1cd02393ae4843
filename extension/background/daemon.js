// Calls to the daemon. Another program may hold its port, so every call starts with a proof that it is ours.

import { hasDaemonAccess, NO_ACCESS } from "../shared/access.js";
import { Refusal } from "../shared/messages.js";
import { candidates, keepCode, keepCommand, pairingsOf, rememberPairing } from "./pairing.js";

/** @import { Calls } from "../shared/api.js" */
/** @import { Pairing } from "./pairing.js" */

/** @typedef {{[Call in keyof Calls as Call extends `POST ${infer Path}` ? Path : never]: Calls[Call]}} Posts */
/**
 * @typedef {{[Call in keyof Calls as Call extends `GET ${infer Path}` ? Path : never]: Calls[Call][1]}
 *   & {status: {command?: string}}} Gets
 */

const DOCTOR = "Run `sidecat doctor` in a terminal.";
const GREETING_MS = 8000;
const PRIVATE_REQUEST = /** @type {const} */ ({ credentials: "omit", cache: "no-store", redirect: "error" });

/**
 * Whether what listens on the port knows the token. Only a random number is sent.
 * @param {Pairing} pairing
 * @returns {Promise<{version: string} | "absent" | "silent" | "another token">}
 */
async function challenge({ port, token }) {
  const nonce = crypto.randomUUID();
  const bytes = new TextEncoder();
  const signal = AbortSignal.timeout(GREETING_MS);
  const hello = await fetch(`http://127.0.0.1:${port}/hello?nonce=${nonce}`, { ...PRIVATE_REQUEST, signal })
    .then((response) => response.json())
    .catch(() => null);
  if (!hello?.proof) return signal.aborted ? "silent" : "absent";
  const key = await crypto.subtle.importKey("raw", bytes.encode(token), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const signature = await crypto.subtle.sign("HMAC", key, bytes.encode(`sidecat:${port}:${nonce}`));
  const expected = Array.from(new Uint8Array(signature), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hello.proof === expected ? { version: hello.version } : "another token";
}

/**
 * Negative if the daemon is older than the extension, positive if newer. Patch releases understand each other.
 * @param {string} version
 */
function compareVersion(version) {
  const [theirs, ours] = [version, chrome.runtime.getManifest().version].map((text) => text.split(".", 2).join("."));
  return theirs.localeCompare(ours, "en", { numeric: true });
}

/** @param {string} version */
function versionMismatch(version) {
  return compareVersion(version) < 0
    ? new Refusal(`The daemon (${version}) is older than the extension.`, "Update it, then run `sidecat start`.")
    : new Refusal(`The extension is older than the daemon (${version}).`, "Update or reload the extension.");
}

function hung() {
  return new Refusal("Sidecat’s daemon is running, but does not answer.", "Run `sidecat stop` in a terminal.");
}

/** The search goes on past each failure, because the native host may yet start the right daemon. */
export async function connect() {
  /** @type {Partial<Record<"version" | "silent" | "token" | "host", Refusal>>} */
  const failures = {};
  for await (const candidate of candidates()) {
    if (candidate instanceof Refusal) {
      failures.host = candidate;
      continue;
    }
    const outcome = await challenge(candidate);
    if (outcome === "silent") failures.silent = hung();
    if (outcome === "another token" && candidate.byCode) {
      failures.token = new Refusal(
        "A Sidecat daemon is running, but this browser’s pairing code does not fit it.",
        "Its token has changed, or it is another user’s. Run `sidecat pair` and paste the new code into the options.",
      );
    }
    if (typeof outcome === "string") continue;
    if (compareVersion(outcome.version) === 0) {
      rememberPairing(candidate);
      return { ...candidate, ...outcome };
    }
    failures.version = versionMismatch(outcome.version);
  }
  if (!(await hasDaemonAccess())) throw new Refusal(NO_ACCESS.problem, NO_ACCESS.fix);
  const { version, silent, token, host } = failures;
  throw version ?? silent ?? token ?? host ?? new Refusal("Sidecat’s daemon does not answer.", DOCTOR);
}

/**
 * @template {keyof Gets} Path
 * @overload
 * @param {Path} path
 * @returns {Promise<Gets[Path]>}
 */
/**
 * @template {keyof Posts} Path
 * @overload
 * @param {Path} path
 * @param {Posts[Path][0]} body
 * @param {AbortSignal} [unwanted] Hanging up makes the daemon drop work that it has not begun.
 * @returns {Promise<Posts[Path][1]>}
 */
/**
 * @param {string} path
 * @param {unknown} [body] Makes it a POST.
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
  }).catch((error) => {
    throw error.name === "TimeoutError" ? hung() : new Refusal("Sidecat’s daemon stopped answering.", DOCTOR);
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
    if (typeof (await challenge(pairing)) !== "string") {
      await Promise.all([keepCode(code), rememberPairing(pairing)]);
      await keepCommand((await call("status")).command ?? null);
      return;
    }
  }
  throw new Refusal("No running daemon knows that code.", "Run `sidecat pair` again.");
}
