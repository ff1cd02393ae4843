// Where the daemon may be, and its token. Both are kept where content scripts cannot read them.

import { Refusal } from "../shared/messages.js";

/** @typedef {{port: number, token: string, byCode: boolean}} Pairing */

const NATIVE_HOST = "org.sidecat.daemon";
// The daemon takes the first of these that is free (backend/sidecat/launcher/daemon.py).
const USUAL_PORTS = [48620, 48621, 48622, 48623, 48624];

/**
 * The extension's own IndexedDB is the only lasting store that content scripts cannot reach.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<string | undefined>}
 */
function inVault(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("vault", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("secrets");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("secrets", mode);
      const request = use(transaction.objectStore("secrets"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * What a code from `sidecat pair` leads to. Its port may have been taken since, so the usual ones follow.
 * @param {string} code
 * @returns {Pairing[]}
 */
export function pairingsOf(code) {
  const [, port, token] = /^(\d{1,5})-([0-9a-f]{40})$/.exec(code.replace(/\s/g, "").toLowerCase()) ?? [];
  return token ? [...new Set([Number(port), ...USUAL_PORTS])].map((port) => ({ port, token, byCode: true })) : [];
}

/** @param {string} code */
export function keepCode(code) {
  return inVault("readwrite", (store) => store.put(code, "code"));
}

/** @typedef {Pairing & {isRemembered: true}} Remembered */

/** @param {Pairing | Remembered} pairing */
export async function rememberPairing(pairing) {
  if (!("isRemembered" in pairing)) await chrome.storage.session.set({ pairing: { ...pairing, isRemembered: true } });
}

export async function rememberedPairing() {
  return /** @type {Remembered | undefined} */ ((await chrome.storage.session.get("pairing")).pairing);
}

/**
 * The places to try, cheapest first. The last is the native host's, which starts the daemon if need be.
 * @returns {AsyncGenerator<Pairing | Refusal>} A Refusal says why the host gave none.
 */
export async function* candidates() {
  const pairing = await rememberedPairing();
  if (pairing) yield pairing;
  const code = await inVault("readonly", (store) => store.get("code"));
  yield* pairingsOf(code ?? "");
  const reply = await chrome.runtime.sendNativeMessage(NATIVE_HOST, {}).catch(() => null);
  if (reply?.token) {
    yield { port: reply.port, token: reply.token, byCode: false };
  } else if (reply) {
    yield new Refusal(reply.error, "Run `sidecat doctor` in a terminal.");
  } else if (code) {
    yield new Refusal("Sidecat’s daemon is not running.", "Run `sidecat start` in a terminal.");
  } else {
    yield new Refusal(
      "Sidecat cannot reach its daemon.",
      "Run `sidecat setup` in a terminal. If that does not help, run `sidecat pair` and paste the code into the options.",
    );
  }
}
