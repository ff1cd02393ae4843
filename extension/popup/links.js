// The suggested links, related pages that were read, and all of the page's links by topic and by kind.

import { byId, el, fill } from "../shared/dom.js";
import { dayName, hostOf, webLink } from "../shared/visits.js";
import { counted, topicName } from "../shared/wording.js";

/** @import { Assistance, Link, Suggestion } from "../shared/api.js" */
/** @import { Child } from "../shared/dom.js" */

/**
 * @param {Link} link
 * @param {string} note
 */
function item({ url, text }, note) {
  return el(
    "li",
    { title: [text, note, url].filter(Boolean).join("\n") },
    el("div", { className: "one-line", dir: "auto" }, webLink(text || url, url)),
    note && el("small", { className: "faint one-line" }, note),
  );
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {HTMLElement[]} items
 * @param {Child} [note]
 */
function drawList(id, heading, items, note) {
  byId(id).hidden = items.length === 0 && !note;
  fill(byId(id), el("h2", {}, heading), note && el("p", { className: "faint" }, note), el("ul", {}, ...items));
}

/**
 * @param {string} name
 * @param {number} count
 * @param {Child[]} parts
 */
function folded(name, count, parts) {
  return el("details", {}, el("summary", {}, name, el("span", { className: "faint" }, ` ${count}`)), ...parts);
}

/** @param {Link[]} links */
function listOf(links) {
  return el("ul", {}, ...links.map((link) => item(link, hostOf(link.url))));
}

/** @param {Assistance["links"]} links */
function byKind(links) {
  return [...Map.groupBy(links, ({ kind }) => kind || "Other")]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([kind, members]) => folded(kind, members.length, [listOf(members)]));
}

/**
 * Largest first, and Other last.
 * @param {Assistance["links"]} links
 */
function byTopic(links) {
  return [...Map.groupBy(links, ({ topic }) => topic.split("/")[0])]
    .sort(([a, inA], [b, inB]) => Number(!a) - Number(!b) || inB.length - inA.length)
    .map(([top, members]) => {
      const groups = [...Map.groupBy(members, ({ topic }) => topic)].sort(([, a], [, b]) => b.length - a.length);
      const name = topicName(groups.length === 1 ? groups[0][0] : top);
      const parts = groups.flatMap(([topic, links]) => [
        groups.length > 1 && el("h3", { className: "faint" }, topicName(topic.slice(top.length + 1) || "General")),
        listOf(links),
      ]);
      return folded(name, members.length, parts);
    });
}

/**
 * @param {Assistance} assistance
 * @param {boolean} isLearning
 * @returns {Link[]} The suggested ones.
 */
export function drawLinks({ links, suggestions, related }, isLearning) {
  const suggested = [...suggestions.read_next, ...suggestions.for_you].map(({ index }) => links[index]);
  /** @param {Suggestion} suggestion */
  const suggestionItem = ({ index, reason }) => item(links[index], `${hostOf(links[index].url)} · ${reason}`);
  const nothing = suggested.length === 0 && "This page has no links worth suggesting.";
  drawList("read-next", "Read next", suggestions.read_next.map(suggestionItem), nothing);
  const forYou = suggestions.for_you.map(suggestionItem);
  const note = suggestions.personal
    ? links.length > 0 && forYou.length === 0 && "No further link here is like what you read."
    : forYou.length > 0 && `By this page alone${isLearning ? ", until Sidecat knows your interests" : ""}.`;
  drawList("for-you", "For you", forYou, note);
  const earlier = related.map(({ url, title, time }) =>
    item({ url, text: title || url }, `${hostOf(url)} · ${dayName(new Date(time))}`),
  );
  drawList("related", "From your reading", earlier);
  byId("keys").hidden = suggested.length === 0;
  return suggested;
}

/**
 * @param {Assistance} assistance
 * @param {boolean} isWhole Otherwise those that were left out are on their way.
 */
export function drawAllLinks({ links, left_out }, isWhole) {
  const rest = counted(left_out, "more link");
  const more = () =>
    left_out > 0 && el("p", { className: "faint" }, isWhole ? `${rest} were not weighed.` : `Filing ${rest}…`);
  fill(byId("by-topic"), ...byTopic(links), more());
  fill(byId("by-kind"), ...byKind(links), more());
  byId("views").hidden = links.length === 0;
  byId("show-all").textContent = `${counted(links.length + (isWhole ? 0 : left_out), "link")} by topic`;
}

export function initViews() {
  const views = Object.entries({ "show-suggested": "suggested", "show-all": "by-topic", "show-kinds": "by-kind" });
  for (const [chosen] of views) {
    byId(chosen).onclick = () => {
      for (const [control, view] of views) {
        byId(view).hidden = control !== chosen;
        byId(control).ariaPressed = `${control === chosen}`;
      }
    };
  }
}
