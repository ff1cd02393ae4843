// The second switch of learning: whether the words of pages are kept, so that a search can find them.

import { attempt } from "../shared/attempt.js";
import { button, byId, fill, inputById } from "../shared/dom.js";
import { areWordsLeft } from "../shared/learning.js";
import { ask } from "../shared/messages.js";
import { saveSettings } from "../shared/settings.js";
import { counted } from "../shared/wording.js";
import { confirmErasing } from "./forget-dialog.js";

/**
 * Asks, then does what ends the keeping of words, and erases them.
 * @param {() => Promise<void>} stop
 * @returns {Promise<string>} What happened.
 */
export async function stopKeepingWords(stop) {
  const { pages } = await ask("countWords", {}).catch(() => ({ pages: 0 }));
  const what = `This erases the words of ${counted(pages, "page")}. Their titles and topics stay.`;
  if (pages && !(await confirmErasing("Stop remembering words?", what, "Erase the words"))) return "";
  await stop();
  await ask("eraseWords", {});
  return pages ? `Erased the words of ${counted(pages, "page")}.` : "";
}

/**
 * @param {boolean} isLearning
 * @param {boolean} isOn
 */
export async function drawWordsSwitch(isLearning, isOn) {
  const box = inputById("remember-words");
  [box.checked, box.disabled] = [isLearning && isOn, !isLearning];
  box.onclick = (event) => {
    event.preventDefault(); // The setting decides what the box shows.
    const set = () => saveSettings({ rememberWords: !isOn });
    attempt(isOn ? () => stopKeepingWords(set) : set);
  };
  inputById("query").placeholder = box.checked ? "Search by words or meaning" : "Search by meaning";
  const erase = button("Erase them now", () => attempt(() => ask("eraseWords", {})));
  fill(byId("words-left"), "The words are not erased yet. ", erase).hidden = !(await areWordsLeft());
}
