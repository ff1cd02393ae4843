// One stretch of applying or undoing. Each starts from what is stored and what the browser holds, so any may be the last.

import { isSameName } from "../../bookmarks/catalogue.js";
import { loadRun } from "./runs.js";
import { Present, readRoots } from "./tree.js";

/** @import { Journal, Run } from "./runs.js" */

const SHORTEST_MS = 1000;
// A folder of the right name that is younger than this was made by the user, after the interruption.
const CREATION_TAKES_MS = 10_000;

export class Slice {
  /**
   * @param {Run} run
   * @param {Journal} journal
   * @param {Present} present
   * @param {number} ends
   */
  constructor(run, journal, present, ends) {
    this.run = run;
    this.journal = journal;
    this.present = present;
    this.ends = ends;
  }

  /** @param {string} id */
  static async of(id) {
    const started = performance.now();
    const { run, journal } = await loadRun(id);
    const present = new Present(await readRoots(), run.snapshot);
    // A large tree is slow to read, so it is read less often.
    const now = performance.now();
    const slice = new Slice(run, journal, present, now + Math.max(SHORTEST_MS, Math.min(3 * (now - started), 10_000)));
    slice.#claimUnrecordedFolder();
    return slice;
  }

  get isOver() {
    return performance.now() > this.ends;
  }

  /** The first of the plan's new folders that is not dealt with. */
  get nextFolder() {
    return this.run.folders.find(({ id }) => !(id in this.journal.folders));
  }

  /**
   * The folder as it is now, if it still is.
   * @param {string} id Its id in the plan.
   */
  folder(id) {
    return this.present.find(this.journal.folders[id]?.folder ?? this.present.before.items.get(id));
  }

  #claimUnrecordedFolder() {
    const [since, planned] = [this.journal.creatingSince, this.nextFolder];
    this.journal.creatingSince = null;
    if (since === null || !planned) return;
    const folder = this.folder(planned.parent)?.children?.find(
      ({ title, children, added = 0 }) =>
        children && isSameName(title, planned.title) && added >= since && added < since + CREATION_TAKES_MS,
    );
    if (folder) this.journal.folders[planned.id] = { folder, parent: planned.parent, isOurs: true };
  }
}
