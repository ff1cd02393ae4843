// A content script cannot be a module, so this one imports the real one.
import(chrome.runtime.getURL("page/learner.js"));
