// Whether a page is a site's own search with the query in its path, as /market/rash_cream or /q-nurse-jobs.html are.

/** Its search box holds what a part of its address spells. It is also sent into the page as text. */
export function showsOwnSearch() {
  const MOST_OTHER_WORDS = 3;
  /** @type {(text: string) => string[]} */
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  // Unlike decodeURIComponent, this takes a stray % as it is.
  const path = new URLSearchParams(`path=${(location.pathname + location.hash).replaceAll("&", " ")}`).get("path");
  const parts = `${path}`.split("/").map(wordsOf);
  const isSearchBox = (/** @type {HTMLInputElement} */ box) =>
    /^(search|text)$/.test(box.type) &&
    (box.closest("search, [role=search]") ||
      /search|query|keyword|\b[qsk]\b/i.test([box.type, box.name, box.id, box.role, box.placeholder].join(" ")));
  return [...document.querySelectorAll("input")]
    .filter(isSearchBox)
    .map(({ value }) => wordsOf(value))
    .some(
      (query) =>
        query.length > 0 &&
        parts.some((part) => part.length <= query.length + MOST_OTHER_WORDS && query.every((w) => part.includes(w))),
    );
}
