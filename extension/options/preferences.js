// The pinned and muted topics, kinds and sites.

import { button, byId, el, fill, inputById } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { siteOf } from "../shared/urls.js";
import { topicName } from "../shared/wording.js";
import { list, teach } from "./teaching.js";

/** @import { Preference, Topics } from "../shared/api.js" */

const FACET_NOTES = { topic: "", kind: "kind of page, ", site: "site, " };

/** @param {Pick<Preference, "facet" | "topic">} preference */
function nameOf({ facet, topic }) {
  return facet === "topic" ? topicName(topic) : topic;
}

/** @param {Preference} preference */
function preferenceRow({ facet, topic, state }) {
  const [name, verb] = [nameOf({ facet, topic }), state === "pinned" ? "Unpin" : "Unmute"];
  const drop = () => teach(ask("prefer", { facet, topic, state: null }), `${name} is no longer ${state}.`);
  const note = el("span", { className: "faint grow" }, FACET_NOTES[facet] + state);
  return el("li", { className: "row" }, name, note, button(verb, drop, { className: "plain" }));
}

function typedSite() {
  const typed = inputById("preferred-site").value.trim();
  return siteOf({ url: typed.includes("://") ? typed : `https://${typed}`, site: typed });
}

function chosen() {
  const option = /** @type {HTMLSelectElement} */ (byId("topic")).selectedOptions[0];
  const facet = /** @type {Preference["facet"]} */ (option?.parentElement?.id.replace("choose-", ""));
  return { facet, topic: facet === "site" ? typedSite() : option?.value };
}

/** @param {Topics} topics */
export function drawPreferences({ own, stock, kinds, preferences }) {
  list("preferences", preferences.map(preferenceRow), "What is pinned comes first. What is muted folds away.");
  const before = chosen();
  for (const [facet, names] of /** @type {const} */ ([
    ["kind", kinds],
    ["topic", [...own, ...stock]],
  ])) {
    const option = (/** @type {string} */ topic) =>
      el(
        "option",
        { value: topic, selected: facet === before.facet && topic === before.topic },
        nameOf({ facet, topic }),
      );
    fill(byId(`choose-${facet}`), ...names.map(option));
  }
}

export function initPreferences() {
  // Until there are topics to choose from, the last entry would be taken for the user's choice.
  /** @type {HTMLSelectElement} */ (byId("topic")).selectedIndex = -1;
  byId("topic").onchange = () => {
    byId("preferred-site").hidden = chosen().facet !== "site";
    if (!byId("preferred-site").hidden) byId("preferred-site").focus();
  };
  for (const [id, state] of /** @type {const} */ ([
    ["pin", "pinned"],
    ["mute", "muted"],
  ])) {
    byId(id).onclick = () => {
      if (!chosen().topic) return byId("preferred-site").focus();
      teach(ask("prefer", { ...chosen(), state }), `${nameOf(chosen())} is ${state}.`);
    };
  }
}
