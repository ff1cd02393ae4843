// The sidebar's frame. It takes orders only over a line whose sender knows a key that no web page can read.

import "../shared/double-clicks.js";
import { View } from "./view.js";

const stored = chrome.storage.local.get("frameKey");

addEventListener("message", async ({ data, ports: [port] }) => {
  // On the very first search the key is made while this frame loads.
  const frameKey = (await stored).frameKey ?? (await chrome.storage.local.get("frameKey")).frameKey;
  if (!port || !frameKey || data !== frameKey) return;
  const view = new View((message) => port.postMessage(message));
  port.onmessage = (event) => view.obey(event.data);
});
