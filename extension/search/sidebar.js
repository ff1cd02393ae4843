// The page's side of the sidebar: follows the search, and carries out what the user asks on the page and in the frames.

import { isAll } from "../shared/selection.js";
import { saveSettings } from "../shared/settings.js";
import { isShortcutPress, isTyping } from "../shared/shortcut.js";
import { relayDrags } from "./dragging.js";
import { resultAt } from "./handles.js";
import { Layout } from "./layout.js";
import { holderOf } from "./look.js";
import { fingerprintOf, Search } from "./search.js";

/** @import { Settings } from "../shared/settings.js" */
/** @import { FromOthers, FromSidebar, Narrowing } from "./messages.js" */
/** @import { Engine } from "./reading/engines.js" */
/** @import { Reading } from "./reading/read-page.js" */

// Looking for room makes the browser lay the page out, so a page that keeps changing is measured only this often.
const MEASURE_PAUSE_MS = 400;

export class Sidebar {
  /** @type {Search | null} */
  #search = null;
  /** Where among the results the keyboard last was. @type {HTMLElement | "others" | null} */
  #lastFocus = null;
  #timer = 0;
  #removed = new AbortController();
  // Engines switch their theme by an attribute, and an answer box grows without a new node.
  #themes = new MutationObserver(() => this.#arrangeSoon());
  #sizes = new ResizeObserver(() => this.#arrangeSoon());

