// The lists of what the user has taught, each entry with a way to take it back.

import { attempt } from "../shared/attempt.js";
import { button, byId, el, entry, fill, inputById, titleLink } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { siteOf } from "../shared/urls.js";
import { counted, topicName } from "../shared/wording.js";

/** @import { Correction, Lessons } from "../shared/messages.js" */

const MOST_LISTED = 100;

/** @param {() => Promise<unknown>} change */
function teach(change) {
  return attempt(() => change().then(drawLessons));
}

/**
 * @param {string} text
 * @param {() => Promise<unknown>} change
 */
function action(text, change) {
  return button(text, () => teach(change), { className: "plain" });
}

/**
 * @param {string} id
 * @param {HTMLElement[]} rows
 * @param {string} whenEmpty
 */
function list(id, rows, whenEmpty) {
  fill(byId(id), ...rows, rows.length === 0 && el("li", { className: "row faint" }, whenEmpty));
}

/**
 * @param {string} topic
 * @param {"pinned" | "muted"} state
 */
function preferenceRow(topic, state) {
  const undo = action(state === "pinned" ? "Unpin" : "Unmute", () => ask("prefer", { topic, state: null }));
  return el("li", { className: "row" }, topicName(topic), el("span", { className: "faint grow" }, state), undo);
}

/**
 * @param {string} name
 * @param {Lessons} lessons
 */
function ownTopicRow(name, { corrections }) {
  const examples = counted(corrections.filter(({ topic }) => topic === name).length, "example");
  const box = el("input", { type: "text", value: name, maxLength: 40, ariaLabel: `Name of ${name}` });
  const rename = () => ask("renameTopic", { name, new_name: box.value });
  box.onkeydown = ({ key }) => void (key === "Enter" && teach(rename));
  const remove = () => confirm(`Delete “${name}” and its ${examples}?`) && teach(() => ask("removeTopic", { name }));
  return el(
    "li",
    { className: "row" },
    box,
    el("span", { className: "faint grow" }, examples),
    action("Rename", rename),
    button("Delete", remove, { className: "plain" }),
  );
}

/** @param {Correction} correction */
function correctionRow(correction) {
  const site = siteOf(correction);
  const details = [
    `to ${topicName(correction.topic)}`,
    !correction.whole_site && site,
    correction.created.slice(0, 10),
  ];
  return entry(
    el("div", { className: "one-line" }, correction.whole_site ? `All of ${site}` : titleLink(correction)),
    details,
    action("Undo", () => ask("removeCorrections", { ids: [correction.id] })),
  );
}

/** @param {Correction[]} corrections */
function drawCorrections(corrections) {
  const wanted = inputById("find").value.trim().toLowerCase();
  const found = corrections.filter((each) =>
    `${each.title} ${siteOf(each)} ${each.topic}`.toLowerCase().includes(wanted),
  );
  const rows = found.slice(-MOST_LISTED).reverse().map(correctionRow);
  const older = found.length - rows.length;
  if (older > 0) rows.push(el("li", { className: "row faint" }, `…and ${counted(older, "older one")}. Use Find.`));
  list("corrections", rows, wanted ? "None match." : "None yet. Drag a result onto a topic in the sidebar to move it.");
}

export async function drawLessons() {
  const [lessons, { own, stock }] = await Promise.all([ask("lessons", {}), ask("topics", {})]);
  byId("lessons").hidden = false;
  byId("lessons-absent").hidden = true;
  const preferences = [
    ...lessons.pinned.map((topic) => preferenceRow(topic, "pinned")),
    ...lessons.muted.map((topic) => preferenceRow(topic, "muted")),
  ];
  list("preferences", preferences, "A pinned topic comes first. A muted one’s results fold away.");
  const chosen = inputById("topic").value;
  fill(
    byId("topic"),
    ...[...own, ...stock].map((value) => el("option", { value, selected: value === chosen }, topicName(value))),
  );
  byId("pin").onclick = () => teach(() => ask("prefer", { topic: inputById("topic").value, state: "pinned" }));
  byId("mute").onclick = () => teach(() => ask("prefer", { topic: inputById("topic").value, state: "muted" }));
  const ownRows = lessons.own_topics.map((name) => ownTopicRow(name, lessons));
  list("own-topics", ownRows, "None yet. In the sidebar, open a result’s menu and choose “New topic…”.");
  byId("find").oninput = () => drawCorrections(lessons.corrections);
  drawCorrections(lessons.corrections);
}
