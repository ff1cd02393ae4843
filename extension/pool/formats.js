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
    const { topics, english } = answer.results[index];
    const paths =
      topics.length > 0 ? topics.map(({ path }) => path) : [english === false ? "Other languages" : "Other"];
    return {
      title,
      url,
      site: siteOf(pool.results[index]),
      snippet,
      topics: paths,
      group: groups.get(index) ?? null,
      sources,
    };
  });
}

/** @typedef {ReturnType<typeof recordsOf>} Records */

/**
 * A spreadsheet runs a cell that starts like a formula, even a quoted one; an apostrophe makes it text.
 * @param {string | null} text
 */
function cell(text) {
  return `"${(text ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

/** @param {Records} records */
function csv(records) {
  const rows = records.map((record) => {
    const { title, url, site, snippet, topics, group } = record;
    return [title, url, site, snippet, topics.join("; "), group, sourcesOf(record)].map(cell).join();
  });
  // The byte-order mark tells Excel that this is UTF-8.
  return `\ufeff${["title,url,site,snippet,topics,group,sources", ...rows].join("\r\n")}\r\n`;
}

/** @param {string} text */
function escaped(text) {
  return text
    .replace(/[\\`*_[\]<>#|~&!$]/g, "\\$&")
    .replace(/\s+/g, " ")
    .replace(/^( ?\d*)([-+.)=])/, "$1\\$2");
}

/**
 * @param {Records} records
 * @param {string} query
 */
function markdown(records, query) {
  const sections = [...Map.groupBy(records, ({ topics }) => topics[0])].map(([topic, members]) => {
    const items = members.map((record) => {
      const title = escaped(record.title);
      const link = record.url ? `[${title}](<${record.url.replace(/[<>\\]/g, encodeURIComponent)}>)` : title;
      return `- ${link} (${escaped(sourcesOf(record))})${record.snippet && `: ${escaped(record.snippet)}`}`;
    });
    return `## ${escaped(topicName(topic))}\n\n${items.join("\n")}\n`;
  });
  return [`# ${escaped(query)}\n`, ...sections].join("\n");
}

/** @type {{name: string, ending: string, type: string, write: (records: Records, query: string) => string}[]} */
export const FORMATS = [
  { name: "CSV", ending: "csv", type: "text/csv", write: csv },
  {
    name: "JSON",
    ending: "json",
    type: "application/json",
    write: (results, query) => JSON.stringify({ query, results }, null, 2),
  },
  { name: "Markdown", ending: "md", type: "text/markdown", write: markdown },
];
