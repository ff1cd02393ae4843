// A streamgraph: a band for each top-level topic, as thick as the number of its pages at each time.

import { button, el, fill } from "../shared/dom.js";
import { hueOf } from "../shared/treemap.js";
import { counted, topicName } from "../shared/wording.js";

/** @import { Span } from "../shared/api.js" */

const MOST_DATES = 7;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

/**
 * Level at each point, so that no band ever swells past its counts or crosses another.
 * @param {number[][]} points
 */
function curve(points) {
  const bends = points.slice(1).map(([x, y], index) => {
    const [lastX, lastY] = points[index];
    return `C${(lastX + x) / 2},${lastY} ${(lastX + x) / 2},${y} ${x},${y}`;
  });
  return `${points[0]} ${bends.join(" ")}`;
}

/** @param {Span[]} spans */
function dates(spans) {
  const last = spans.length - 1;
  const parts = Math.min(MOST_DATES - 1, last) || 1;
  const year = spans[last].until - spans[0].since > 300 * 86400 ? "numeric" : undefined;
  return Array.from({ length: parts + 1 }, (_, part) => {
    // Labels are evenly spaced, so each names the time at its own place. Noon keeps a change of clocks out of it.
    const time = spans[0].until + ((spans[last].until - spans[0].until) * part) / parts - 43200;
    return el("span", {}, new Date(time * 1000).toLocaleDateString("en", { year, month: "short", day: "numeric" }));
  });
}

/**
 * @param {HTMLElement} container
 * @param {Span[]} spans
 * @param {string[]} topics Largest first, as in the treemap, so that they have its colours.
 * @param {string | null} selected
 * @param {(topic: string) => void} onSelect
 */
export function drawStream(container, spans, topics, selected, onSelect) {
  if (topics.length === 0) return void fill(container);
  const totals = spans.map(({ counts }) => Object.values(counts).reduce((sum, count) => sum + count, 0));
  const most = Math.max(...totals);
  // The largest bands lie in the middle, where they bend least.
  const stacked = [...topics.filter((_, index) => index % 2).reverse(), ...topics.filter((_, index) => !(index % 2))];
  let edge = totals.map((total, x) => [x, (most - total) / 2]);
  const bands = stacked.map((topic) => {
    const upper = edge;
    edge = upper.map(([x, y]) => [x, y + (spans[x].counts[topic] ?? 0)]);
    const count = spans.reduce((sum, { counts }) => sum + (counts[topic] ?? 0), 0);
    const shape = { d: `M${curve(upper)} L${curve(edge.toReversed())} Z` };
    const band = svg("path", shape, svg("title", {}, `${topicName(topic)}: ${counted(count, "page")}`));
    band.style.setProperty("--hue", `${hueOf(topics.indexOf(topic))}`);
    band.classList.toggle("dimmed", selected !== null && selected !== topic);
    band.addEventListener("click", () => onSelect(topic));
    return band;
  });
  const legend = topics.map((topic, index) => {
    const key = button(topicName(topic), () => onSelect(topic), { className: "plain" });
    key.style.setProperty("--hue", `${hueOf(index)}`);
    return key;
  });
  const frame = { viewBox: `0 0 ${spans.length - 1} ${most}`, preserveAspectRatio: "none", role: "img" };
  const focused = [...container.querySelectorAll("button")].findIndex((key) => key.matches(":focus"));
  fill(
    container,
    svg("svg", { ...frame, "aria-label": "Pages of each topic over time" }, ...bands),
    el("div", { className: "dates faint" }, ...dates(spans)),
    el("div", { className: "legend" }, ...legend),
  );
  legend[focused]?.focus();
}
