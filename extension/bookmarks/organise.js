// The organising page: choose what to file, edit the plan, apply it.

import "../shared/double-clicks.js";
import { attempt } from "../shared/attempt.js";
import { byId, fill, inputById } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { counted } from "../shared/wording.js";
import { answerOf, hasAccess, requestAccess } from "./asking.js";
import { showProgress, whileBusy } from "./busy.js";
import { Catalogue } from "./catalogue.js";
import { loadDesk, onDeskChangedElsewhere, saveDesk } from "./desk.js";
import { pickFolder } from "./dialog.js";
import { Draft } from "./draft.js";
import { choiceOf } from "./folder-picker.js";
import { History } from "./history.js";
import { initMap } from "./map.js";
import { PlanView } from "./plan-view.js";

/** @import { Plan } from "../shared/api.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Scope } from "./messages.js" */

let desk = await loadDesk();
/** The plan in view, which is always for the scope in view. @type {{plan: Plan, draft: Draft} | null} */
let shown = null;
const history = new History(dropPlan);

function hidePlan() {
  shown = null;
  byId("plan").hidden = true;
}

/** The edits stay, for the next plan. */
function dropPlan() {
  hidePlan();
  desk.isProposed = false;
  saveDesk(desk);
}

async function currentCatalogue() {
  return new Catalogue(await ask("bookmarkTree", {}));
}

/**
 * @param {Scope} one
 * @param {Scope} other
 */
function isSameScope(one, other) {
  return one.folder === other.folder && one.inside === other.inside && one.toolbar === other.toolbar;
}

async function drawScope() {
  const { folder, inside, toolbar } = desk.scope;
  inputById("unfiled").checked = folder === null;
  inputById("one-folder").checked = folder !== null;
  Object.assign(inputById("toolbar"), { checked: toolbar, disabled: folder !== null });
  Object.assign(inputById("inside"), { checked: inside, disabled: folder === null });
  fill(byId("pick"), (folder && (await currentCatalogue()).path(folder)) || "Choose…");
}

/** @param {Partial<Scope>} changes */
function changeScope(changes) {
  const scope = { ...desk.scope, ...changes };
  if (isSameScope(scope, desk.scope)) return;
  const wasEdited = shown?.draft.isEdited;
  desk.scope = scope;
  dropPlan();
  attempt(() => drawScope().then(() => wasEdited && "Your edits are kept for the next plan."));
}

async function pickScope() {
  await drawScope(); // It changes only once a folder is picked.
  const catalogue = await currentCatalogue();
  const choices = catalogue.folders().map(({ id }) => choiceOf(catalogue, id));
  pickFolder("Organise which folder?", choices, (folder) => changeScope({ folder }), null);
}

/** @param {Draft} draft */
function drawSummary(draft) {
  const { folders, moves } = draft.changes();
  const made = folders.length > 0 ? ` and makes ${counted(folders.length, "folder")}` : "";
  const nothing = draft.bookmarks.length > 0 ? "Nothing to move." : "There are no bookmarks to file here.";
  const all = draft.bookmarks.length;
  const summary = `Moves ${moves.length.toLocaleString("en")} of ${counted(all, "bookmark")}${made}.`;
  fill(byId("summary"), moves.length > 0 ? summary : nothing);
  inputById("apply").disabled = moves.length === 0;
}

/**
 * @param {Plan} plan
 * @param {Catalogue} catalogue
 */
function showPlan(plan, catalogue) {
  const draft = new Draft(plan, catalogue, desk.edits);
  const view = new PlanView(draft, () => {
    drawSummary(draft);
    saveDesk(desk);
  });
  shown = { plan, draft };
  view.draw();
  drawSummary(draft);
  const discard = () => {
    draft.dropEdits();
    dropPlan();
  };
  byId("apply").onclick = () => history.apply(draft.id, draft.changes(), discard);
  byId("discard").onclick = () =>
    attempt(async () => {
      const before = structuredClone(desk);
      discard();
      const undo = () => {
        desk = before;
        showPlan(plan, catalogue);
        return Promise.all([drawScope(), saveDesk(desk)]);
      };
      return { said: "The plan is discarded.", undo };
    });
  byId("plan").hidden = false;
}

function propose() {
  return whileBusy("Reading your bookmarks", async (signal) => {
    const { scope } = desk;
    // Read first, so that a bookmark which the user moves meanwhile is left alone.
    const catalogue = await currentCatalogue();
    const plan = await answerOf(ask("planBookmarks", scope), showProgress, signal);
    if (!isSameScope(scope, desk.scope)) return "The scope was changed in another tab.";
    if (plan) showPlan(plan, catalogue);
    desk.isProposed = shown !== null;
    await saveDesk(desk);
  });
}

/** @param {Desk} changed */
function followOtherTab(changed) {
  const isCurrent = changed.isProposed && isSameScope(changed.scope, desk.scope);
  desk = changed;
  if (shown && isCurrent) showPlan(shown.plan, shown.draft.catalogue);
  else hidePlan();
  attempt(drawScope);
}

async function followAccess() {
  const isAllowed = await hasAccess();
  byId("not-allowed").hidden = isAllowed;
  byId("allowed").hidden = !isAllowed;
  if (isAllowed) await Promise.all([drawScope(), history.draw()]);
}

byId("allow").onclick = () => attempt(requestAccess);
byId("unfiled").onchange = () => changeScope({ folder: null });
byId("toolbar").onchange = () => changeScope({ toolbar: inputById("toolbar").checked });
byId("inside").onchange = () => changeScope({ inside: inputById("inside").checked });
byId("one-folder").onchange = byId("pick").onclick = () => attempt(pickScope);
byId("propose").onclick = propose;
initMap();
onDeskChangedElsewhere(followOtherTab);
for (const event of [chrome.permissions.onAdded, chrome.permissions.onRemoved])
  event.addListener(() => attempt(followAccess));
// Another tab may have applied or undone a plan.
document.addEventListener("visibilitychange", () => document.hidden || followAccess());
await attempt(followAccess);
if (desk.isProposed && !byId("allowed").hidden) propose();
