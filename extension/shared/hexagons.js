// The geometry of a map: hexagons in rows, every second row shifted half a cell. Neighbours are 1 apart.

/** @typedef {[number, number]} Point */

const ROW = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/**
 * Pushes boxes of one size apart, each pair the shorter way, until none covers another.
 * @param {Point[]} middles
 * @param {Point} size
 * @param {Point} bounds
 */
export function apart(middles, size, bounds) {
  const moved = structuredClone(middles);
  const pairs = moved.flatMap((one, at) => moved.slice(at + 1).map((other) => [one, other]));
  for (let round = 0; round < 30; round++) {
    for (const point of moved)
      for (const axis of [0, 1])
        point[axis] = Math.min(Math.max(point[axis], size[axis] / 2), bounds[axis] - size[axis] / 2);
    for (const [one, other] of pairs) {
      const overlaps = size.map((length, axis) => length - Math.abs(one[axis] - other[axis]));
      const axis = overlaps[0] < overlaps[1] ? 0 : 1;
      const step = (Math.max(overlaps[axis], 0) / 2) * (one[axis] > other[axis] ? 1 : -1);
      one[axis] += step;
      other[axis] -= step;
    }
  }
  return moved;
}

export class Hexagons {
  /**
   * @param {number} columns
   * @param {number} rows
   */
  constructor(columns, rows) {
    this.width = columns + 0.7;
    this.height = (rows - 1) * ROW + 2 * RADIUS + 0.2;
    /** By cell. @type {Point[]} */
    this.middles = Array.from({ length: columns * rows }, (_, cell) => {
      const row = Math.floor(cell / columns);
      return [(cell % columns) + (row % 2) / 2 + 0.6, row * ROW + RADIUS + 0.1];
    });
  }

  /** @param {number} cell */
  corners(cell) {
    const [x, y] = this.middles[cell];
    return [-1, 1, 3, 5, 7, 9].map((sixth) => {
      const angle = (sixth * Math.PI) / 6;
      return `${(x + RADIUS * Math.cos(angle)).toFixed(3)},${(y + RADIUS * Math.sin(angle)).toFixed(3)}`;
    });
  }

  /**
   * A path of the sides that only one of these cells has.
   * @param {number[]} cells
   */
  outline(cells) {
    const sides = cells.flatMap((cell) => {
      const [[x, y], corners] = [this.middles[cell], this.corners(cell)];
      return corners.flatMap((corner, side) => {
        const beyond = this.nearest([x + Math.cos((side * Math.PI) / 3), y + Math.sin((side * Math.PI) / 3)], cells);
        return beyond.away < 0.1 ? [] : `M${corner}L${corners[(side + 1) % 6]}`;
      });
    });
    return sides.join("");
  }

  /**
   * @param {Point} point
   * @param {number[]} cells
   */
  nearest(point, cells) {
    const aways = cells.map((cell) => distance(point, this.middles[cell]));
    const away = Math.min(...aways);
    return { cell: cells[aways.indexOf(away)], away };
  }

  /**
   * Where a name goes: the mean of the cells, or the nearest of them if that falls outside.
   * @param {number[]} cells
   * @returns {Point}
   */
  heart(cells) {
    const [x, y] = [0, 1].map((axis) => cells.reduce((sum, cell) => sum + this.middles[cell][axis], 0) / cells.length);
    const { cell, away } = this.nearest([x, y], cells);
    return away < RADIUS ? [x, y] : this.middles[cell];
  }
}
