// What the sidebar shows, and what the user has selected in it.

import { NO_ACCESS } from "../shared/access.js";
import { drawChips } from "../shared/chips.js";
import { button, byId, el, fill, refill, troubleText } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { ALL, findRow } from "../shared/rows.js";
import { Choices, isAll, rowChoice } from "../shared/selection.js";
import { isShortcutPress } from "../shared/shortcut.js";
import { TreeView } from "../shared/tree-view.js";
import { counted, topicName } from "../shared/wording.js";
import { Dropping } from "./dropping.js";
import { wear } from "./line.js";
import { Listing } from "./listing.js";
import { drawMore } from "./more-button.js";
import { narrowingOf } from "./narrowing.js";
import { Shell } from "./shell.js";
import { drawStrip } from "./strip.js";
import { Teacher } from "./teacher.js";

/** @import { FromSidebar, ToSidebar } from "../search/messages.js" */
/** @import { Sorted, TreeNode, Trouble } from "../shared/messages.js" */
/** @import { Selection } from "../shared/selection.js" */

const PAUSED = { problem: "Sidecat is paused.", fix: "Its toolbar button resumes it at any time." };

export class View {
  /** @type {Sorted | null} */
  #sorted = null;
  /** @type {Trouble | null} */
  #trouble = null;
  /** @type {TreeNode[]} */
  #personalRows = [];
  /** @type {Choices | null} */
  #choices = null;
  /** @type {Selection} */
  #selection = {};
  /** Until the user chooses anew: the "For you" row comes after the others, and may have been selected. @type {Selection | null} */
  #recalled = null;
  #wishes = { showsMuted: false, listsOthers: false };
  #search = 0;
  #paused = false;
  #shortcut = "";

