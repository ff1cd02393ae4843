// The page's topics with their confidence, and the way to correct them.

import { attempt } from "../shared/attempt.js";
import { button, byId, el, fill } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { topicPicker } from "../shared/topic-picker.js";
import { siteOf } from "../shared/urls.js";
import { topicName } from "../shared/wording.js";

/** @import { Chance, Changed, Origin, PageAnswer } from "../shared/api.js" */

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
 * With its site, which tells it from a correction that release 0.1.0 made under a shortened address.
 * @param {PageAnswer} page
 */
function asResult({ title, description, url }) {
  return { title, snippet: description, url, site: siteOf({ url }) };
}

/**
 * @param {string} said
 * @param {Promise<Changed>} teaching
 * @param {() => Promise<unknown>} refresh
 */
function teach(said, teaching, refresh) {
  return attempt(async () => {
    const { change } = await teaching;
    await refresh();
    closePicker();
    return { said, undo: () => ask("undo", { change }).then(refresh) };
  });
}

function closePicker() {
  fill(byId("picker"));
  document.getElementById("correct")?.focus();
}

/**
 * @param {PageAnswer} page
 * @param {() => Promise<unknown>} refresh
 */
async function openPicker(page, refresh) {
  const { own, stock } = await ask("topics", {});
  const result = asResult(page);
  const wholeSite = el("input", { type: "checkbox" });
  const { box, choices } = topicPicker([...page.near, ...own, ...stock, ""], (topic) => {
    const said = `Moved ${wholeSite.checked ? `all of ${result.site} ` : ""}to ${topicName(topic)}.`;
    teach(said, ask("correct", { results: [result], topic, whole_site: wholeSite.checked }), refresh);
  });
  box.placeholder = "What is it about?";
  const options = el("label", { className: "grow one-line" }, wholeSite, ` All of ${result.site}`);
  fill(byId("picker"), box, choices, el("div", { className: "line" }, options, button("Cancel", closePicker)));
  box.focus();
}

/**
 * Where a taught topic came from. Only the page's own correction can be removed here: the others are other pages'.
 * @param {PageAnswer} page
 * @param {Origin} origin
 * @param {(() => Promise<unknown>) | null} refresh Null where nothing may be taught.
 */
function originLine(page, { id, by, title }, refresh) {
  const result = asResult(page);
  const words = {
    page: "your correction",
    site: `you moved all of ${result.site} there`,
    likeness: `like “${title}”, which you moved there`,
  }[by];
  const takeBack = () =>
    by === "page" ? ask("removeCorrections", { ids: [id] }) : ask("correct", { results: [result], topic: null });
  const [action, said] =
    by === "page"
      ? ["Remove", "Removed your correction."]
      : ["Not this one", "This page is left as the model files it."];
  return [
    el("span", { className: "faint grow", dir: "auto", title: words }, words),
    refresh && button(action, () => teach(said, takeBack(), refresh), { className: "plain" }),
  ];
}

/**
 * @param {PageAnswer} page
 * @param {boolean} isPrivate
 * @param {() => Promise<unknown>} refresh
 */
export function drawTopics(page, isPrivate, refresh) {
  const { topics, readable = true } = page;
  const origin = page.taught?.topic;
  const mayTeach = !isPrivate && page.url !== "";
  const why = el("span", { className: "faint" }, readable ? "no topic is likely" : "Sidecat cannot read this language");
  const modelRows = topics.length > 0 ? topics.map(topicRow) : [row("Other", why)];
  const change = () => attempt(() => openPicker(page, refresh));
  fill(
    byId("topics"),
    el("ul", { className: "grow" }, ...(origin ? [row(topicName(topics[0]?.path ?? ""))] : modelRows)),
    mayTeach && button("Correct", change, { id: "correct", className: "plain" }),
    origin && el("div", { id: "origin", className: "line" }, ...originLine(page, origin, mayTeach ? refresh : null)),
  );
}
