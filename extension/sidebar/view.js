// What the sidebar shows, and which of the page's results its selection hides.

import { button, byId, el, fill, troubleText } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { ALL, findRow } from "../shared/rows.js";
import { TreeView } from "../shared/tree-view.js";
import { Dropping } from "./dropping.js";
import { Listing } from "./listing.js";
import { Teacher } from "./teacher.js";

/** @import { FromFrame, MoreState, Sorted, ToFrame, TreeNode, Trouble } from "../shared/messages.js" */

export class View {
  /** @type {Sorted | null} */
  #sorted = null;
  /** @type {Trouble | null} */
  #trouble = null;
  /** @type {TreeNode | null} */
  #forYou = null;
  #search = 0;
  #selection = ALL;
  #showsMuted = false;
  #folded = false;
  #paused = false;

  /** @param {(message: FromFrame) => void} tell */
  constructor(tell) {
    this.tell = tell;
    this.tree = new TreeView(byId("tree"), (key) => this.#select(key));
    this.teacher = new Teacher(
      () => tell({ type: "refresh" }),
      () => this.tree.focus(),
    );
    this.dropping = new Dropping(this.tree, (result, topic) => this.teacher.move(result, topic, false));
    this.listing = new Listing(this.teacher, this.dropping);
    byId("unfold").onclick = () => tell({ type: "fold", folded: false });
    byId("fold").onclick = () => {
      this.#select(ALL);
      tell({ type: "fold", folded: true });
    };
    byId("pause").onclick = () => tell({ type: "pause", paused: true });
    byId("options").onclick = () => ask("openOptions", {});
    byId("more").onclick = () => tell({ type: "more" });
    byId("full").onclick = () => this.#sorted && ask("openPool", { id: this.#sorted.pool.id });
    addEventListener("keydown", ({ key }) => key === "Escape" && (this.teacher.closePanel() || this.#showAll()));
    const sizes = new ResizeObserver(() => this.#reportSize());
    for (const part of document.querySelectorAll("#tab, #content, footer")) sizes.observe(part);
  }

  /** @param {ToFrame} message */
  obey(message) {
    if (message.type === "show") {
      if (message.search !== this.#search) this.#beginSearch(message.search);
      [this.#sorted, this.#trouble] = [message.sorted, message.trouble];
      this.#selection = message.sorted?.selection ?? this.#selection;
      this.#draw(Boolean(message.sorted?.selection));
      // Only once the tree is painted. Trouble with it is no reason to disturb a search.
      requestAnimationFrame(() => setTimeout(() => this.#askForYou().catch(() => {})));
    } else if (message.type === "look") {
      document.documentElement.style.colorScheme = message.dark ? "dark" : "light";
      document.documentElement.style.setProperty("--page", message.background);
      if (message.folded === this.#folded && message.paused === this.#paused) return;
      [this.#folded, this.#paused] = [message.folded, message.paused];
      if (this.#paused) this.#sorted = this.#trouble = null;
      this.#draw(false);
    } else if (message.type === "more") {
      this.#drawMore(message.state);
    } else if (message.type === "drag") {
      const result = this.#sorted?.pool.results[this.#sorted.places[message.result]];
      if (result) this.dropping.hover(result, document.elementFromPoint(message.x, message.y), message.dropped);
    } else if (message.type === "dragEnd") {
      this.dropping.end();
    } else if (message.type === "showAll") {
      this.#showAll();
    } else if (message.type === "focus") {
      this.tree.focus();
    }
  }

  /** @param {number} search */
  #beginSearch(search) {
    [this.#search, this.#selection, this.#showsMuted, this.#forYou] = [search, ALL, false, null];
    this.tree.forget();
    this.teacher.reset();
  }

  async #askForYou() {
    const sorted = this.#sorted;
    const { learning } = await chrome.storage.local.get("learning");
    const row = sorted && learning ? await (await import("./for-you.js")).forYouRow(sorted) : null;
    if (sorted !== this.#sorted || (!row && !this.#forYou)) return;
    this.#forYou = row;
    this.#draw(false);
  }

  /** @param {string} key */
  #select(key) {
    [this.#selection, this.#showsMuted] = [key, false];
    this.#draw(true);
  }

  #showAll() {
    [this.#selection, this.#showsMuted] = [ALL, true];
    this.#draw(true);
  }

  /** @param {boolean} scroll */
  #draw(scroll) {
    const sorted = this.#sorted;
    const forYou = this.#forYou?.results.every((index) => sorted?.pool.results[index]) ? [this.#forYou] : [];
    const tree = [...forYou, ...(sorted?.answer.tree ?? [])];
    const row = findRow(tree, this.#selection);
    if (sorted && !row) this.#selection = ALL;
    byId("tab").hidden = !this.#folded;
    byId("card").hidden = this.#folded;
    byId("pause").hidden = this.#paused || chrome.extension.inIncognitoContext;
    byId("full").hidden = !sorted?.pool.id;
    byId("tree").hidden = byId("listing").hidden = !sorted;
    this.#drawNotice();
    if (sorted) {
      this.tree.draw({ ...sorted.answer, tree }, this.#selection);
      this.listing.draw(sorted, row ?? null);
    } else {
      fill(byId("tree"));
      this.teacher.reset();
    }
    this.#drawActions();

    const places = sorted?.places ?? [];
    const muted = places.map((place) => sorted?.answer.results[place]?.muted);
    const foldsMuted = !this.#showsMuted && !muted.every(Boolean);
    const hidden = places.map((place, index) =>
      row ? !row.results.includes(place) : foldsMuted && Boolean(muted[index]),
    );
    this.#drawStatus(hidden.filter(Boolean).length, Boolean(row), muted);
    this.tell({ type: "hide", hidden, selection: sorted ? this.#selection : ALL, scroll });
    this.#reportSize();
  }

  #drawNotice() {
    const notice = this.#sorted?.answer.notice;
    fill(
      byId("notice"),
      this.#paused && troubleText({ problem: "Sidecat is paused.", fix: "Its toolbar button resumes it at any time." }),
      this.#paused && button("Resume", () => this.tell({ type: "pause", paused: false })),
      this.#trouble && troubleText(this.#trouble),
      this.#trouble && button("Try again", () => this.tell({ type: "refresh" })),
      notice && troubleText({ problem: "What you taught Sidecat is not in use.", fix: notice }),
    );
  }

  /**
   * @param {number} count
   * @param {boolean} isFiltered
   * @param {(string | undefined)[]} muted
   */
  #drawStatus(count, isFiltered, muted) {
    const topics = [...new Set(muted)].flatMap((path) => path?.split("/").at(-1) ?? []).join(", ");
    const [words, action] = isFiltered ? [`${count} hidden`, "Show all"] : [`${count} muted: ${topics}`, "Show"];
    const show = () => {
      this.#showAll();
      this.tree.focus();
    };
    const hides = count > 0 || isFiltered;
    fill(byId("status"), hides && el("span", {}, words), hides && button(action, show, { className: "plain" }));
    // Even when folded, it never hides results, or fails, without a word.
    const note = Object.assign(byId("tab-note"), { hidden: !count && !this.#trouble });
    note.textContent = count ? `${count} hidden\nShow` : "Needs\nhelp";
    note.onclick = count ? show : byId("unfold").onclick;
  }

  /** @param {MoreState} state */
  #drawMore({ busy, available, note }) {
    Object.assign(byId("more"), { hidden: !available && !busy, ariaDisabled: `${busy}` });
    if (byId("more-note").textContent !== note) fill(byId("more-note"), note);
    this.#drawActions();
  }

  #drawActions() {
    byId("actions").hidden = !this.#sorted || (byId("more").hidden && byId("full").hidden);
  }

  #reportSize() {
    if (!this.#sorted && !this.#trouble && !this.#paused) return;
    const parts = [...document.querySelectorAll(this.#folded ? "#tab" : "header, #content, footer")];
    const height = Math.ceil(parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0));
    this.tell({ type: "size", width: byId("tab").offsetWidth, height });
  }
}
