// The suggested links, related pages that were read, and all of the page's links by topic.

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
        el("ul", {}, ...links.map((link) => item(link, ""))),
      ]);
      const count = el("span", { className: "faint" }, ` ${members.length}`);
      return el("details", {}, el("summary", {}, name, count), ...parts);
    });
}

/**
 * @param {Assistance} assistance
 * @param {boolean} isLearning
 * @returns {Link[]} The suggested ones.
 */
export function drawLinks({ links, left_out, suggestions, related }, isLearning) {
  const suggested = [...suggestions.read_next, ...suggestions.for_you].map(({ index }) => links[index]);
  /** @param {Suggestion} suggestion */
  const suggestionItem = ({ index, reason }) => item(links[index], reason);
  const nothing = links.length === 0 && "This page has no links worth suggesting.";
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

  const more = left_out > 0 && el("p", { className: "faint" }, `${counted(left_out, "more link")} were not weighed.`);
  fill(byId("by-topic"), ...byTopic(links), more);
  byId("views").hidden = links.length === 0;
  byId("show-all").textContent = `${counted(links.length, "link")} by topic`;
  byId("keys").hidden = suggested.length === 0;
  return suggested;
}

export function initViews() {
  for (const id of ["show-suggested", "show-all"]) {
    byId(id).onclick = () => {
      const showsAll = id === "show-all";
      [byId("suggested").hidden, byId("by-topic").hidden] = [showsAll, !showsAll];
      [byId("show-suggested").ariaPressed, byId("show-all").ariaPressed] = [`${!showsAll}`, `${showsAll}`];
    };
  }
}
