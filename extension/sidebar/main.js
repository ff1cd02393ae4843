// The sidebar's frame.

import "../shared/double-clicks.js";
import { onLine } from "./line.js";
import { View } from "./view.js";

onLine((port) => {
  const view = new View((message) => port.postMessage(message));
  port.onmessage = (event) => view.obey(event.data);
});
