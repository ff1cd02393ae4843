// The panels that stand in for the tree: about one result, about one topic, and for making a topic.

import { button, el, fill, troubleText } from "../shared/dom.js";
import { ask, troubleOf } from "../shared/messages.js";
import { everyRow } from "../shared/rows.js";
import { topicPicker } from "../shared/topic-picker.js";
import { siteOf } from "../shared/urls.js";
import { topicName } from "../shared/wording.js";

/** @import { Result, Sorted, SortedResult } from "../shared/messages.js" */
/** @import { Topics } from "../shared/api.js" */
/** @import { Teacher } from "./teacher.js" */

/** @param {(topics: Topics) => (Node | false)[]} build */
function withTopics(build) {
  return ask("topics", {}).then(build, (error) => [troubleText(troubleOf(error))]);
}

/**
 * @param {Result} result
 * @param {SortedResult} filed
 */
function why(result, filed) {
  const lead = () => el("strong", {}, `Why ${topicName(filed.topics[0]?.path ?? "")}? `);
  if (filed.english === false && !filed.correction)
    return el("p", {}, "Sidecat’s topics are for English, and this is not.");
  if (filed.correction) return el("p", {}, lead(), "You moved this result, one like it or its site there.");
  if (filed.topics.length === 0) return el("p", {}, lead(), "No topic is likely enough.");
  const line = el("p", { role: "status" }, lead(), "…");
  ask("explain", { result, topic: filed.topics[0].path }).then(
    ({ words }) => {
      const named = words.map(({ word }) => `“${word}”`).join(", ");
      fill(line, lead(), named ? `Mostly for ${named}.` : "It is like other results that are there.");
    },
    (error) => fill(line, troubleOf(error).problem),
  );
  return line;
}

/**
 * @param {Teacher} teacher
 * @param {Sorted} sorted
 * @param {number} index
 */
export function resultPanel(teacher, sorted, index) {
  const [result, filed] = [sorted.pool.results[index], sorted.answer.results[index]];
  const about = [el("h2", { dir: "auto" }, result.title), why(result, filed)];
  if (!teacher.mayTeach) return [...about, el("p", { className: "faint" }, "A private window stores no corrections.")];
  return withTopics(({ own, stock }) => {
    const wholeSite = el("input", { type: "checkbox" });
    const inView = everyRow(sorted.answer.tree).flatMap((row) => row.paths?.at(-1) ?? []);
    const topics = [...own, ...inView, "", ...stock].filter((path) => path !== (filed.topics[0]?.path ?? ""));
    const { box, choices } = topicPicker(topics, (topic) => teacher.move(result, topic, wholeSite.checked));
    const { correction } = filed;
    const plain = { className: "plain" };
    return [
      ...about,
      correction !== undefined && button("Remove that correction", () => teacher.removeCorrection(correction), plain),
      box,
      siteOf(result) !== "" &&
        el("label", {}, wholeSite, el("span", { className: "one-line" }, `All of ${siteOf(result)}`)),
      choices,
      button("New topic…", () => teacher.openPanel(newTopicPanel(teacher, sorted, index, box.value)), plain),
    ];
  });
}

/**
 * @param {string} value
 * @param {string} action
 * @param {(name: string) => void} onName
 * @param {Node[]} more
 */
function nameForm(value, action, onName, ...more) {
  const name = el("input", {
    type: "text",
    value,
    required: true,
    maxLength: 40,
    placeholder: "Name",
    ariaLabel: "Name",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onName(name.value.trim().replace(/\s+/g, " "));
  };
  return el("form", { onsubmit }, name, ...more, el("button", {}, action));
}

/**
 * @param {Teacher} teacher
 * @param {Sorted} sorted
 * @param {number} first
 * @param {string} name
 */
function newTopicPanel(teacher, sorted, first, name) {
  const results = [...new Set([sorted.pool.results[first], ...sorted.pool.results])];
  const ticks = results.map((_, index) => el("input", { type: "checkbox", checked: index === 0 }));
  const labels = results.map(({ title }, index) =>
    el("label", {}, ticks[index], el("span", { className: "one-line" }, title)),
  );
  const make = (/** @type {string} */ name) =>
    teacher.makeTopic(
      name,
      results.filter((_, index) => ticks[index].checked),
    );
  const advice = el("p", { className: "faint" }, "Tick a few examples. Results like them will go there too.");
  return [
    el("h2", {}, "New topic"),
    nameForm(name, "Make topic", make, advice, el("div", { className: "choices" }, ...labels)),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {string[]} paths A merged row stands for a topic and its subtopic; each can be pinned or muted.
 */
export function topicPanel(teacher, paths) {
  return withTopics(({ own, pinned, muted }) =>
    paths.flatMap((path) => {
      /** @type {(verb: string, isOn: boolean, state: "pinned" | "muted") => HTMLElement} */
      const toggle = (verb, isOn, state) => {
        const words = isOn ? `Un${verb.toLowerCase()}` : verb;
        return button(words, () => teacher.prefer(path, isOn ? null : state), {
          ariaLabel: `${words} ${topicName(path)}`,
        });
      };
      const remove = button("Delete topic", () => {
        remove.textContent = "Delete it and its examples?";
        remove.onclick = () => teacher.removeTopic(path);
      });
      return [
        el("h2", {}, topicName(path)),
        el("p", {}, toggle("Pin", pinned.includes(path), "pinned"), " ", toggle("Mute", muted.includes(path), "muted")),
        own.includes(path) && nameForm(path, "Rename", (name) => teacher.renameTopic(path, name)),
        own.includes(path) && remove,
      ];
    }),
  );
}
