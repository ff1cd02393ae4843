// The toolbar button's popup.

import "../shared/double-clicks.js";
import { initBookmarking } from "../bookmarks/popup-section.js";
import { byId } from "../shared/dom.js";
import { initAssistant } from "./assistant.js";
import { initLearning } from "./learning.js";
import { initSwitches } from "./switches.js";
import { initWords } from "./words.js";

// The browser's own popup has no address to give, so it is about the active tab. Opened as a page, it is told which.
const named = Number(new URLSearchParams(location.search).get("tab"));
const [tab] = named ? [await chrome.tabs.get(named)] : await chrome.tabs.query({ active: true, currentWindow: true });
initAssistant(tab);
initLearning(tab);
initSwitches(tab);
initWords(tab);
initBookmarking(byId("bookmarking"), tab);
