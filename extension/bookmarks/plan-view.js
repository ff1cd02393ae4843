// The plan as a tree that can be edited: untick, rename, and move by button or by dragging.

import { button, byId, el, fill, titleLink } from "../shared/dom.js";
import { siteOf } from "../shared/urls.js";
import { counted } from "../shared/wording.js";
import { nameOf } from "./catalogue.js";
import { pickFolder } from "./dialog.js";
import { FEWEST_ENTRIES } from "./sprawl.js";

/** @import { Branch, Draft } from "./draft.js" */
/** @import { Item } from "./messages.js" */

// A plan with more bookmarks than this starts with its folders closed, and a list shows this many at first.
const COMFORTABLE = 50;
const ODD_ONES_SHOWN = 3;

export class PlanView {
  /** @type {Map<string, boolean>} */
  #open = new Map();
  /** How many rows of each list are shown. @type {Map<string, number>} */
  #shown = new Map();
  /** The new folders that have enough bookmarks to be made. @type {Set<string>} */
  #viable = new Set();
  /** @type {{bookmark: Item, targets: Set<string>} | null} */
  #dragged = null;

  /**
   * @param {Draft} draft
   * @param {() => void} onEdit
   */
  constructor(draft, onEdit) {
    this.draft = draft;
    this.onEdit = onEdit;
  }