  /**
   * @param {Settings} settings
   * @param {Promise<{frameKey: string}>} key
   */
  constructor(settings, key) {
    this.settings = settings;
    const { signal } = this.#removed;
    this.layout = new Layout(
      key,
      {
        onSidebar: (message) => this.#obey(message),
        onOthers: (message) => this.#obeyOthers(message),
        onMenu: (result) => this.#openMenu(this.#search?.sorted?.places[result] ?? -1),
      },
      signal,
    );
    this.frame = this.layout.frame;
    /** @type {<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => unknown) => void} */
    const on = (type, listener) =>
      addEventListener(type, (event) => event.isTrusted && listener(event), { signal, capture: true });
    on("keydown", (event) => this.#onKey(event));
    on("pointerdown", () => this.#setOpen(false));
    on("focusin", ({ target }) => {
      if (resultAt(this.#search?.shown ?? [], /** @type {Node} */ (target)) >= 0)
        this.#lastFocus = /** @type {HTMLElement} */ (target);
    });
    for (const type of ["resize", "load", "click"]) addEventListener(type, () => this.#arrangeSoon(), { signal });
    addEventListener("scroll", () => this.layout.followScrolling(this.settings), { signal, passive: true });
    // Coming back from the terminal, where the user has just started the daemon.
    addEventListener("focus", (event) => event.isTrusted && this.#search?.trouble && this.sort(), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#arrangeSoon(), { signal });
    relayDrags(this.frame, (node) => resultAt(this.#search?.shown ?? [], node), signal);
  }

  /**
   * @param {Reading} reading
   * @param {Engine} engine
   */
  follow(reading, engine) {
    this.layout.attach();
    if (this.settings.paused) return;
    if (reading.kind === "none" || reading.kind === "challenge") {
      this.#endSearch();
      this.layout.hide();
      return;
    }
    if (this.#search && (this.#search.query !== reading.query || this.#search.filters !== reading.filters)) {
      // The address changes first, and the old results stay until the new ones arrive.
      if (fingerprintOf(reading.results) === fingerprintOf(this.#search.results)) return;
      this.#endSearch();
    }
    if (this.#search) this.#arrangeSoon();
    else this.#search = this.#beginSearch(reading, engine);
    if (this.#search.follow(reading)) this.#arrange();
  }

  /** @param {Settings} settings */
  apply(settings) {
    this.settings = settings;
    if (settings.paused) this.#endSearch();
    this.#arrange();
  }

  sort() {
    this.#search?.sort();
  }

  remove() {
    this.#endSearch();
    this.#removed.abort();
    this.layout.root.remove();
  }

  /**
   * @param {Reading} reading
   * @param {Engine} engine
   */
  #beginSearch(reading, engine) {
    for (const root of [document.documentElement, document.body]) this.#themes.observe(root, { attributes: true });
    this.#sizes.observe(document.body);
    const search = new Search(reading, engine, {
      onSorted: () => {
        this.#arrange();
        const { number, sorted, trouble, selection } = search;
        this.frame.setState({ type: "show", search: number, sorted: trouble ? null : sorted, trouble, selection });
      },
      onMore: (state) => {
        this.frame.setState({ type: "more", state });
        this.layout.others.showMore(state);
      },
    });
    return search;
  }

  #endSearch() {
    this.#search?.end();
    [this.#search, this.#lastFocus] = [null, null];
    this.#themes.disconnect();
    this.#sizes.disconnect();
    this.layout.release();
  }

  /** @param {FromSidebar} message */
  #obey(message) {
    if (message.type === "narrow") this.#narrow(message);
    else if (message.type === "refresh") this.sort();
    else if (message.type === "more") this.#search?.more.loadSome();
    else if (message.type === "open") this.#setOpen(message.open);
    else if (message.type === "close") this.#setClosed(message.closed);
    else if (message.type === "toResults") this.#focusResults();
    else if (message.type === "pause" && !chrome.extension.inIncognitoContext) saveSettings({ paused: message.paused });
  }

  /** @param {FromOthers} message */
  #obeyOthers(message) {
    if (message.type === "size") this.#arrange();
    else if (message.type === "menu") this.#openMenu(message.index);
    else if (message.type === "toSidebar") this.#focusSidebar();
    else if (message.type === "focused") this.#lastFocus = "others";
    else if (message.type === "listOthers") this.frame.send({ type: "listOthers" });
    else if (message.type === "more") {
      this.frame.send({ type: "listOthers" });
      this.#search?.more.loadSome();
    } else if (message.type === "showAll") {
      // The list is about to go, and the focus must not go with it.
      this.frame.focus();
      this.frame.send({ type: "showAll" });
      this.frame.send({ type: "focus" });
    }
  }

  /** @param {Narrowing} message */
  #narrow(message) {
    const [search, { layout }] = [this.#search, this];
    if (message.search !== search?.number) return;
    const wasPlain = !layout.isNarrowed && !search.others && !search.hidden.includes(true);
    search.narrow(message);
    if (message.chosen) layout.rememberScroll();
    layout.isNarrowed = !isAll(message.selection);
    if (wasPlain && !layout.isNarrowed && !message.others && !message.hidden.includes(true)) return;
    this.#arrange();
    if (!message.chosen) return;
    this.#lastFocus = null;
    layout.scrollToSelection();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.#search) return;
    if (isShortcutPress(event, this.settings.shortcut)) {
      event.preventDefault();
      this.#focusSidebar();
    } else if (event.key === "Escape" && !isTyping(event)) {
      this.frame.send({ type: "showAll" });
    }
  }

  /** @param {number} index In the pool. */
  #openMenu(index) {
    this.#setOpen(true);
    this.frame.focus();
    this.frame.send({ type: "menu", index });
  }

  #focusSidebar() {
    this.#setClosed(false);
    this.#setOpen(true);
    this.frame.focus();
    this.frame.send({ type: "focus" });
  }

  #focusResults() {
    this.#setOpen(false);
    const last = this.#lastFocus;
    const first = this.#search?.shown.find(({ element }) => element.checkVisibility());
    const link = first && (holderOf(first, "title")?.closest("a") ?? first.element.querySelector("a"));
    if (last instanceof Element && last.checkVisibility()) last.focus();
    else if (this.#search?.others && (last === "others" || !link)) this.layout.others.focus();
    else link?.focus();
  }

  /** @param {boolean} open */
  #setOpen(open) {
    if (this.layout.open === open) return;
    this.layout.open = open;
    this.layout.present(this.settings);
  }

  /** @param {boolean} closed */
  #setClosed(closed) {
    if (this.layout.closed === closed) return;
    this.layout.closed = closed;
    this.#arrange();
  }

  #arrangeSoon() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      // The search box's suggestions will be gone in a moment, and are no reason to move.
      if (document.activeElement?.matches(':read-write[aria-expanded="true"]')) this.#arrangeSoon();
      else this.#arrange();
    }, MEASURE_PAUSE_MS);
  }

  #arrange() {
    const search = this.#search;
    if (search?.sorted || search?.trouble) this.layout.arrange(search, this.settings);
    else if (this.settings.paused) this.layout.present(this.settings);
  }
}
