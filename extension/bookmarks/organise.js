// The organising page: choose what to file, edit the plan, apply it.

import "../shared/double-clicks.js";
import { attempt } from "../shared/attempt.js";
import { byId, fill, inputById } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { counted } from "../shared/wording.js";
import { answerOf, hasAccess, requestAccess } from "./asking.js";
import { showProgress, whileBusy } from "./busy.js";
import { Catalogue } from "./catalogue.js";
import { pickFolder } from "./dialog.js";
import { Draft } from "./draft.js";
import { choiceOf } from "./folder-picker.js";
import { History } from "./history.js";
import { PlanView } from "./plan-view.js";

/** @import { Changes } from "./messages.js" */

/** @type {string | null} */
let picked = null;
const history = new History(dropPlan);

function dropPlan() {
  byId("plan").hidden = true;
}

async function currentCatalogue() {
  return new Catalogue(await ask("bookmarkTree", {}));
}

function drawScope() {
  inputById("unfiled").checked = picked === null;
  inputById("one-folder").checked = picked !== null;
  inputById("toolbar").disabled = picked !== null;
  inputById("inside").disabled = picked === null;
}

async function pickScope() {
  drawScope(); // It changes only once a folder is picked.
  const catalogue = await currentCatalogue();
  const choices = catalogue.folders().map(({ id }) => choiceOf(catalogue, id));
  const choose = (/** @type {string} */ id) => {
    picked = id;
    fill(byId("pick"), catalogue.path(id));
    drawScope();
  };
  pickFolder("Organise which folder?", choices, choose, null);
}

/**
 * @param {Draft} draft
 * @param {Changes} changes
 */
function drawSummary(draft, { folders, moves }) {
  const made = folders.length > 0 ? ` and makes ${counted(folders.length, "folder")}` : "";
  const nothing = draft.bookmarks.length > 0 ? "Nothing to move." : "There are no bookmarks to file here.";
  const all = draft.bookmarks.length;
  const summary = `Moves ${moves.length.toLocaleString("en")} of ${counted(all, "bookmark")}${made}.`;
  fill(byId("summary"), moves.length > 0 ? summary : nothing);
  inputById("apply").disabled = moves.length === 0;
}

/** @param {AbortSignal} signal */
async function propose(signal) {
  const scope = { folder: picked, inside: inputById("inside").checked, toolbar: inputById("toolbar").checked };
  // Read first, so that a bookmark which the user moves meanwhile is left alone.
  const catalogue = await currentCatalogue();
  const plan = await answerOf(ask("planBookmarks", scope), showProgress, signal);
  if (!plan) return;
  const draft = new Draft(plan, catalogue);
  new PlanView(draft, (changes) => drawSummary(draft, changes)).draw();
  byId("apply").onclick = () => history.apply(draft.id, draft.changes());
  byId("plan").hidden = false;
}

async function followAccess() {
  const isAllowed = await hasAccess();
  byId("not-allowed").hidden = isAllowed;
  byId("allowed").hidden = !isAllowed;
  if (isAllowed) await history.draw();
}

byId("allow").onclick = () => attempt(() => requestAccess().then(followAccess));
byId("unfiled").onchange = () => {
  picked = null;
  fill(byId("pick"), "Choose…");
  drawScope();
};
byId("one-folder").onchange = byId("pick").onclick = () => attempt(pickScope);
byId("propose").onclick = () => whileBusy("Reading your bookmarks", propose);
byId("discard").onclick = dropPlan;
chrome.permissions.onRemoved.addListener(followAccess);
drawScope();
attempt(followAccess);