  draw() {
    const { draft } = this;
    const focused = document.activeElement?.id;
    const [changes, staying] = [draft.changes(), draft.staying()];
    this.#viable = new Set(changes.folders.map(({ id }) => id));
    fill(byId("tree"), ...draft.tree().map((branch) => this.#folder(branch)));
    const unclear = () => this.#rows("staying", staying, (bookmark) => this.#bookmark(bookmark, false));
    const copies = () => this.#rows("duplicates", draft.duplicates, (copies) => this.#duplicate(copies));
    fill(
      byId("staying"),
      staying.length > 0 && this.#aside("staying", "Left in place: unclear, or too few for a folder", staying, unclear),
    );
    const { duplicates } = draft;
    fill(
      byId("duplicates"),
      duplicates.length > 0 && this.#aside("duplicates", "Duplicates, all kept", duplicates, copies),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {string} key
   * @param {string} name
   * @param {boolean} openAtFirst
   */
  #twisty(key, name, openAtFirst) {
    const isOpen = this.#open.get(key) ?? openAtFirst;
    const toggle = () => {
      this.#open.set(key, !isOpen);
      this.draw();
    };
    const properties = { id: `open-${key}`, className: "twisty", ariaLabel: name, ariaExpanded: `${isOpen}` };
    return { isOpen, twisty: button("", toggle, properties), toggle };
  }

  /**
   * @template Value
   * @param {string} key
   * @param {Value[]} values
   * @param {(value: Value) => HTMLElement} row
   */
  #rows(key, values, row) {
    const shown = this.#shown.get(key) ?? COMFORTABLE;
    const rows = values.slice(0, shown).map(row);
    if (values.length <= shown) return rows;
    const showMore = () => {
      this.#shown.set(key, shown + 4 * COMFORTABLE);
      this.draw();
    };
    const text = `Show more (${(values.length - shown).toLocaleString("en")} left)`;
    return [
      ...rows,
      el("li", { className: "more" }, button(text, showMore, { id: `more-${key}`, className: "plain" })),
    ];
  }

  /**
   * @param {string} key
   * @param {string} title
   * @param {unknown[]} values
   * @param {() => HTMLElement[]} rows
   */
  #aside(key, title, values, rows) {
    const { isOpen, twisty, toggle } = this.#twisty(key, title, values.length <= 10);
    const count = el("span", { className: "faint count" }, values.length.toLocaleString("en"));
    const line = el("div", { className: "line" }, twisty, el("h3", { onclick: toggle }, title), count);
    return el("li", {}, line, isOpen && el("ul", {}, ...rows()));
  }

  /**
   * @param {Branch} branch
   * @returns {HTMLElement}
   */
  #folder({ id, name, made, bookmarks, children, all }) {
    const isRoot = Boolean(this.draft.catalogue.items.get(id)?.role);
    const isSmall = this.draft.destinations.size <= COMFORTABLE;
    const { isOpen, twisty, toggle } = this.#twisty(id, name, isRoot || isSmall || (!made && !bookmarks.length));
    const ticked = all.filter((bookmark) => this.draft.isTicked(bookmark.id)).length;
    const isTiny = made && ticked > 0 && !this.#viable.has(id);
    const line = el(
      "div",
      { className: `line folder ${made ? "new" : ""} ${ticked ? "" : "unticked"}` },
      twisty,
      this.#checkbox(id, `Move bookmarks to ${name}`, all, ticked),
      el("span", { className: "folder-icon" }),
      made ? this.#nameField(made) : el("bdi", { className: "one-line name", onclick: toggle }, name),
      made && el("span", { className: "badge" }, isTiny ? `not made: needs ${FEWEST_ENTRIES} bookmarks` : "new"),
      el("span", { className: "faint count" }, `${made ? "" : "+"}${ticked.toLocaleString("en")}`),
      this.#moveButton(id, "Move all…", `all of ${name}`, all),
    );
    line.classList.toggle("tiny", Boolean(isTiny));
    this.#acceptDrops(line, id);
    const inner = () => [
      ...children.map((child) => this.#folder(child)),
      ...this.#rows(id, bookmarks, (bookmark) => this.#bookmark(bookmark, true)),
    ];
    if (isOpen) return el("li", {}, line, el("ul", {}, ...inner()));
    return el("li", {}, line, this.#newInside(children, toggle), this.#glimpse(all, toggle));
  }

  /**
   * Or Apply would make folders whose names nobody has seen.
   * @param {Branch[]} children
   * @param {() => void} open
   */
  #newInside(children, open) {
    /** @type {(branch: Branch) => Branch[]} */
    const withInner = (branch) => [branch, ...branch.children.flatMap(withInner)];
    const names = children
      .flatMap(withInner)
      .flatMap(({ id, made }) => (made && this.#viable.has(id) ? [made.title] : []));
    const text = `${names.length} new inside: ${names.join(", ")}`;
    return names.length > 0 && el("div", { className: "inside faint", onclick: open }, text);
  }

  /**
   * A closed folder's name is judged by its worst members: if they belong, the rest will.
   * @param {Item[]} bookmarks
   * @param {() => void} open
   */
  #glimpse(bookmarks, open) {
    const odd = this.draft.leastTypical(bookmarks).slice(0, ODD_ONES_SHOWN);
    const names = odd.map(nameOf).map((name) => el("bdi", { className: "one-line", title: name }, name));
    const heading = el("span", {}, bookmarks.length > ODD_ONES_SHOWN ? "Least typical:" : "Holds:");
    return odd.length > 0 && el("div", { className: "glimpse faint", onclick: open }, heading, ...names);
  }

  /** @param {{id: string, title: string}} made */
  #nameField(made) {
    const field = el("input", {
      type: "text",
      id: `name-${made.id}`,
      className: "name",
      value: made.title,
      dir: "auto",
    });
    Object.assign(field, { ariaLabel: "Name of the new folder", title: "Rename", maxLength: 200, spellcheck: false });
    // Nothing is drawn again, so that the click which ends the typing still finds its target.
    const fit = () => field.style.setProperty("--letters", `${field.value.length}`);
    const { title } = made;
    field.oninput = () => {
      this.draft.rename(made.id, field.value.trim() || title);
      fit();
      // A folder that the user has named is made however small it is.
      field.parentElement?.classList.remove("tiny");
      field.nextElementSibling?.replaceChildren("new");
      this.onEdit();
    };
    field.onblur = () => {
      field.value = made.title;
      fit();
    };
    field.onkeydown = ({ key }) => key !== "Enter" || field.blur();
    fit();
    return field;
  }

  /**
   * @param {Item} bookmark
   * @param {boolean} moves
   */
  #bookmark(bookmark, moves) {
    const { id } = bookmark;
    const [name, ticked] = [nameOf(bookmark), this.draft.isTicked(id)];
    const line = el(
      "li",
      { className: `line bookmark ${ticked ? "" : "unticked"}`, draggable: true },
      moves && this.#checkbox(id, `Move ${name}`, [bookmark], Number(ticked)),
      link(bookmark),
      this.draft.duplicated.has(id) && el("span", { className: "badge" }, "duplicate"),
      el("span", { className: "faint one-line site" }, siteOf(asResult(bookmark))),
      this.#moveButton(id, "Move…", name, [bookmark]),
    );
    line.ondragstart = ({ dataTransfer }) => {
      dataTransfer?.setData("application/x-sidecat-bookmark", id); // Firefox starts no drag without data.
      this.#dragged = { bookmark, targets: new Set(this.draft.choices(bookmark).map((choice) => choice.id)) };
    };
    line.ondragend = () => {
      this.#dragged = null;
    };
    return line;
  }

