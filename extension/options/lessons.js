// The lists of what the user has taught, each entry with a way to take it back.

import { onTeaching } from "../shared/changes.js";
import { button, byId, el, entry, fill, inputById, titleLink, troubleText } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";
import { siteOf } from "../shared/urls.js";
import { counted, topicName } from "../shared/wording.js";
import { drawPreferences, initPreferences } from "./preferences.js";
import { whenChanged } from "./redrawing.js";
import { list, teach } from "./teaching.js";

/** @import { Correction } from "../shared/api.js" */

/** @typedef {{name: string, examples: number}} OwnTopic */

const MOST_LISTED = 100;

/** @param {OwnTopic} topic */
function ownTopicRow({ name, examples }) {
  const box = el("input", { type: "text", value: name, maxLength: 40, ariaLabel: `Name of ${name}` });
  function rename() {
    if (box.value.trim() === name) return box.select();
    teach(ask("renameTopic", { name, new_name: box.value }), `Renamed “${name}” to “${box.value.trim()}”.`);
  }
  box.onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && rename());
  const remove = () =>
    teach(ask("removeTopic", { name }), `Deleted “${name}” and its ${counted(examples, "example")}.`);
  return el(
    "li",
    { className: "row" },
    box,
    el("span", { className: "faint grow" }, counted(examples, "example")),
    button("Rename", rename, { className: "plain" }),
    button("Delete", remove, { className: "plain" }),
  );
}

/** @param {Correction} correction */
function effectOf({ facet, topic }) {
  if (topic === null) return `“not this one”: keeps the ${facet} that Sidecat gives it`;
  return facet === "kind" ? `of the kind ${topic}` : `to ${topicName(topic)}`;
}

/** @param {Correction} correction */
function correctionRow(correction) {
  const { id, title, whole_site: isForSite, created } = correction;
  const site = siteOf(correction);
  const said = `Removed the correction of ${isForSite ? site : `“${title}”`}.`;
  return entry(
    el("div", { className: "one-line" }, isForSite ? `All of ${site}` : titleLink(correction)),
    [effectOf(correction), !isForSite && site, created.slice(0, 10)],
    button("Remove", () => teach(ask("removeCorrections", { ids: [id] }), said), { className: "plain" }),
  );
}

/** @param {Correction[]} corrections */
function drawCorrections(corrections) {
  const wanted = inputById("find").value.trim().toLowerCase();
  const found = corrections.filter((each) =>
    `${each.title} ${siteOf(each)} ${effectOf(each)}`.toLowerCase().includes(wanted),
  );
  const rows = found.slice(-MOST_LISTED).reverse().map(correctionRow);
  const older = found.length - rows.length;
  if (older > 0) rows.push(el("li", { className: "row faint" }, `…and ${counted(older, "older one")}. Use Find.`));
  list("corrections", rows, wanted ? "None match." : "None yet. Drag a result onto a topic in the sidebar to move it.");
  byId("find").oninput = () => drawCorrections(corrections);
}

/** @param {OwnTopic[]} topics */
function drawOwnTopics(topics) {
  list(
    "own-topics",
    topics.map(ownTopicRow),
    "None yet. In the sidebar, open a result’s menu and choose “New topic…”.",
  );
}

const update = {
  preferences: whenChanged(drawPreferences),
  ownTopics: whenChanged(drawOwnTopics),
  corrections: whenChanged(drawCorrections),
};

async function draw() {
  const [{ corrections }, topics] = await Promise.all([ask("lessons", {}), ask("topics", {})]);
  const examplesOf = Map.groupBy(corrections, ({ facet, topic }) => facet === "topic" && topic);
  update.preferences(topics);
  update.ownTopics(topics.own.map((name) => ({ name, examples: examplesOf.get(name)?.length ?? 0 })));
  update.corrections(corrections);
  byId("lessons").hidden = false;
  byId("lessons-absent").hidden = true;
}

/** One at a time, so that the last state is drawn last. */
export function drawLessons() {
  return navigator.locks.request("lessons", draw).catch((error) => {
    fill(byId("lessons-absent"), troubleText(troubleOf(error))).hidden = false;
  });
}

export function initLessons() {
  initPreferences();
  onTeaching(drawLessons);
}
