// Keeping labels off each other.

const ROUNDS = 8;

/**
 * Nudges those that overlap up and down, by their top margins.
 * @param {HTMLElement[]} labels Absolutely positioned.
 */
export function pushApart(labels) {
  for (const label of labels) label.style.marginTop = "";
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const tops = boxes.map(({ top }) => top);
  for (let round = 0; round < ROUNDS; round++) {
    for (const upper of boxes) {
      for (const lower of boxes) {
        const isAbove = upper.top + upper.bottom <= lower.top + lower.bottom && upper !== lower;
        const overlap = upper.bottom - lower.top;
        if (!isAbove || overlap <= 0 || upper.right <= lower.left || lower.right <= upper.left) continue;
        upper.y -= overlap / 2;
        lower.y += overlap / 2;
      }
    }
  }
  for (const [index, label] of labels.entries())
    label.style.marginTop = `${Math.round(boxes[index].top - tops[index])}px`;
}
