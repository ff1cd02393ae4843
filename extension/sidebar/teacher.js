// Carries out what the user teaches, says what happened, and offers to undo it.

import { button, byId, el, fill, withCode } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";
import { siteOf } from "../shared/urls.js";
import { topicName } from "../shared/wording.js";

/** @import { Change, Preference } from "../shared/api.js" */
/** @import { Result, Sorted } from "../shared/messages.js" */
/** @import { Choices } from "../shared/selection.js" */

/** @typedef {"topic" | "kind"} Facet */

// Most searches never open a panel, so their code stays out of the first paint.
const loadPanels = () => import("./panels.js");

/**
 * Only what the daemon needs of a pooled result.
 * @param {Result} result
 */
function itemOf({ title, snippet, url, site }) {
  return { title, snippet, url, site };
}

/** Every open search sorts again by itself once the background has announced a change. */
export class Teacher {
  mayTeach = !chrome.extension.inIncognitoContext;

  /** @param {{onMuted: () => void, focusTree: () => void}} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /**
   * @param {string} done
   * @param {Promise<{change: Change}>} teaching
   * @param {boolean} [isUndo]
   * @returns {Promise<boolean>} Whether it worked.
   */
  async #report(done, teaching, isUndo = false) {
    try {
      const { change } = await teaching;
      const undo = () => this.#report("Undone.", ask("undo", { change }), true);
      const wasInToast = byId("toast").contains(document.activeElement);
      fill(byId("toast"), el("span", {}, done), !isUndo && button("Undo", undo, { className: "plain" }));
      if (!this.closePanel() && wasInToast) this.listener.focusTree();
      return true;
    } catch (error) {
      fill(byId("toast"), el("span", { className: "bad" }, ...withCode(troubleOf(error).problem)));
      if (document.activeElement === document.body) this.listener.focusTree();
      return false;
    }
  }

  /**
   * @param {Result} result
   * @param {Facet} facet
   * @param {string} topic Or the kind.
   * @param {boolean} wholeSite
   */
  move(result, facet, topic, wholeSite) {
    return this.#report(
      `Moved ${wholeSite ? `all of ${siteOf(result)} ` : ""}to ${topicName(topic)}.`,
      ask("correct", { results: [itemOf(result)], facet, topic, whole_site: wholeSite }),
    );
  }

  /**
   * Keeps a correction of another page, or of the site, from reaching this one.
   * @param {Result} result
   * @param {Facet} facet
   */
  exempt(result, facet) {
    return this.#report(
      "Sidecat files this one by itself.",
      ask("correct", { results: [itemOf(result)], facet, topic: null, whole_site: false }),
    );
  }

  /** @param {number} id */
  removeCorrection(id) {
    return this.#report("Correction removed.", ask("removeCorrections", { ids: [id] }));
  }

  /**
   * @param {string} name
   * @param {Result[]} examples
   */
  makeTopic(name, examples) {
    return this.#report(`Made the topic ${name}.`, ask("makeTopic", { name, examples: examples.map(itemOf) }));
  }

  /**
   * @param {string} name
   * @param {string} newName
   */
  renameTopic(name, newName) {
    return this.#report(`Renamed to ${newName}.`, ask("renameTopic", { name, new_name: newName }));
  }

  /** @param {string} name */
  removeTopic(name) {
    return this.#report(`Deleted ${name}.`, ask("removeTopic", { name }));
  }

  /**
   * @param {Preference["facet"]} facet
   * @param {string} topic Or the kind, or the site.
   * @param {Preference["state"] | null} state
   */
  async prefer(facet, topic, state) {
    const now = facet === "site" && state === "muted" ? "hidden" : (state ?? "back to normal");
    const worked = await this.#report(`${topicName(topic)} is ${now}.`, ask("prefer", { facet, topic, state }));
    if (worked && state === "muted") this.listener.onMuted();
  }

  /** @param {Choices} choices */
  preferButton({ chosen }) {
    const subjects = chosen.flatMap((choice) => choice.subjects).filter(({ facet }) => facet !== "language");
    if (!this.mayTeach || subjects.length === 0) return null;
    const open = async () => this.openPanel(await (await loadPanels()).preferPanel(this, subjects));
    const words = chosen[0].facet === "muted" ? "Unmute…" : "Pin or mute…";
    return button(words, open, { id: "topic-menu", className: "plain" });
  }

  /**
   * @param {Sorted} sorted
   * @param {number} index
   */
  async openMenu(sorted, index) {
    this.openPanel(await (await loadPanels()).resultPanel(this, sorted, index));
  }

  /** @param {(Node | false)[]} parts */
  openPanel(parts) {
    byId("browse").hidden = true;
    fill(byId("toast"));
    const panel = fill(
      byId("panel"),
      button("‹ Back", () => this.closePanel(), { className: "plain" }),
      ...parts,
    );
    byId("scroller").scrollTop = 0;
    /** @type {HTMLElement | null} */ (
      panel.querySelector("input:not([type=checkbox])") ?? panel.querySelector("button")
    )?.focus({ preventScroll: true });
  }

  /** @returns {boolean} Whether one was open. */
  closePanel() {
    const wasOpen = Boolean(byId("browse").hidden);
    byId("browse").hidden = false;
    fill(byId("panel"));
    if (wasOpen && document.hasFocus()) this.listener.focusTree();
    return wasOpen;
  }

  reset() {
    this.closePanel();
    fill(byId("toast"));
  }
}
