// A squarified treemap (Bruls, Huizing and van Wijk): each tile's area is its share, and tiles are nearly square.

import { el, fill } from "./dom.js";

/** @typedef {{name: string, size: number, selected: boolean, onSelect: () => void, children: Tile[]}} Tile */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const HEADING = 24;
const INSET = 3;

/**
 * @param {number[]} sizes Largest first.
 * @param {Box} box
 * @returns {Box[]}
 */
function squarify(sizes, box) {
  /** @type {Box[]} */
  const boxes = [];
  let { x, y, width, height } = box;
  const scale = (width * height) / sum(sizes);
  let areas = sizes.map((size) => size * scale);
  while (areas.length > 0) {
    const side = Math.min(width, height);
    /** @param {number} count */
    const worstShape = (count) => {
      const thickness = sum(areas.slice(0, count)) / side;
      return Math.max(areas[0] / thickness ** 2, thickness ** 2 / areas[count - 1]);
    };
    let count = 1;
    while (count < areas.length && worstShape(count + 1) <= worstShape(count)) count++;
    const thickness = sum(areas.slice(0, count)) / side;
    const isColumn = width >= height;
    let along = 0;
    for (const area of areas.slice(0, count)) {
      const length = area / thickness;
      boxes.push(
        isColumn
          ? { x, y: y + along, width: thickness, height: length }
          : { x: x + along, y, width: length, height: thickness },
      );
      along += length;
    }
    if (isColumn) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
    areas = areas.slice(count);
  }
  return boxes;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * Neighbours in the list get hues far apart.
 * @param {number} index
 */
export function hueOf(index) {
  return (255 + index * 137.5) % 360;
}

/**
 * @param {Tile[]} tiles
 * @param {number} total What the tiles leave of it stays empty.
 * @param {Box} box
 * @param {number} depth
 * @param {number} [hue]
 * @returns {HTMLElement[]}
 */
function layOut(tiles, total, box, depth, hue) {
  const rest = total - sum(tiles.map(({ size }) => size));
  const parts = [...tiles.map((tile) => ({ tile, size: tile.size })), { tile: null, size: rest }]
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size);
  const sizes = parts.map(({ size }) => size);
  return squarify(sizes, box).flatMap(({ x, y, width, height }, index) => {
    const { tile } = parts[index];
    if (!tile) return [];
    const title = `${tile.name}: ${Math.round(tile.size)}`;
    const className = ["tile", depth > 0 && "inner", depth > 1 && "deeper"].filter(Boolean).join(" ");
    const element = el("button", { type: "button", className, title, ariaLabel: title, onclick: tile.onSelect });
    const inside = { x: x + INSET, y: y + HEADING, width: width - 2 * INSET, height: height - HEADING - INSET };
    const opens = tile.children.length > 0 && inside.width > 50 && inside.height > 30;
    const name = el("span", { className: opens ? "heading" : "" }, tile.name);
    fill(element, name, el("span", { className: "faint" }, `${Math.round(tile.size)}`));
    const ownHue = hue ?? hueOf(tiles.indexOf(tile));
    element.ariaPressed = `${tile.selected}`;
    element.style.setProperty("--hue", `${ownHue}`);
    Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    return [element, ...(opens ? layOut(tile.children, tile.size, inside, depth + 1, ownHue) : [])];
  });
}

/**
 * @param {HTMLElement} container
 * @param {Tile[]} tiles
 */
export function drawTreemap(container, tiles) {
  const focused = [...container.children].indexOf(/** @type {Element} */ (document.activeElement));
  const elements = layOut(tiles, 0, { x: 0, y: 0, width: container.clientWidth, height: container.clientHeight }, 0);
  fill(container, ...elements);
  // A label is whole or absent. Where it does not fit, first its count goes, then its name; the tooltip has both.
  for (const _ of ["count", "name"]) {
    const tight = elements.filter(
      (tile) => tile.scrollWidth > tile.clientWidth || tile.scrollHeight > tile.clientHeight,
    );
    for (const tile of tight) tile.lastElementChild?.remove();
  }
  elements[focused]?.focus();
}
