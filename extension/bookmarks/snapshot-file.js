// A snapshot as a file that any browser imports.

/** @import { Item } from "./messages.js" */

/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": " " };

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"\n]/g, (mark) => ESCAPES[mark]);
}

/**
 * @param {Item[]} items
 * @returns {string}
 */
function list(items) {
  const lines = items.map(({ title, url, children, added = 0, role }) => {
    const date = `ADD_DATE="${Math.floor(added / 1000)}"`;
    if (url) return `<DT><A HREF="${escaped(url)}" ${date}>${escaped(title)}</A>\n`;
    const mark = role === "toolbar" ? ' PERSONAL_TOOLBAR_FOLDER="true"' : "";
    return children ? `<DT><H3 ${date}${mark}>${escaped(title)}</H3>\n${list(children)}` : "<HR>\n";
  });
  return `<DL><p>\n${lines.join("")}</DL><p>\n`;
}

/** @param {Item[]} roots */
export function snapshotFile(roots) {
  return `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<META HTTP-EQUIV="Content-Security-Policy" CONTENT="default-src 'none'">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
${list(roots)}`;
}
