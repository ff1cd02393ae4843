// The page's side of the sidebar: when it is there, whether it is folded, and where it stands.

import { ALL } from "../shared/rows.js";
import { saveSettings } from "../shared/settings.js";
import { isShortcutPress } from "../shared/shortcut.js";
import { relayDrags } from "./dragging.js";
import { Frame } from "./frame.js";
import { findPlace, HIGHEST, lookBehind } from "./placement.js";
import { fingerprintOf, Search } from "./search.js";

/** @import { FromFrame } from "../shared/messages.js" */
/** @import { Settings } from "../shared/settings.js" */
/** @import { Place } from "./placement.js" */
/** @import { Engine } from "./reading/engines.js" */
/** @import { Reading } from "./reading/read-page.js" */

// Looking for room makes the browser lay the page out, so a page that keeps changing is measured only this often.
const MEASURE_PAUSE_MS = 400;

export class Sidebar {
  /** @type {Search | null} */
  #search = null;
  /** What the user chose on this page; it overrules the sidebar's own judgement. @type {boolean | null} */
  #chosenFolded = null;
  /** @type {Place | null} */
  #room = null;
  #isOpen = false;
  #wasClear = false;
  #timer = 0;
  #removed = new AbortController();

  /**
   * @param {Settings} settings
   * @param {Promise<{frameKey: string}>} key
   */
  constructor(settings, key) {
    this.settings = settings;
    this.frame = new Frame(key, (message) => this.#obey(message));
    const { signal } = this.#removed;
    addEventListener("keydown", (event) => event.isTrusted && this.#onKey(event), { signal, capture: true });
    for (const type of ["resize", "load"]) addEventListener(type, () => this.#arrangeSoon(), { signal });
    addEventListener("scroll", () => this.#isClear() !== this.#wasClear && this.#present(), { signal, passive: true });
    // Coming back from the terminal, where the user has just started the daemon.
    addEventListener("focus", (event) => event.isTrusted && this.#search?.trouble && this.#search.sort(), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#arrangeSoon(), { signal });
    // Engines switch their theme by an attribute on one of these two.
    const themes = new MutationObserver(() => this.#arrangeSoon());
    signal.addEventListener("abort", () => themes.disconnect());
    this.watchTheme = () => {
      for (const root of [document.documentElement, document.body]) themes.observe(root, { attributes: true });
    };
    relayDrags(
      this.frame,
      (node) => this.#search?.shown.findIndex(({ parts }) => parts.some((part) => part.contains(node))) ?? -1,
      signal,
    );
  }

  /**
   * @param {Reading} reading
   * @param {Engine} engine
   */
  follow(reading, engine) {
    this.frame.attach();
    if (this.settings.paused) return;
    if (reading.kind === "none" || reading.kind === "challenge") {
      this.#endSearch();
      this.frame.hide();
      return;
    }
    if (this.#search && (this.#search.query !== reading.query || this.#search.filters !== reading.filters)) {
      // The address changes first, and the old results stay until the new ones arrive.
      if (fingerprintOf(reading.results) === fingerprintOf(this.#search.results)) return;
      this.#endSearch();
    }
    if (this.#search) this.#arrangeSoon();
    else this.watchTheme();
    this.#search ??= new Search(reading.query, engine, this.frame, () => this.#arrange());
    this.#search.follow(reading);
  }

  /** @param {Settings} settings */
  apply(settings) {
    this.settings = settings;
    if (settings.paused) this.#endSearch();
    this.#arrange();
  }

  remove() {
    this.#endSearch();
    this.#removed.abort();
    this.frame.host.remove();
  }

  #endSearch() {
    this.#search?.end();
    [this.#search, this.#chosenFolded] = [null, null];
  }

  /** @param {FromFrame} message */
  #obey(message) {
    if (message.type === "hide") this.#search?.hide(message);
    else if (message.type === "refresh") this.#search?.sort();
    else if (message.type === "more") this.#search?.more.loadSome();
    else if (message.type === "fold") this.#fold(message.folded);
    else if (message.type === "pause") this.#remember({ paused: message.paused });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.#search) return;
    if (isShortcutPress(event, this.settings.shortcut)) {
      event.preventDefault();
      this.#fold(false);
    } else if (event.key === "Escape") {
      // In the search box, Escape closes the suggestions; that should not unfold muted results.
      const isTyping = /** @type {Element} */ (event.target).matches?.("input, textarea");
      if (!isTyping || this.#search.selection !== ALL) this.frame.send({ type: "showAll" });
    }
  }

  /** @param {boolean} folded */
  #fold(folded) {
    this.#chosenFolded = folded;
    if (!folded && this.#room && !this.#isClear()) scrollTo({ top: this.#room.fromScroll + 1, behavior: "instant" });
    // Putting away a sidebar that had to be opened by hand does not close it for other searches.
    if (!folded || (this.#room && this.#hasSomethingToSay())) this.#remember({ closed: folded });
    this.#arrange();
    if (!folded) this.frame.focus();
  }

  /** @param {Partial<Settings>} changes */
  #remember(changes) {
    if (!chrome.extension.inIncognitoContext) saveSettings(changes);
  }

  #hasSomethingToSay() {
    const tree = this.#search?.sorted?.answer.tree ?? [];
    return Boolean(this.#search?.trouble) || tree.length > 1 || tree[0]?.children.length > 0;
  }

  #arrangeSoon() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.#arrange();
    }, MEASURE_PAUSE_MS);
  }

  #isClear() {
    return this.#room !== null && (this.#room.fromScroll === 0 || scrollY >= this.#room.fromScroll);
  }

  #arrange() {
    const search = this.#search;
    if (search?.sorted || search?.trouble) {
      search.showBadges(this.settings.badges);
      const visible = search.results.map(({ element }) => element).filter((element) => element.checkVisibility());
      // A selection may hide every result, and then the place found before still holds.
      const room = findPlace(visible, this.settings);
      if (room || search.selection === ALL) this.#room = room;
    }
    this.#present();
  }

  #present() {
    const [search, { paused, closed, side, width }] = [this.#search, this.settings];
    if (paused ? !this.frame.host.id : !(search?.sorted || search?.trouble)) return;
    this.#wasClear = this.#isClear();
    const isUnreadable = search?.trouble && search.results.length === 0;
    const isInUse = this.#isOpen && (paused || search?.selection !== ALL);
    const isWorthOpening = !closed && (isUnreadable || (this.#wasClear && this.#hasSomethingToSay()));
    const folded = this.#chosenFolded ?? !(isInUse || isWorthOpening);
    const left = side === "left" ? 12 : document.documentElement.clientWidth - width - 12;
    this.#isOpen = !folded;
    const behind = lookBehind(search?.results[0]?.element.parentElement ?? document.body);
    this.frame.send({ type: "look", folded, paused, ...behind });
    const place = this.#room ?? { left, top: HIGHEST, width, fromScroll: 0 };
    this.frame.show(folded ? side : place, !folded && !this.#wasClear);
  }
}
