// The files that a pool of results can be saved as. A result's text stays text in each of them.

import { siteOf } from "../shared/urls.js";
import { sourcesOf, topicName } from "../shared/wording.js";

/** @import { Sorted } from "../shared/messages.js" */

/**
 * @param {Sorted} sorted
 * @param {number[]} indexes
 */
export function recordsOf({ pool, answer }, indexes) {
  const groups = new Map(answer.groups.flatMap(({ label, results }) => results.map((index) => [index, label])));
  return indexes.map((index) => {
    const { title, snippet, url, sources } = pool.results[index];
    const { topics, kinds, readable } = answer.results[index];
    const paths =
      topics.length > 0 ? topics.map(({ path }) => path) : [readable === false ? "Other languages" : "Other"];
    return {
      title,
      url,
      site: siteOf(pool.results[index]),
      snippet,
      topics: paths,
      kinds: kinds.map(({ name }) => name),
      group: groups.get(index) ?? null,
      sources,
    };
  });
}

/** `selection` names what was chosen, if anything was. @typedef {{query: string, selection: string | null, results: ReturnType<typeof recordsOf>}} Listing */

/** @param {Listing} listing */
export function fileName({ query, selection }) {
  const words = `${query.slice(0, 40)} ${selection?.slice(0, 40) ?? ""}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return ["sidecat", ...words].join("-").toLowerCase();
}

/**
 * A spreadsheet runs a cell that starts like a formula, even a quoted one; an apostrophe makes it text.
 * @param {string | null} text
 */
function cell(text) {
  return `"${(text ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

/** @param {Listing} listing */
function csv({ selection, results }) {
  const rows = results.map((record) => {
    const { title, url, site, snippet, topics, group, kinds } = record;
    return [title, url, site, snippet, topics.join("; "), group, sourcesOf(record), kinds.join("; "), selection]
      .map(cell)
      .join();
  });
  // The byte-order mark tells Excel that this is UTF-8.
  return `\ufeff${["title,url,site,snippet,topics,group,sources,kinds,selection", ...rows].join("\r\n")}\r\n`;
}

/** @param {string} text */
function escaped(text) {
  return text
    .replace(/[\\`*_[\]<>#|~&!$]/g, "\\$&")
    .replace(/\s+/g, " ")
    .replace(/^( ?\d*)([-+.)=])/, "$1\\$2");
}

/** @param {Listing} listing */
function markdown({ query, selection, results }) {
  const sections = [...Map.groupBy(results, ({ topics }) => selection ?? topicName(topics[0]))].map(
    ([heading, members]) => {
      const items = members.map((record) => {
        const title = escaped(record.title);
        const link = record.url ? `[${title}](<${record.url.replace(/[<>\\]/g, encodeURIComponent)}>)` : title;
        const details = escaped(`${record.kinds.join(", ")}; ${sourcesOf(record)}`);
        return `- ${link} (${details})${record.snippet && `: ${escaped(record.snippet)}`}`;
      });
      return `## ${escaped(heading)}\n\n${items.join("\n")}\n`;
    },
  );
  return [`# ${escaped(query)}\n`, ...sections].join("\n");
}

/** @type {{name: string, ending: string, type: string, write: (listing: Listing) => string}[]} */
export const FORMATS = [
  { name: "CSV", ending: "csv", type: "text/csv", write: csv },
  {
    name: "JSON",
    ending: "json",
    type: "application/json",
    write: (listing) => JSON.stringify(listing, null, 2),
  },
  { name: "Markdown", ending: "md", type: "text/markdown", write: markdown },
];
