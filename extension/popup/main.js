// The toolbar button's popup.

import { initSwitches } from "./switches.js";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
initSwitches(tab);
