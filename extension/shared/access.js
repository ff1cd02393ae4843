// The permission to call the daemon, which the user or the browser can take away.

import { ask } from "./messages.js";

const DAEMON_HOST = { origins: ["http://127.0.0.1/*"] };

/** Wherever this is shown, the button that mends it is shown too. */
export const NO_ACCESS = {
  problem: "The browser keeps Sidecat from its daemon.",
  fix: "It needs access to 127.0.0.1, which is this computer.",
};

export function hasDaemonAccess() {
  return chrome.permissions.contains(DAEMON_HOST);
}

/** Call it straight from a click. In Firefox the sidebar's frame may not ask, so there the options do. */
export function requestDaemonAccess() {
  return chrome.permissions ? chrome.permissions.request(DAEMON_HOST) : ask("openOptions", {});
}
