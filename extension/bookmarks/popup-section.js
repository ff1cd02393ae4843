// "Bookmark in …", in the popup.

import { attempt } from "../shared/attempt.js";
import { button, el, fill, troubleText } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";
import { byAnchor } from "../shared/urls.js";
import { answerOf, hasAccess, requestAccess } from "./asking.js";
import { Catalogue } from "./catalogue.js";
import { choiceOf, folderButton, folderPicker } from "./folder-picker.js";

/** @import { Place } from "./messages.js" */

// A folder with a smaller chance is set apart from the suggestions.
const LIKELY = 0.05;

/** @typedef {{title: string, url: string}} Page */

/**
 * @param {HTMLElement} section
 * @param {chrome.tabs.Tab} tab
 */
export async function initBookmarking(section, { id, url, title = "", incognito }) {
  if (incognito || !url || !/^(https?|file|ftp):/.test(url)) return;
  const show = () => offer(section, { title, url });
  if (await hasAccess()) return show();
  const allow = () => {
    chrome.storage.session.set({ bookmarkingTab: id }); // The prompt may close the popup: see reopenPopup.
    return requestAccess().then(show);
  };
  fill(
    section,
    button("Bookmark in …", () => attempt(allow), { className: "plain" }),
    el("span", { className: "faint" }, " Asks to see your bookmarks."),
  );
}

/**
 * @param {string} text
 * @param {HTMLElement} action
 */
function heading(text, action) {
  return el("div", { className: "heading" }, el("h2", { className: "one-line", title: text }, text), action);
}

/**
 * @param {HTMLElement} section
 * @param {Page} page
 */
async function offer(section, page) {
  const catalogue = new Catalogue(await ask("bookmarkTree", {}));
  const folders = catalogue.folders();
  const key = byAnchor(page.url);
  const isThisPage = (/** @type {{url?: string}} */ { url }) => url !== undefined && byAnchor(url) === key;
  const holder = folders.find(({ children }) => children?.some(isThisPage));
  const existing = holder?.children?.find(isThisPage)?.id ?? null;
  let home = folders.findLast(({ role }) => role === "unfiled")?.id ?? folders[0].id;

  /** @param {Place} place */
  function file(place) {
    choices.inert = true; // A double click must not make two bookmarks.
    return attempt(async () => {
      const receipt = await ask("bookmarkPage", { ...page, ...place, existing }).catch((error) => {
        choices.inert = false;
        throw error;
      });
      now?.replaceChildren(`It was in ${catalogue.path(holder?.id ?? "")}.`);
      const takeBack = () => ask("takeBookmarkBack", receipt).then(() => offer(section, page));
      const undo = button("Undo", () => attempt(takeBack), { className: "plain" });
      const name = place.newFolder ?? choiceOf(catalogue, place.folder).name;
      // The offer keeps its room: a popup that shrinks from under a double click is closed by it, Undo and all.
      section.firstElementChild?.replaceWith(heading(`✓ Bookmarked in ${name}`, undo));
      undo.focus();
    });
  }

  const suggested = el("div", { className: "suggested" });
  const status = el("p", { className: "faint", role: "status" }, "Looking at your folders…");
  const other = button("Another folder…", pickAnother, { className: "plain" });

  function pickAnother() {
    const picker = folderPicker(
      folders.filter((folder) => folder !== holder).map(({ id }) => choiceOf(catalogue, id)),
      (folder) => file({ folder }),
      (newFolder) => file({ folder: home, newFolder }),
    );
    other.replaceWith(picker);
    picker.querySelector("input")?.focus();
  }

  const openOrganiser = () => chrome.tabs.create({ url: chrome.runtime.getURL("bookmarks/organise.html") });
  const title = holder ? "Move its bookmark to …" : "Bookmark in …";
  const now = holder && el("p", { className: "faint one-line" }, `It is in ${catalogue.path(holder.id)}.`);
  const choices = el("div", { className: "offer" }, now, suggested, status, other);
  fill(section, heading(title, button("Organise", openOrganiser, { className: "plain" })), choices);
  try {
    const suggestions = await answerOf(ask("suggestFolders", page), ({ done, total }) =>
      fill(status, `Learning your folders… ${Math.round((100 * done) / total)}%`),
    );
    if (!suggestions) return;
    const { topic } = suggestions;
    home = suggestions.home;
    const own = suggestions.folders.filter(({ id }) => id !== holder?.id);
    const made =
      topic && folderButton({ name: topic, above: "New folder" }, () => file({ folder: home, newFolder: topic }));
    if (made) made.classList.add("new");
    const { likely = [], unlikely = [] } = Object.groupBy(own, ({ p }) => (p >= LIKELY ? "likely" : "unlikely"));
    fill(suggested, made, ...likely.map(({ id }) => folderButton(choiceOf(catalogue, id), () => file({ folder: id }))));
    if (suggested.hasChildNodes()) status.remove();
    else if (suggestions.folders.some(({ id, p }) => id === holder?.id && p >= LIKELY)) fill(status, "That fits best.");
    else fill(status, "No folder or topic clearly fits this page.");
    const longShots = unlikely.map(({ id }) => {
      const { name } = choiceOf(catalogue, id);
      return button(name, () => file({ folder: id }), { className: "plain one-line", title: catalogue.path(id) });
    });
    if (longShots.length > 0) other.before(el("p", { className: "unlikely faint" }, "Less likely:", ...longShots));
  } catch (error) {
    status.replaceWith(troubleText(troubleOf(error)));
  }
}
