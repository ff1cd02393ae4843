/** @returns {import("./read-page.js").FoundResult[]} */
export function findByStructure() {
  return [];
}
