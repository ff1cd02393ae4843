/**
 * Wraps `draw` so that it runs only for a state that differs from the last. Drawing the same anew would lose a click
 * that is under way, the focus, and what was typed.
 * @template State
 * @param {(state: State) => unknown} draw
 * @returns {(state: State) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (state) => {
    const wanted = JSON.stringify(state);
    if (wanted !== drawn) draw(state);
    drawn = wanted;
  };
}
