// Moving the focus by arrow keys among things that are scattered over a picture.

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * They become one stop of the Tab key. Arrows go to the nearest that way; Page Down and Up go through all in order.
 * @param {(HTMLElement | SVGElement)[]} elements
 * @param {Element[]} marks What shows the place of each.
 */
export function moveByArrows(elements, marks = elements) {
  /** @param {number} current */
  const makeStop = (current) => {
    for (const [index, element] of elements.entries()) element.tabIndex = index === current ? 0 : -1;
  };
  /**
   * @param {number} from
   * @param {[number, number]} direction
   */
  function nearest(from, [right, down]) {
    const [x, y] = middleOf(marks[from]);
    const costs = marks.map(middleOf).map(([toX, toY]) => {
      const [along, across] = [(toX - x) * right + (toY - y) * down, (toX - x) * down + (toY - y) * right];
      return along > 1 ? along + 2 * Math.abs(across) : Number.POSITIVE_INFINITY;
    });
    const least = Math.min(...costs);
    return Number.isFinite(least) ? costs.indexOf(least) : from;
  }
  for (const [index, element] of elements.entries()) {
    element.addEventListener("focus", () => makeStop(index));
    element.addEventListener("keydown", (event) => {
      const { key, altKey } = /** @type {KeyboardEvent} */ (event);
      const direction = DIRECTIONS[key];
      const to = direction ? nearest(index, direction) : { PageDown: index + 1, PageUp: index - 1, Home: 0 }[key];
      if (to === undefined || altKey) return;
      event.preventDefault();
      elements.at(to % elements.length)?.focus();
    });
  }
  makeStop(0);
}
