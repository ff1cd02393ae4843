// A frame takes orders only over a line whose sender knows a key that no web page can read.

const stored = chrome.storage.local.get("frameKey");

/** @param {(port: MessagePort) => void} listener */
export function onLine(listener) {
  addEventListener("message", async ({ data, ports: [port] }) => {
    // On the very first search the key is made while this frame loads.
    const frameKey = (await stored).frameKey ?? (await chrome.storage.local.get("frameKey")).frameKey;
    if (port && frameKey && data === frameKey) listener(port);
  });
}

/**
 * Takes on the colours and type of the page around the frame.
 * @param {import("../search/look.js").Look} look
 */
export function wear({ dark, background, snippet }) {
  const { style } = document.documentElement;
  style.colorScheme = dark ? "dark" : "light";
  style.setProperty("--page", background);
  // A page's web fonts do not reach into a frame.
  document.body.style.fontFamily = snippet.fontFamily && `${snippet.fontFamily}, system-ui`;
}