  /** @param {(message: FromSidebar) => void} tell */
  constructor(tell) {
    this.tell = tell;
    this.tree = new TreeView(byId("tree"), (key) => this.#selectRow(key));
    this.shell = new Shell(tell, () => this.tree.focus());
    this.teacher = new Teacher({
      onMuted: () => {
        this.#wishes.showsMuted = false;
        this.#select({});
      },
      focusTree: () => this.shell.focus(),
    });
    this.dropping = new Dropping(this.tree, (result, topic) => this.teacher.move(result, "topic", topic, false));
    this.listing = new Listing(this.teacher, this.dropping);
    for (const id of ["fold", "strip-fold"]) {
      byId(id).onclick = () => {
        this.#select({});
        tell({ type: "close", closed: true });
      };
    }
    for (const id of ["more", "strip-more"]) {
      byId(id).onclick = () => {
        this.#wish({ listsOthers: true });
        tell({ type: "more" });
      };
    }
    byId("pause").onclick = () => tell({ type: "pause", paused: true });
    byId("options").onclick = () => ask("openOptions", {});
    byId("full").onclick = () =>
      this.#sorted && ask("openPool", { id: this.#sorted.pool.id, selection: this.#selection });
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {ToSidebar} message */
  obey(message) {
    if (message.type === "show") {
      if (message.search !== this.#search) this.#beginSearch(message.search, message.selection);
      [this.#sorted, this.#trouble] = [message.sorted, message.trouble];
      this.#draw();
      // Only once the tree is painted. Trouble with it is no reason to disturb a search.
      requestAnimationFrame(() => setTimeout(() => this.#askForYou().catch(() => {})));
    } else if (message.type === "look") {
      wear(message.look);
      this.#shortcut = message.shortcut;
      if (!this.shell.takeShape(message.shape) && message.paused === this.#paused) return;
      this.#paused = message.paused;
      if (this.#paused) this.#sorted = this.#trouble = null;
      if (!this.shell.showsCard) this.teacher.closePanel();
      this.#draw();
    } else if (message.type === "more") {
      drawMore(byId("more"), byId("more-note"), message.state);
      drawMore(byId("strip-more"), byId("strip-note"), message.state);
      byId("strip-note").title = message.state.note;
      this.#drawStrip();
    } else if (message.type === "drag") {
      if (!this.shell.showsCard) this.shell.open();
      const result = this.#sorted?.pool.results[this.#sorted.places[message.result]];
      if (result) this.dropping.hover(result, document.elementFromPoint(message.x, message.y), message.dropped);
    } else if (message.type === "menu") {
      if (this.#sorted?.pool.results[message.index]) this.teacher.openMenu(this.#sorted, message.index);
    } else if (message.type === "dragEnd") this.dropping.end();
    else if (message.type === "showAll") this.#select({});
    else if (message.type === "listOthers") this.#wish({ listsOthers: true });
    else if (message.type === "focus") this.shell.focus();
  }

  /**
   * @param {number} search
   * @param {Selection} selection From the page before, or from before the user left this one.
   */
  #beginSearch(search, selection) {
    [this.#search, this.#selection, this.#personalRows] = [search, selection, []];
    this.#recalled = selection;
    this.#wishes = { showsMuted: false, listsOthers: false };
    this.tree.forget();
    this.teacher.reset();
  }

  async #askForYou() {
    const sorted = this.#sorted;
    const { learning } = await chrome.storage.local.get("learning");
    const rows = sorted && learning ? await (await import("./for-you.js")).personalRows(sorted) : [];
    if (sorted !== this.#sorted || rows.length + this.#personalRows.length === 0) return;
    this.#personalRows = rows;
    this.#selection = this.#recalled ?? this.#selection;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isShortcutPress(event, this.#shortcut)) {
      event.preventDefault();
      if (this.shell.showsCard) this.tell({ type: "toResults" });
      else this.shell.open();
    } else if (event.key === "Escape" && !this.teacher.closePanel()) {
      if (isAll(this.#selection)) this.shell.shut();
      else this.#select({});
    }
  }

  /** @param {string} key */
  #selectRow(key) {
    const node = this.#choices && findRow(this.#choices.answer.tree, key);
    if (!node || !this.#choices) this.#wishes.listsOthers = true;
    this.#select(node && this.#choices ? this.#choices.toggled(rowChoice(node)) : {}, !node?.children.length);
  }

  /**
   * @param {Selection} selection
   * @param {boolean} [isFinal] Nothing narrower is left to choose in the opened strip.
   */
  #select(selection, isFinal = false) {
    const isChange = !isAll(selection) || !isAll(this.#selection);
    [this.#selection, this.#recalled] = [selection, null];
    this.#draw(isChange);
    if (isFinal) this.shell.shutAfterClick();
  }

  /** @param {{showsMuted?: boolean, listsOthers?: boolean}} wishes */
  #wish(wishes) {
    Object.assign(this.#wishes, wishes);
    this.#draw();
  }

  /** @param {boolean} [chosen] The user has just changed the selection. */
  #draw(chosen = false) {
    const sorted = this.#sorted;
    if (!sorted && !this.#trouble && !this.#paused) return;
    const hadFocus = document.hasFocus();
    const personal = this.#personalRows.filter((row) => row.results.every((index) => sorted?.pool.results[index]));
    const choices =
      sorted && new Choices({ ...sorted.answer, tree: [...personal, ...sorted.answer.tree] }, this.#selection);
    const left = sorted && choices && narrowingOf(sorted, choices, this.#wishes);
    this.#choices = choices;
    byId("pause").hidden = this.#paused || chrome.extension.inIncognitoContext;
    byId("full").hidden = !sorted?.pool.id;
    for (const id of ["choices", "listing", "actions", "strip-actions"]) byId(id).hidden = !sorted;
    this.#drawNotice();
    if (sorted && choices && left) {
      this.#selection = choices.selection;
      this.tree.draw(choices.answer, choices.selection.row ?? (isAll(choices.selection) ? ALL : ""), (node) =>
        node ? choices.countOf(rowChoice(node)) : left.total,
      );
      drawChips(byId("chips"), choices, (selection) => this.#select(selection, true));
      fill(byId("about"), this.#about);
      this.listing.draw(sorted, choices, left.shown);
    } else {
      fill(byId("tree"));
      this.teacher.reset();
    }
    this.#drawStatus(left);
    this.#drawStrip();
    const { hidden = [], others = null } = left ?? {};
    this.tell({ type: "narrow", search: this.#search, hidden, others, selection: choices?.selection ?? {}, chosen });
    this.shell.reportSize();
    // What had the focus may be gone.
    if (hadFocus && document.activeElement === document.body) this.shell.focus();
  }

  get #about() {
    const { about, results = [] } = this.#sorted?.answer ?? {};
    if (results.length > 0 && results.every(({ readable }) => readable === false))
      return "Sidecat cannot read these results";
    if (!about) return results.length > 1 && this.#offersNothing ? "No clear way to split these results" : "";
    const all = results.every(
      ({ topics, muted }) => muted || topics.some(({ path }) => `${path}/`.startsWith(`${about}/`)),
    );
    return `${all ? "All" : "Mostly"} about ${topicName(about)}`;
  }

  get #offersNothing() {
    const { tree = [], kinds = [], sites = [], languages = [] } = this.#choices?.answer ?? {};
    return [tree, kinds, sites, languages].every((choices) => choices.length === 0);
  }

  #drawStrip() {
    const [sorted, choices] = [this.#sorted, this.#choices];
    if (byId("strip").hidden) return;
    const problem = (this.#paused ? PAUSED : this.#trouble)?.problem.replaceAll("`", "");
    drawStrip(choices, {
      total: sorted && choices ? narrowingOf(sorted, choices, this.#wishes).total : 0,
      remark: problem ?? this.#about,
      onSelect: (selection) => {
        this.#wishes.listsOthers ||= isAll(selection) && isAll(this.#selection);
        this.#select(selection, true);
      },
    });
  }

  #drawNotice() {
    const [notice, trouble] = [this.#sorted?.answer.notice, this.#trouble];
    const again = () => this.tell({ type: "refresh" });
    refill(
      byId("notice"),
      this.#paused && troubleText(PAUSED),
      this.#paused && button("Resume", () => this.tell({ type: "pause", paused: false }), { id: "resume" }),
      trouble && troubleText(trouble),
      trouble && trouble.problem !== NO_ACCESS.problem && button("Try again", again, { id: "again" }),
      notice && troubleText({ problem: "", fix: notice }),
    );
  }

  /** @param {ReturnType<typeof narrowingOf> | null} left */
  #drawStatus(left) {
    const { showsMuted } = this.#wishes;
    const muted = left?.muted.length ?? 0;
    const toggleMuted = () => this.#wish({ showsMuted: !showsMuted });
    /** @type {(words: string, action?: string, onclick?: () => void) => void} */
    const say = (words, action, onclick) =>
      void refill(
        byId("status"),
        words && el("span", {}, words),
        action && onclick && button(action, onclick, { id: "status-action", className: "plain" }),
      );
    if (left && !isAll(this.#selection)) {
      const hidden = (this.#sorted?.answer.results.length ?? 0) - left.shown.length;
      say(`${hidden} hidden`, "Show all", () => this.#select({}));
    } else if (left?.isAllMuted) say("All results here are muted, so none is folded.");
    else if (muted) say(`${counted(muted, "muted result")}`, showsMuted ? "Fold" : "Show", toggleMuted);
    else say("");
    // Even when closed, it never hides results, or fails, without a word.
    const folded = left && !left.isAllMuted && !showsMuted ? muted : 0;
    const note = Object.assign(byId("tab-note"), { hidden: !folded && !this.#trouble });
    note.textContent = folded ? `${folded} hidden\nShow` : "Needs\nhelp";
    note.onclick = folded ? toggleMuted : byId("reopen").onclick;
  }
}
