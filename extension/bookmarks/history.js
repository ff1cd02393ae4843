// Applying and undoing, and the list of the plans that were applied.

import { attempt } from "../shared/attempt.js";
import { button, byId, download, el, entry, fill } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { counted } from "../shared/wording.js";
import { showProgress, whileBusy } from "./busy.js";
import { confirmThen } from "./dialog.js";
import { snapshotFile } from "./snapshot-file.js";

/** @import { Changes, RunSummary } from "./messages.js" */

/** @param {RunSummary} run */
function outcome({ state, planned, moved, restored, created }) {
  const [all, some] = [counted(planned, "bookmark"), counted(moved, "bookmark")];
  const since = (/** @type {number} */ count) => (count > 0 ? ` Left ${count} that you changed since.` : "");
  return {
    applying: `Cut short: moved ${moved.toLocaleString("en")} of ${all}.`,
    applied: `Moved ${some}${created ? ` and made ${counted(created, "folder")}` : ""}.${since(planned - moved)}`,
    undoing: "The undo was cut short.",
    undone: `Undone: ${counted(restored, "bookmark")} put back.`,
  }[state];
}

export class History {
  /** @param {() => void} onChange Called when bookmarks are about to move. */
  constructor(onChange) {
    this.onChange = onChange;
    const forget = async () => {
      await ask("forgetBookmarkRuns", {}).finally(() => this.draw());
      return "The snapshots and your bookmarks’ vectors are erased.";
    };
    const consequence =
      "Your bookmarks stay as they are, but no plan can be undone any more. " +
      "The vectors that Sidecat made of your bookmarks are erased too.";
    byId("forget").onclick = () => confirmThen("Forget the snapshots?", consequence, "Forget", () => attempt(forget));
  }

  async draw() {
    const runs = await ask("bookmarkRuns", {});
    // Later plans build on earlier ones, so they are undone first.
    const next = runs.find(({ state }) => state !== "undone");
    byId("history").hidden = runs.length === 0;
    fill(byId("runs"), ...runs.map((run) => this.#row(run, run === next)));
  }

  /**
   * @param {string} id
   * @param {Changes} changes
   * @param {() => void} onBegun
   */
  apply(id, changes, onBegun) {
    return whileBusy("Storing a snapshot", async (signal) => {
      const run = await ask("beginApplying", { id, ...changes });
      if (!run) return "These bookmarks have moved since, so nothing was changed.";
      onBegun();
      return this.#go("applySome", id, signal);
    });
  }

  /**
   * @param {"applySome" | "undoSome"} question
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async #go(question, id, signal) {
    this.onChange();
    try {
      for (;;) {
        const run = await ask(question, { id });
        if (signal.aborted || run.state !== (question === "applySome" ? "applying" : "undoing")) return outcome(run);
        if (question === "applySome") showProgress({ stage: "Moving bookmarks", done: run.moved, total: run.planned });
        else showProgress({ stage: "Putting bookmarks back", done: run.restored, total: run.moved });
      }
    } finally {
      await this.draw();
    }
  }

  /**
   * @param {RunSummary} run
   * @param {boolean} isNext
   */
  #row(run, isNext) {
    const { id, time, state } = run;
    const finish = () => whileBusy("Moving bookmarks", (signal) => this.#go("applySome", id, signal));
    const undo = () => whileBusy("Putting bookmarks back", (signal) => this.#go("undoSome", id, signal));
    const name = `bookmarks-${new Date(time).toISOString().slice(0, 16).replace(":", "")}.html`;
    const save = async () => download(name, "text/html", snapshotFile(await ask("bookmarkSnapshot", { id })));
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const isCutShort = state === "applying" || state === "undoing";
    return entry(
      el("div", { className: isCutShort ? "bad" : "" }, outcome(run)),
      [when],
      button("Save snapshot", () => attempt(save), { className: "plain", title: "Your bookmarks as they were before" }),
      isNext && state === "applying" && button("Finish", finish),
      isNext && button(state === "undoing" ? "Finish undoing" : "Undo", undo),
    );
  }
}
