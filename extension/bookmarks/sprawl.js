// The rule against tiny folders, which holds whatever was unticked and whatever has changed since the plan was made.

/** @import { Catalogue } from "./catalogue.js" */
/** @import { Changes } from "./messages.js" */

export const FEWEST_ENTRIES = 3;

/**
 * A new folder with too few bookmarks is not made. They go to the folder around it, unless that is no filing at all.
 * One that the user asked for is made even for one bookmark, with the folders around it.
 * @param {Changes} changes
 * @param {Catalogue} catalogue
 * @returns {Changes}
 */
export function withoutTinyFolders({ folders, moves }, catalogue) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const { to } of moves) sizes.set(to, (sizes.get(to) ?? 0) + 1);
  for (const { id, parent, asked } of folders.toReversed()) {
    if (asked && sizes.get(id)) sizes.set(id, Number.POSITIVE_INFINITY);
    sizes.set(parent, (sizes.get(parent) ?? 0) + (sizes.get(id) ?? 0));
  }

  /** For each tiny folder, the nearest one around it that will exist. @type {Map<string, string>} */
  const instead = new Map();
  for (const { id, parent } of folders) {
    if ((sizes.get(id) ?? 0) < FEWEST_ENTRIES) instead.set(id, instead.get(parent) ?? parent);
  }
  return {
    folders: folders.filter(({ id }) => !instead.has(id)),
    moves: moves.flatMap((move) => {
      const to = instead.get(move.to);
      if (to === undefined) return move;
      return to === move.from || catalogue.items.get(to)?.role ? [] : { ...move, to };
    }),
  };
}
