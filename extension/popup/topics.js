// The page's topics with their confidence, and the way to correct them.

import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { topicPicker } from "../shared/topic-picker.js";
import { siteOf } from "../shared/urls.js";
import { topicName } from "../shared/wording.js";

/** @import { PageTopics } from "../page/messages.js" */
/** @import { Chance } from "../shared/messages.js" */

/** @param {Chance} chance */
function topicRow({ path, p }) {
  // Nothing is certain, so it never says 100%.
  const percent = `${Math.min(Math.round(p * 100), 99)}%`;
  const bar = el("span", { className: "bar" });
  bar.style.setProperty("--share", percent);
  return row(topicName(path), bar, el("span", { className: "faint", title: "How sure Sidecat is" }, percent));
}

/**
 * @param {string} name
 * @param {(Node | false)[]} rest
 */
function row(name, ...rest) {
  return el("li", {}, el("strong", {}, name), ...rest);
}

/**
 * @param {PageTopics} page
 * @param {() => Promise<unknown>} refresh
 */
async function openPicker(page, refresh) {
  const { own, stock } = await ask("topics", {});
  const result = { title: page.title, snippet: page.description, url: page.url, site: null };
  const wholeSite = el("input", { type: "checkbox" });
  const close = () => {
    fill(byId("picker"));
    document.getElementById("correct")?.focus();
  };
  const { box, choices } = topicPicker([...page.near, ...own, ...stock, ""], (topic) =>
    attempt(async () => {
      await ask("correct", { results: [result], topic, whole_site: wholeSite.checked });
      await refresh();
      close();
    }),
  );
  box.placeholder = "What is it about?";
  const options = el("label", { className: "grow one-line" }, wholeSite, ` All of ${siteOf(result)}`);
  fill(byId("picker"), box, choices, el("div", { className: "line" }, options, button("Cancel", close)));
  box.focus();
}

/**
 * @param {PageTopics} page
 * @param {boolean} isPrivate
 * @param {() => Promise<unknown>} refresh
 */
export function drawTopics(page, isPrivate, refresh) {
  const { topics, correction, english } = page;
  const noTopic = english || correction ? "Other" : "Not in English";
  const note = el("span", { className: "faint" }, correction ? "your correction" : "no topic is likely");
  const rows =
    correction || topics.length === 0
      ? [row(topics[0] ? topicName(topics[0].path) : noTopic, Boolean(english || correction) && note)]
      : topics.map(topicRow);
  const undo = () => attempt(() => ask("removeCorrections", { ids: [correction ?? 0] }).then(refresh));
  const change = () => attempt(() => openPicker(page, refresh));
  const mayTeach = !isPrivate && page.url !== "";
  fill(
    byId("topics"),
    el("ul", { className: "grow" }, ...rows),
    mayTeach && correction !== null && button("Undo", undo, { className: "plain" }),
    mayTeach && button("Correct", change, { id: "correct", className: "plain" }),
  );
}