  /** @param {Item[]} copies */
  #duplicate(copies) {
    const { catalogue } = this.draft;
    const places = Map.groupBy(copies, ({ id }) => catalogue.path(catalogue.parentOf(id)?.id ?? ""));
    const where = [...places].map(([path, there]) =>
      there.length > 1 ? `${there.length} times in ${path}` : `in ${path}`,
    );
    return el("li", { className: "copies" }, link(copies[0]), el("div", { className: "faint" }, where.join("; ")));
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {Item[]} bookmarks
   * @param {number} ticked
   */
  #checkbox(key, label, bookmarks, ticked) {
    const checked = ticked === bookmarks.length;
    const onchange = () => {
      this.draft.tick(bookmarks, !checked);
      this.draw();
      this.onEdit();
    };
    const indeterminate = ticked > 0 && !checked;
    return el("input", { type: "checkbox", id: `tick-${key}`, ariaLabel: label, checked, indeterminate, onchange });
  }

  /**
   * @param {string} key
   * @param {string} text
   * @param {string} what
   * @param {Item[]} bookmarks
   */
  #moveButton(key, text, what, bookmarks) {
    const title = `Move ${bookmarks.length > 1 ? counted(bookmarks.length, "bookmark") : nameOf(bookmarks[0])} to`;
    const pick = () =>
      pickFolder(
        title,
        this.draft.choices(bookmarks[0]),
        (folder) => this.#send(bookmarks, folder),
        (name) => this.#send(bookmarks, this.draft.addFolder(name, bookmarks[0])),
      );
    return button(text, pick, { id: `move-${key}`, className: "plain move", ariaLabel: `Move ${what} elsewhere` });
  }

  /**
   * @param {Item[]} bookmarks
   * @param {string} folder
   */
  #send(bookmarks, folder) {
    this.draft.send(bookmarks, folder);
    if (bookmarks.length === 1) this.draft.tick(bookmarks, true);
    this.draw();
    this.onEdit();
  }

  /**
   * @param {HTMLElement} line
   * @param {string} folder
   */
  #acceptDrops(line, folder) {
    line.ondragover = (event) => {
      if (!this.#dragged?.targets.has(folder)) return;
      event.preventDefault();
      line.classList.add("target");
    };
    line.ondragleave = () => line.classList.remove("target");
    line.ondrop = (event) => {
      event.preventDefault();
      if (this.#dragged) this.#send([this.#dragged.bookmark], folder);
      this.#dragged = null;
    };
  }
}

/** @param {Item} bookmark */
function asResult(bookmark) {
  return { title: nameOf(bookmark), snippet: "", url: bookmark.url ?? null, site: null };
}

/** @param {Item} bookmark */
function link(bookmark) {
  const properties = { className: "one-line title", dir: "auto", draggable: false, title: bookmark.url?.slice(0, 300) };
  return Object.assign(titleLink(asResult(bookmark)), properties);
}
