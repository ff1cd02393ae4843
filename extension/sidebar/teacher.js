// Carries out what the user teaches, says what happened, and offers to undo it.

import { button, byId, el, fill } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";
import { siteOf } from "../shared/urls.js";
import { topicName } from "../shared/wording.js";

/** @import { Result, Sorted, TreeNode } from "../shared/messages.js" */

// Most searches never open a panel, so their code stays out of the first paint.
const loadPanels = () => import("./panels.js");

export class Teacher {
  mayTeach = !chrome.extension.inIncognitoContext;

  /**
   * @param {() => void} refresh
   * @param {() => void} focusTree
   */
  constructor(refresh, focusTree) {
    this.refresh = refresh;
    this.focusTree = focusTree;
  }

  /**
   * @param {string} done
   * @param {() => Promise<(() => Promise<unknown>) | undefined>} lesson Gives the way to undo it, if there is one.
   */
  async #teach(done, lesson) {
    try {
      const undo = await lesson();
      const takeBack = () => this.#teach("Undone.", async () => void (await undo?.()));
      fill(byId("toast"), el("span", {}, done), undo && button("Undo", takeBack, { className: "plain" }));
      this.closePanel();
      this.refresh();
    } catch (error) {
      fill(byId("toast"), el("span", { className: "bad" }, troubleOf(error).problem));
    }
  }

  /**
   * @param {Result} result
   * @param {string} topic
   * @param {boolean} wholeSite
   */
  move(result, topic, wholeSite) {
    return this.#teach(`Moved ${wholeSite ? `all of ${siteOf(result)} ` : ""}to ${topicName(topic)}.`, async () => {
      const made = await ask("correct", { results: [result], topic, whole_site: wholeSite });
      return () => ask("removeCorrections", made);
    });
  }

  /** @param {number} id */
  removeCorrection(id) {
    return this.#teach("Correction removed.", async () => void (await ask("removeCorrections", { ids: [id] })));
  }

  /**
   * @param {string} name
   * @param {Result[]} examples
   */
  makeTopic(name, examples) {
    return this.#teach(`Made the topic ${name}.`, async () => {
      await ask("makeTopic", { name, examples });
      return () => ask("removeTopic", { name });
    });
  }

  /**
   * @param {string} name
   * @param {string} newName
   */
  renameTopic(name, newName) {
    return this.#teach(
      `Renamed to ${newName}.`,
      async () => void (await ask("renameTopic", { name, new_name: newName })),
    );
  }

  /** @param {string} name */
  removeTopic(name) {
    return this.#teach(`Deleted ${name}.`, async () => void (await ask("removeTopic", { name })));
  }

  /**
   * @param {string} topic
   * @param {"pinned" | "muted" | null} state
   */
  prefer(topic, state) {
    return this.#teach(`${topicName(topic)} is ${state ?? "back to normal"}.`, async () => {
      await ask("prefer", { topic, state });
      return state ? () => ask("prefer", { topic, state: null }) : undefined;
    });
  }

  /** @param {TreeNode} row */
  topicButton(row) {
    if (!this.mayTeach || !row.paths?.length) return null;
    const open = async () => this.openPanel(await (await loadPanels()).topicPanel(this, row.paths ?? []));
    return button("Pin or mute…", open, { id: "topic-menu", className: "plain" });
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
    (panel.querySelector("input") ?? panel.querySelector("button"))?.focus();
  }

  /** @returns {boolean} Whether one was open. */
  closePanel() {
    const wasOpen = Boolean(byId("browse").hidden);
    byId("browse").hidden = false;
    fill(byId("panel"));
    if (wasOpen) this.focusTree();
    return wasOpen;
  }

  reset() {
    this.closePanel();
    fill(byId("toast"));
  }
}
